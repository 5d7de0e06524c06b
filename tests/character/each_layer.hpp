#pragma once

#include <gtest/gtest.h>

#include "support/layered_rig.hpp"

namespace flounce::testing {

/// For what must hold of every layer. Each rig hangs one part from the layered_model's head.
class EachLayer : public ::testing::TestWithParam<PartKind> {
 protected:
  [[nodiscard]] static Rig layer_rig() {
    switch (GetParam()) {
      case PartKind::body:
        return chain_rig();
      case PartKind::strand:
        return strand_rig();
      case PartKind::tissue:
        return {
            .tissues = {{.name = "cheek", .region = {"Head", {0.15F, 0, 0}, 0.1F}, .joints = 16}}};
      default:
        return {.cloths = {{.name = "ribbon",
                            .grid = ClothGrid{"Head", {{0, -0.1F, -0.2F}}, {0.1F, 0.2F}, {4, 5}},
                            .pins = {{.side = GridSide::top}}}}};
    }
  }

  [[nodiscard]] static Player moving(std::function<void(Player&)> animate,
                                     const Model& model = layered_model()) {
    Player player(model, layer_rig());
    player.animate = std::move(animate);
    return player;
  }

  /// Half way into the part, on a figure at the origin.
  [[nodiscard]] static glm::dvec3 touching() {
    const Player still = moving({});
    const glm::dvec3 head = still.position("Head");
    return GetParam() == PartKind::tissue  ? head + glm::dvec3(0.18, 0.0, 0.0)
           : GetParam() == PartKind::cloth ? head + glm::dvec3(0.0, -0.25, -0.17)
                                           : still.position("Hair5") + glm::dvec3(0.0, 0.0, 0.02);
  }

  /// The part's points, as its head sees them.
  [[nodiscard]] static std::vector<glm::dvec3> shape_of(const Player& player) {
    const glm::dmat4 to_head = glm::inverse(player.matrix("Head"));
    std::vector<glm::dvec3> points;
    if (GetParam() == PartKind::tissue) {
      for (const glm::vec3& offset : player.character.vertex_offsets(0).positions) {
        points.emplace_back(offset);
      }
    } else if (GetParam() == PartKind::cloth) {
      const glm::dmat4 from_model = to_head * to_matrix(player.root, player.character.scale());
      for (const glm::vec3& point : player.character.cloth_vertices(0).positions) {
        points.emplace_back(from_model * glm::dvec4(point, 1.0));
      }
    } else {
      points.emplace_back(to_head * glm::dvec4(player.position("Hair8"), 1.0));
    }
    return points;
  }

  /// The furthest that the two shapes differ as both play on; m.
  static double play_apart(Player& first, Player& second, double seconds, double fps = 60.0) {
    double furthest = 0.0;
    second.play(0.0);
    first.play(seconds, fps, [&] {
      second.update(1.0 / fps);
      const std::vector<glm::dvec3> own = shape_of(first);
      const std::vector<glm::dvec3> other = shape_of(second);
      for (std::size_t point = 0; point < own.size(); ++point) {
        furthest = std::max(furthest, glm::distance(own[point], other[point]));
      }
    });
    return furthest;
  }
};

inline std::string layer_name(const ::testing::TestParamInfo<PartKind>& kind) {
  return kind.param == PartKind::body     ? "Bodies"
         : kind.param == PartKind::strand ? "Strands"
         : kind.param == PartKind::tissue ? "Tissue"
                                          : "Cloth";
}

}  // namespace flounce::testing
