#include <numbers>
#include <numeric>

#include "tissue/layout.hpp"

namespace flounce {
namespace {

// In units of the spacing between joints.
constexpr float link_reach = 1.45F;
constexpr float blend_reach = 1.8F;
constexpr float default_radius = 0.7F;

/// A honeycomb gives six. Only listed joints, or layers of skin, come near this.
constexpr std::size_t most_links = 12;

/// Each joint's neighbours. A link is always known to both its ends.
std::vector<std::vector<Index>> find_neighbours(const Spread& spread, const PointSearch& search) {
  const std::vector<glm::vec3>& joints = spread.positions;
  std::vector<std::vector<Index>> near(joints.size());
  std::vector<Index> found;
  for (Index joint = 0; joint < joints.size(); ++joint) {
    search.within(joints[joint], link_reach * spread.spacing, found);
    std::erase(found, joint);
    const auto last =
        found.begin() + static_cast<std::ptrdiff_t>(std::min(found.size(), most_links));
    std::ranges::partial_sort(found, last, {}, [&](Index other) {
      return std::pair(length_squared(joints[other] - joints[joint]), other);
    });
    near[joint].assign(found.begin(), last);
  }
  for (Index joint = 0; joint < joints.size(); ++joint) {
    std::erase_if(near[joint],
                  [&](Index other) { return std::ranges::count(near[other], joint) == 0; });
  }
  return near;
}

void link(const Spread& spread, const PointSearch& search, TissueLayout& layout) {
  const std::vector<std::vector<Index>> neighbours = find_neighbours(spread, search);
  for (std::size_t block = 0; block < layout.joints.size(); ++block) {
    simd::Indices themselves{};
    std::iota(themselves.begin(), themselves.end(), static_cast<Index>(block * simd::block_size));
    std::vector<simd::Indices> lists;
    for (std::size_t lane = 0; lane < simd::block_size && themselves[lane] < neighbours.size();
         ++lane) {
      const std::vector<Index>& own = neighbours[themselves[lane]];
      lists.resize(std::max(lists.size(), own.size()), themselves);
      for (std::size_t rank = 0; rank < own.size(); ++rank) {
        lists[rank][lane] = own[rank];
      }
      layout.joints[block].links[lane] = static_cast<float>(own.size());
    }
    layout.neighbours.append(lists);
  }
}

/// Divides the skin's area among the joints as the skin follows them.
void distribute_area(const Region& region, const Spread& spread, JointBlend& blend,
                     TissueLayout& layout) {
  const float area = spread.area / static_cast<float>(spread.samples.size());
  for (const SkinPoint& sample : spread.samples) {
    const glm::vec3 facing = region.outward(sample) * (area * fade_at(region.rim(sample)));
    for (const auto& [joint, weight] : blend.at(region.position(sample))) {
      const auto [block, lane] = simd::slot_of(joint);
      JointBlock& joints = layout.joints[block];
      joints.area[lane] += weight * glm::dot(facing, joints.normal.get(lane));
    }
  }
}

/// The centre c of the ball that best fits the skin, from p = c + R·n by least squares. Under flat
/// or hollow skin it lies a few times the region's width down.
glm::vec3 center_of_curvature(const Region& region, const Spread& spread) {
  const double weight = 1.0 / static_cast<double>(spread.samples.size());
  glm::dvec3 position(0.0);
  glm::dvec3 normal(0.0);
  double product = 0.0;
  for (const SkinPoint& sample : spread.samples) {
    const glm::dvec3 p = region.position(sample);
    const glm::dvec3 n = region.outward(sample);
    position += p * weight;
    normal += n * weight;
    product += glm::dot(p, n) * weight;
  }
  const double covariance = product - glm::dot(position, normal);
  const double variance = 1.0 - glm::dot(normal, normal);
  const double deepest = 2.0 * std::sqrt(static_cast<double>(spread.area));
  const bool curved = variance > 1e-4 && covariance > 0.0;
  return position - normal * (curved ? std::min(covariance / variance, deepest) : deepest);
}

/// Binds a point by the joints' mean skin weights.
std::vector<CenterTerm> ride_with_joints(const TissueLayout& layout, const glm::vec3& point) {
  std::vector<float> weights(layout.bones.size());
  for (std::size_t joint = 0; joint < layout.joint_count; ++joint) {
    const auto [block, lane] = simd::slot_of(joint);
    for (const BoneTerm& term : layout.joint_binding.bones[block]) {
      weights[term.bone] += term.weight[lane];
    }
  }
  const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
  std::vector<CenterTerm> terms;
  for (Index bone = 0; bone < weights.size(); ++bone) {
    if (weights[bone] != 0.0F) {
      const float weight = weights[bone] / total;
      terms.push_back({bone, weight, (point - layout.bones[bone].rest.position) * weight});
    }
  }
  return terms;
}

}  // namespace

// The kernel (1 − (d/r)²)³ takes in about twelve joints; with four, a dent is lumpy.
std::span<const JointWeight> JointBlend::at(const glm::vec3& place) {
  const float nearest = glm::distance(spread_.positions[search_.nearest(place)], place);
  const float reach = std::max(blend_reach * spread_.spacing, nearest + 0.8F * spread_.spacing);
  search_.within(place, reach, found_);
  weights_.clear();
  float total = 0.0F;
  for (const Index joint : found_) {
    const float near = 1.0F - length_squared(spread_.positions[joint] - place) / (reach * reach);
    weights_.push_back({joint, near * near * near});
    total += weights_.back().weight;
  }
  for (JointWeight& entry : weights_) {
    entry.weight /= std::max(total, 1e-30F);
  }
  return weights_;
}

void lay_out_joints(const Region& region, const Spread& spread, const CenterPlace& center,
                    SkinBinder& binder, TissueLayout& layout) {
  layout.joint_count = spread.positions.size();
  layout.spacing = spread.spacing;
  layout.joints.resize(simd::blocks_for(layout.joint_count));
  std::vector<SurfaceAttachment> attachments;
  for (std::size_t joint = 0; joint < layout.joint_count; ++joint) {
    const SkinPoint& anchor = spread.anchors[joint];
    const auto [block, lane] = simd::slot_of(joint);
    layout.joints[block].normal.set(lane, region.outward(anchor));
    layout.joints[block].rim[lane] = region.rim(anchor);
    layout.joints[block].present[lane] = 1.0F;
    attachments.push_back({region.skin().triangles[anchor.triangle], anchor.corners,
                           spread.positions[joint] - region.position(anchor)});
  }
  layout.joint_binding = binder.bind(attachments);
  JointBlend blend(spread);
  link(spread, blend.search(), layout);
  distribute_area(region, spread, blend, layout);

  const glm::vec3 point = center.position ? *center.position : center_of_curvature(region, spread);
  if (center.bone == no_index) {
    layout.center = ride_with_joints(layout, point);
  } else {
    const Index bone = binder.use_bone(center.bone);
    layout.center = {{bone, 1.0F, point - layout.bones[bone].rest.position}};
  }

  // The defaults suit a belly: a disc with a radius between these; m.
  const float radius = std::sqrt(spread.area / std::numbers::pi_v<float>);
  layout.proportion = radius / std::clamp(radius, 0.1F, 0.3F);
  const Tissue defaults;
  std::ranges::transform(parameter::members, layout.default_values.begin(), [&](auto member) {
    return (defaults.*member).value.value_or(default_radius * spread.spacing);
  });
}

}  // namespace flounce
