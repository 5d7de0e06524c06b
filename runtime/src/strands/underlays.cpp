#include "strands/underlays.hpp"

#include <algorithm>

namespace flounce {

FlatPanel flat_panel(const BoneTable& bones, const std::array<Index, 2>& slots) {
  constexpr float overhang = 1.1F;  // Covers the wedge between two panels, behind a bend.
  const glm::vec3 own = bones.heads[slots[0]] + bones.tips[slots[0]];
  const glm::vec3 other = bones.heads[slots[1]] + bones.tips[slots[1]];
  const glm::vec3 across = (other - own) / 2.0F;
  const glm::vec3 down =
      glm::vec3(bones.tips[slots[0]] + bones.tips[slots[1]]) - (own + other) / 2.0F;
  const glm::vec3 normal = glm::cross(across, down);
  const float per_area = 2.0F / overhang / std::max(length_squared(normal), 1e-30F);
  const float depth = 0.5F * std::sqrt(glm::length(normal));
  const float diagonal_squared =
      length_squared(across) + length_squared(down) + 2.0F * std::abs(glm::dot(across, down));
  return {(own + other) / 4.0F,
          direction_or(normal, glm::vec3(0.0F)),
          {across * (overhang / 2.0F), down * (overhang / 2.0F)},
          {glm::cross(down, normal) * per_area, glm::cross(normal, across) * per_area},
          depth,
          std::sqrt(diagonal_squared * (overhang * overhang / 4.0F) + depth * depth)};
}

void derive_underlays(const StrandLayout& layout, StrandParameters& parameters) {
  parameters.underlay_sides.clear();
  for (RowParameters& row : parameters.rows) {
    row.sheet_gap = row.radius;
  }
  for (const StrandUnderlay& underlay : layout.underlays) {
    float thickest = 0.0F;
    for (const Index joint : layout.strands[underlay.under].joints) {
      const auto [block, lane] = layout.joints[joint].slot;
      thickest = std::max(thickest, parameters.rows[block].radius[lane]);
    }
    for (const Index joint : layout.strands[underlay.over].joints) {
      const auto [block, lane] = layout.joints[joint].slot;
      RowParameters& row = parameters.rows[block];
      row.sheet_gap[lane] = std::max(row.sheet_gap[lane], row.radius[lane] + thickest);
    }
  }
  for (const StrandUnderlay& underlay : layout.underlays) {
    float vote = 0.0F;
    for (const Index joint : layout.strands[underlay.over].joints) {
      const auto [block, lane] = layout.joints[joint].slot;
      RowParameters& row = parameters.rows[block];
      for (const std::array<Index, 2>& slots : underlay.panels) {
        const FlatPanel panel = flat_panel(parameters.rest_bones, slots);
        const glm::vec3 apart = row.rest_tip.get(lane) - panel.centre;
        const float height = glm::dot(apart, panel.normal);
        const float nearness = 1.0F / (length_squared(apart) + panel.depth * panel.depth + 1e-12F);
        vote += layout.joints[joint].swings ? std::copysign(nearness * nearness, height) : 0.0F;
        glm::vec3 nearest(0.0F);
        for (std::size_t axis = 0; axis < 2; ++axis) {
          nearest +=
              panel.halves[axis] * std::clamp(glm::dot(apart, panel.duals[axis]), -1.0F, 1.0F);
        }
        row.sheet_gap[lane] = std::min(row.sheet_gap[lane], glm::distance(apart, nearest));
      }
    }
    parameters.underlay_sides.push_back(std::copysign(1.0F, vote));
  }
}

}  // namespace flounce
