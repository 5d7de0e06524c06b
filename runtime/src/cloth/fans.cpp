// Orders the triangles about each particle of a cloth, so that a kernel can walk round them.
#include <algorithm>

#include "cloth/cloth_layout.hpp"

namespace flounce {
namespace {

/// The far side of one of a particle's triangles.
struct Rim {
  Index from = 0;
  Index to = 0;
};

/// Walks from neighbour to neighbour across as many triangles as it can, and jumps where it must.
/// Gives the particle's normal.
glm::vec3 walk_fan(const ClothLayout& layout, Index particle, std::vector<Rim> rims,
                   std::vector<FanStep>& steps) {
  const std::size_t lane = simd::slot_of(particle).lane;
  const auto area_of = [&](const Rim& rim) {
    return doubled_area(layout.rest, {particle, rim.from, rim.to});
  };
  std::size_t count = 0;
  const auto step_to = [&](Index next, float sign) {
    if (count == steps.size()) {
      steps.emplace_back().next.fill(layout.spare());
    }
    steps[count].next[lane] = next;
    steps[count++].sign[lane] = sign;
  };
  glm::vec3 normal(0.0F);
  for (Index at = no_index; !rims.empty();) {
    auto rim = std::ranges::find(rims, at, &Rim::from);
    if (rim == rims.end()) {  // On a border, start from the end.
      rim = std::ranges::find_if(rims, [&](const Rim& each) {
        return std::ranges::find(rims, each.from, &Rim::to) == rims.end();
      });
      rim = rim != rims.end() ? rim : rims.begin();
      step_to(rim->from, 0.0F);
    }
    const glm::vec3 area = area_of(*rim);
    const bool opposes = glm::dot(area, normal) < -0.7F * glm::length(area) * glm::length(normal);
    normal += opposes ? -area : area;
    at = rim->to;
    step_to(at, opposes ? -1.0F : 1.0F);
    rims.erase(rim);
  }
  return normal;
}

}  // namespace

std::vector<glm::vec3> lay_out_fans(ClothLayout& layout) {
  constexpr std::size_t widest_fan = 64;  // More add nothing to a normal.
  std::vector<std::vector<Rim>> rims(layout.spare());
  for (const glm::uvec3& triangle : layout.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      rims[triangle[corner]].push_back({triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]});
    }
  }
  std::vector<glm::vec3> normals;
  std::vector<FanStep> steps;
  for (Index particle = 0; particle < layout.spare(); ++particle) {
    std::vector<Index> ends;
    for (const auto [from, to] : rims[particle]) {
      ends.insert(ends.end(), {from, to});
    }
    layout.rims.append(ends);
    rims[particle].resize(std::min(rims[particle].size(), widest_fan));
    normals.push_back(walk_fan(layout, particle, std::move(rims[particle]), steps));
    if (simd::slot_of(particle + 1).lane == 0) {
      layout.fans.append(steps);
      steps.clear();
    }
  }
  return normals;
}

}  // namespace flounce
