// Keeps a cloth over the one under it, compiled once for each of Highway's targets.
#include "cloth/underlays.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cloth/underlay_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cloth/fan_inl.hpp"
#include "collision/triangle_inl.hpp"
#include "simd/records_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {
namespace {

/// Walks downhill from neighbour to neighbour.
Index nearest_particle(const ClothView& cloth, Index start, const glm::vec3& point) {
  const auto distance_of = [&](Index particle) {
    return length_squared(glm::vec3(cloth.state.points[particle]) - point);
  };
  Index nearest = start;
  float least = distance_of(start);
  for (Index from = no_index; from != nearest;) {
    from = nearest;
    for (const Index next : cloth.layout.neighbours[from]) {
      if (const float distance = distance_of(next); distance < least) {
        least = distance;
        nearest = next;
      }
    }
  }
  return nearest;
}

float thickness_of(const ClothView& cloth, Index particle) {
  const auto [block, lane] = simd::slot_of(particle);
  return cloth.parameters.thicknesses[block][lane];
}

/// The point of a sheet that is nearest to a point in each lane.
class SheetSearch {
 public:
  /// The nearest triangle need not touch the nearest particle, so this looks across the fan's rim.
  HWY_INLINE SheetSearch(const ClothView& sheet, const Vec3& point, const simd::Indices& particles,
                         std::uint32_t lanes)
      : sheet_(sheet), point_(point) {
    search_fans(particles, lanes);
    lanes &= bits_of(!(min(weights_.x, min(weights_.y, weights_.z)) > 0.0F), 0);
    for (const simd::Indices& corner : Corners(corners_)) {
      search_fans(corner, lanes & bits_of(lanes_where([&](std::size_t lane) {
                                            return corner[lane] != particles[lane];
                                          }),
                                          0));
    }
  }

  [[nodiscard]] Index corner(std::size_t lane, std::size_t index) const {
    return corners_[index][lane];
  }
  [[nodiscard]] float weight(std::size_t lane, std::size_t index) const {
    return lane_of(weights_, lane, index);
  }

 private:
  HWY_NOINLINE void search_fans(const simd::Indices& particles, std::uint32_t lanes) {
    for_each_triangle_of(sheet_.layout, particles, lanes,
                         [&](const Corners& corners, Mask present) HWY_ATTR {
                           const Mat3 seen = gather(sheet_.state.points.data(), corners, point_);
                           const Vec3 weights = nearest_barycentric(seen);
                           const Real squared = dot(seen * weights, seen * weights);
                           const Mask is_nearer = present & (squared < least_squared_);
                           least_squared_ = select(is_nearer, squared, least_squared_);
                           weights_ = select(is_nearer, weights, weights_);
                           for_each_lane(is_nearer, [&](std::size_t lane) {
                             for (std::size_t corner = 0; corner < 3; ++corner) {
                               corners_[corner][lane] = corners[corner][lane];
                             }
                           });
                         });
  }

  const ClothView& sheet_;
  Vec3 point_;
  Vec3 weights_;
  Real least_squared_ = std::numeric_limits<float>::max();
  Corners corners_{};
};

class LayerBackstops {
 public:
  LayerBackstops(const ClothView& outer, const Underlay& underlay, const ClothView& inner,
                 const simd::PointTable& normals, std::span<BackstopBlock> stops)
      : outer_(outer),
        underlay_(underlay),
        inner_(inner),
        normals_(normals),
        stops_(stops),
        edge_(inner.parameters.mean_edge),
        radius_(4.0F * edge_) {}

  /// Queues a particle, if it is about to meet the inner cloth.
  void consider(Index particle) {
    const glm::vec3 point =
        glm::vec3(outer_.state.points[particle]) +
        outer_.state.move_of(particle) * static_cast<float>(outer_.parameters.substeps);
    const Index near = nearest_particle(inner_, underlay_.nearest[particle], point);
    const float gap = std::min(thickness_of(outer_, particle) + thickness_of(inner_, near),
                               underlay_.gaps[particle] * outer_.parameters.size);
    const glm::vec3 from_near = point - glm::vec3(inner_.state.points[near]);
    if (length_squared(from_near) > radius_ * radius_ ||
        glm::dot(from_near, glm::vec3(normals_[near])) * underlay_.sides[near] >
            gap + edge_ / 2.0F) {
      return;
    }
    particles_[count_] = particle;
    nears_[count_] = near;
    gaps_[count_] = gap;
    points_.set(count_, point);
    if (++count_ == width) {
      flush();
    }
  }

  void flush() {
    const SheetSearch search(inner_, load(points_, 0), nears_, (1U << count_) - 1U);
    for (std::size_t lane = 0; lane < count_; ++lane) {
      place_stop(search, lane);
    }
    count_ = 0;
  }

 private:
  void place_stop(const SheetSearch& search, std::size_t queued) {
    glm::vec3 under(0.0F);
    glm::vec3 normal(0.0F);
    glm::vec3 move(0.0F);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Index own = search.corner(queued, corner);
      const float weight = search.weight(queued, corner);
      under += glm::vec3(inner_.state.points[own]) * weight;
      normal += glm::vec3(normals_[own]) * (underlay_.sides[own] * weight);
      move += inner_.state.move_of(own) * weight;
    }
    normal = flounce::direction_or(normal, glm::vec3(0.0F));
    const glm::vec3 point = points_.get(queued);
    const float gap = gaps_[queued];
    const float height = glm::dot(point - under, normal);
    // Past a hem or through a slit, there is nothing to be on a side of.
    // The push fades on the way there, or a particle would be thrown off the edge and fall back.
    const float beside = glm::length(point - under - normal * height) / (gap + edge_ / 4.0F);
    const float held = glm::mix(gap, std::min(gap, height), glm::smoothstep(0.2F, 1.0F, beside));
    const auto [block, lane] = simd::slot_of(particles_[queued]);
    BackstopBlock& stop = stops_[block];
    const float other_depth = stop.radius[lane] - glm::distance(point, stop.centre.get(lane));
    if (beside < 1.0F && height > -edge_ && normal != glm::vec3(0.0F) &&
        (stop.radius[lane] == 0.0F || held - height > other_depth)) {
      stop.centre.set(lane, under - normal * radius_);
      stop.travel.set(lane, move * static_cast<float>(inner_.parameters.substeps));
      stop.radius[lane] = radius_ + held;
    }
  }

  const ClothView& outer_;
  const Underlay& underlay_;
  const ClothView& inner_;
  const simd::PointTable& normals_;
  std::span<BackstopBlock> stops_;
  float edge_;
  float radius_;  ///< Of a backstop, which is all but flat across a triangle; m.

  std::size_t count_ = 0;
  simd::Indices particles_{};
  simd::Indices nears_{};
  simd::Floats gaps_{};
  simd::Vectors points_;
};

void back_particles(const ClothView& outer, const Underlay& underlay, const ClothView& inner,
                    const simd::PointTable& normals, std::span<BackstopBlock> stops) {
  LayerBackstops backstops(outer, underlay, inner, normals, stops);
  for (Index particle = 0; particle < outer.layout.spare(); ++particle) {
    if (outer.layout.is_free(particle)) {
      backstops.consider(particle);
    }
  }
  backstops.flush();
}

}  // namespace
}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flounce {

HWY_EXPORT(back_particles);

void back_with_underlay(const ClothView& outer, const Underlay& underlay, const ClothView& inner,
                        const simd::PointTable& normals, std::span<BackstopBlock> stops) {
  HWY_DYNAMIC_DISPATCH(back_particles)(outer, underlay, inner, normals, stops);
}

}  // namespace flounce
#endif
