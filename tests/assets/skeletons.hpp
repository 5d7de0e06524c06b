#pragma once

#include <string>
#include <vector>

#include "assets/posing.hpp"
#include "base/math.hpp"

namespace flounce::testing {

inline glm::quat about(const glm::vec3& axis, float degrees) {
  return glm::angleAxis(glm::radians(degrees), axis);
}

/// A bone at rest. One with a `*` in its name stands for a left one, and its mirror image.
struct BoneSketch {
  std::string name;
  std::string parent;
  glm::vec3 position{0.0F};  ///< In the model.
};

inline std::string with_side(std::string name, const std::string& mark) {
  const std::size_t star = name.find('*');
  return star == name.npos ? name : name.replace(star, 1, mark);
}

/// A model of unturned bones. `left` and `right` take the place of each `*`.
inline Model skeleton_of(const std::vector<BoneSketch>& sketches, const std::string& left = "Left",
                         const std::string& right = "Right") {
  Model model;
  std::vector<glm::vec3> positions;
  const auto add = [&](const BoneSketch& sketch, const std::string& mark, float x) {
    const Index parent = sketch.parent.empty()
                             ? no_index
                             : or_fail(find_bone(model, with_side(sketch.parent, mark)));
    positions.push_back(sketch.position * glm::vec3(x, 1, 1));
    const glm::vec3 origin = parent == no_index ? glm::vec3(0) : positions[parent];
    model.bones.push_back({with_side(sketch.name, mark), parent, {positions.back() - origin}});
  };
  for (const BoneSketch& sketch : sketches) {
    add(sketch, left, 1);
    if (sketch.name.find('*') != sketch.name.npos) {
      add(sketch, right, -1);
    }
  }
  return model;
}

/// Mixamo's names, with the joints of a Puppet unless the legs are given otherwise.
inline std::vector<BoneSketch> plain_figure(float knee_height = 0.5F, float hip_width = 0.1F) {
  return {{"Hips", "", {0, 1, 0}},
          {"Spine", "Hips", {0, 1.1, 0}},
          {"Spine1", "Spine", {0, 1.3, 0}},
          {"Neck", "Spine1", {0, 1.5, 0}},
          {"Head", "Neck", {0, 1.6, 0}},
          {"*Arm", "Spine1", {0.2, 1.45, 0}},
          {"*ForeArm", "*Arm", {0.5, 1.45, 0}},
          {"*Hand", "*ForeArm", {0.8, 1.45, 0}},
          {"*UpLeg", "Hips", {hip_width, 0.9, 0}},
          {"*Leg", "*UpLeg", {hip_width, knee_height, 0}},
          {"*Foot", "*Leg", {hip_width, 0.1, 0}}};
}

inline glm::vec3 direction(const Posed& posed, std::string_view from, std::string_view to) {
  return glm::normalize(posed.position(to) - posed.position(from));
}

}  // namespace flounce::testing
