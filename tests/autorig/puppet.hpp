#pragma once

#include <gtest/gtest.h>

#include "flounce/autorig.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {

/// A figure of tubes, 1.7 m tall, with its arms out along X. Its bones are not turned.
class Puppet {
 public:
  using Names = std::vector<std::string>;

  Puppet() {
    line({"Hips", "Spine", "Head"}, "", {0, 0.9F, 0}, {0, 0.3F, 0}, 0.11F);
    tube("Head", {0, 0.2F, 0}, 0.1F);
    for (const auto& [side, x] : {std::pair<std::string, float>("Left", 1.0F), {"Right", -1.0F}}) {
      line({side + "Thigh", side + "Shin", side + "Foot"}, "Hips", {0.1F * x, 0.86F, 0},
           {0, -0.42F, 0}, 0.06F);
      line({side + "Arm", side + "ForeArm", side + "Hand"}, "Spine", {0.15F * x, 1.4F, 0},
           {0.25F * x, 0, 0}, 0.04F);
    }
  }

  /// Bones a step apart, each but the last in a tube.
  void line(const Names& names, const std::string& parent, glm::vec3 start, const glm::vec3& step,
            float radius) {
    Index above = parent.empty() ? no_index : *find_bone(model, parent);
    for (const std::string& name : names) {
      above = add_bone(model, name, above,
                       start - (above == no_index ? glm::vec3(0.0F) : places_[above]));
      places_.push_back(start);
      start += step;
      if (&name != &names.back()) {
        tube(name, step, radius);
      }
    }
  }

  /// A thin chain of `first`, and below it `first.1` to `first.3`.
  void chain(const std::string& first, const std::string& parent, const glm::vec3& start,
             const glm::vec3& step = {0, -0.07F, 0}) {
    line({first, first + ".1", first + ".2", first + ".3"}, parent, start, step, 0.01F);
  }

  /// Chains round the hips, named for their hours on a clock.
  void ring(const std::string& stem, const std::vector<int>& hours) {
    for (const int hour : hours) {
      const float angle = static_cast<float>(hour) * pi / 6.0F;
      chain(stem + std::to_string(hour), "Hips",
            {0.2F * std::sin(angle), 0.9F, 0.2F * std::cos(angle)});
    }
  }

  /// A strip of skin between two chains.
  void web(const std::string& first, const std::string& second) {
    Mesh& mesh = model.meshes.emplace_back();
    for (const std::string link : {"", ".1", ".2", ".3"}) {
      for (const std::string& chain : {first, second}) {
        mesh.influences.push_back({static_cast<Index>(mesh.skin.size()), 1.0F});
        mesh.skin.push_back({*find_bone(model, chain + link)});
      }
    }
    mesh.positions.resize(mesh.skin.size(), glm::vec3(0.0F));
    mesh.normals.resize(mesh.skin.size(), {0, 0, -1});
    for (unsigned i = 0; i + 2 < mesh.skin.size(); ++i) {
      mesh.triangles.emplace_back(i, i + 1, i + 2);
    }
  }

  void tube(const std::string& name, const glm::vec3& reach, float radius) {
    add_tube(model, *find_bone(model, name), reach, radius);
  }

  /// A tube on the hips, between two heights.
  Mesh& skirt(float top, float hem, float radius) {
    tube("Hips", {0, hem - top, 0}, radius);
    for (glm::vec3& position : model.meshes.back().positions) {
      position.y += top - places_[0].y;
    }
    return model.meshes.back();
  }

  [[nodiscard]] AutoRig rigged(const Rig& start = {}) const {
    AutoRig made = autorig({.model = std::make_shared<Model>(model)}, start);
    if (!made.rig.model_scale) {
      EXPECT_EQ(to_string(compile(made.rig, std::make_shared<Model>(model)).diagnostics), "");
    }
    return made;
  }

  Model model;

 private:
  std::vector<glm::vec3> places_;
};

/// The sleeve is round the left arm, but its bones hang from the spine.
inline Puppet puppet_with_loose_sleeve() {
  Puppet puppet;
  puppet.line({"Sleeve", "Sleeve.1", "Sleeve.2"}, "Spine", {0.15F, 1.4F, 0}, {0.25F, 0, 0}, 0.07F);
  return puppet;
}

}  // namespace flounce::testing
