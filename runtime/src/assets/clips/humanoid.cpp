#include "assets/clips/humanoid.hpp"

namespace flounce {

Index fork_of(const Model& model, Index a, Index b) {
  while (a != b && a != no_index && b != no_index) {
    Index& later = a > b ? a : b;  // A parent comes before its children.
    later = model.bones[later].parent;
  }
  return a == b ? a : no_index;
}

std::vector<bool> bones_of_figure(const Model& model, const Humanoid& humanoid) {
  std::vector<bool> marks(model.bones.size());
  for (auto [role, bone] : humanoid) {
    for (; bone != no_index && !marks[bone]; bone = model.bones[bone].parent) {
      marks[bone] = true;
    }
  }
  return marks;
}

std::vector<float> skin_weights(const Model& model) {
  std::vector<float> weights(model.bones.size());
  for (const Mesh& mesh : model.meshes) {
    for (const Influence& influence : mesh.influences) {
      weights[mesh.skin[influence.skin_bone].bone] += influence.weight;
    }
  }
  return weights;
}

}  // namespace flounce
