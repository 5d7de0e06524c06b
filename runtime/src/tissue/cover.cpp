#include "tissue/cover.hpp"

#include "collision/triangle.hpp"

namespace flounce {
namespace {

std::vector<glm::uvec3> triangles_within(const Region& region) {
  std::vector<glm::uvec3> within;
  std::ranges::copy_if(region.skin().triangles, std::back_inserter(within), [&](const auto& own) {
    return std::min({region.rim(own.x), region.rim(own.y), region.rim(own.z)}) < 1.0F;
  });
  return within;
}

}  // namespace

Cover::Cover(const Region& region)
    : skin_(region.skin()), tree_(triangles_within(region), skin_.positions) {
  tree_.refit(skin_.positions, pose_);
}

float Cover::over(Index vertex, float reach) const {
  constexpr float least_cosine = 0.7F;  // The far side of a fold is no layer.
  const glm::vec3& from = skin_.positions[vertex];
  const glm::vec3& outward = skin_.vertices[vertex].outward;
  BoundingBox ray;
  ray.include(from);
  ray.include(from + outward * reach);
  float farthest = 0.0F;
  tree_.for_each_near(pose_, ray, [&](Index triangle) {
    const glm::mat3 corners = tree_.corners(pose_, triangle);
    const glm::vec3& facing = skin_.vertices[tree_.triangles()[triangle].x].outward;
    const glm::vec3 normal = doubled_area(corners);
    const float height = glm::dot(corners[0] - from, normal) / glm::dot(outward, normal);
    if (glm::dot(facing, outward) > least_cosine && height > farthest && height < reach) {
      const glm::vec3 hit = from + outward * height;
      const glm::mat3 from_hit = corners - glm::mat3(hit, hit, hit);
      if (glm::length(from_hit * nearest_barycentric(from_hit)) < 0.01F * height) {
        farthest = height;
      }
    }
  });
  return farthest > 1e-3F * reach ? farthest : 0.0F;
}

}  // namespace flounce
