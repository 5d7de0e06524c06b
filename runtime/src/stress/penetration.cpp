#include "stress/penetration.hpp"

#include <algorithm>

#include "base/bounding_box.hpp"
#include "collision/geometry.hpp"
#include "compile/blueprint_data.hpp"
#include "stress/rig_paths.hpp"

namespace flounce::stress {
namespace {

// How deep a part may go, as fractions of the model's size.
constexpr float deepest_in_collider = 0.02F;
constexpr float deepest_in_ignored_body = 0.05F;

/// How far the line's deepest point is inside the solid, or 0 if that is under `least`; m.
float depth_of_line(const Geometry& solid, const glm::vec3& from, const glm::vec3& to,
                    float least) {
  const float middle = -nearest_surface(solid, (from + to) / 2.0F).distance;
  if (middle + glm::distance(from, to) / 2.0F < least) {
    return 0.0F;
  }
  const float depth = -segment_distance(solid, from, to);
  return depth < least ? 0.0F : depth;
}

float depth_at_rest(const Outline& outline, const glm::uvec2& line, const Obstacle& obstacle) {
  const Rigid to_solid = inverse(obstacle.rest_pose);
  return depth_of_line(obstacle.collider.geometry, to_solid * outline.rest_points[line.x],
                       to_solid * outline.rest_points[line.y], 0.0F);
}

/// The deepest of the lines, less what the model or the animation puts there; m.
float depth_of_lines(const Outline& outline, std::span<const glm::uvec2> lines,
                     const Obstacle& obstacle, float least) {
  const Geometry& solid = obstacle.collider.geometry;
  const Rigid to_solid = inverse(obstacle.collider.pose);
  float deepest = 0.0F;
  for (const glm::uvec2& line : lines) {
    const float depth = depth_of_line(solid, to_solid * outline.points[line.x],
                                      to_solid * outline.points[line.y], least);
    if (depth <= deepest) {
      continue;
    }
    float allowed = depth_at_rest(outline, line, obstacle);
    for (const Index end : {line.x, line.y}) {
      if (outline.pinned[end]) {
        allowed =
            std::max(allowed, -nearest_surface(obstacle.collider, outline.points[end]).distance);
      }
    }
    deepest = std::max(deepest, depth - allowed);
  }
  return deepest;
}

bool is_listed(const std::optional<std::vector<std::string>>& names, const Body& body) {
  return !names ||
         std::ranges::count(*names, body.name) + std::ranges::count(*names, body.group) > 0;
}

enum class Relation : std::uint8_t {
  collides,
  ignored,   ///< By a list that may have left it out by mistake.
  unrelated  ///< They are meant to overlap.
};

class Relations {
 public:
  Relations(const Rig& rig, const Blueprint& blueprint) : blueprint_(blueprint) {
    for (Index body = 0; body < blueprint.bodies().size(); ++body) {
      paths_.push_back(path_of(rig, blueprint, {PartKind::body, body}));
    }
  }

  [[nodiscard]] Relation between(const Outline& outline, Index body) const {
    const Body& other = blueprint_.bodies()[body];
    const Index index = outline.part.index;
    if (outline.part.kind == PartKind::body) {
      return between_bodies(index, body);
    }
    if (outline.part.kind == PartKind::tissue) {
      // Bodies lie under the skin on purpose.
      return is_listed(blueprint_.tissues()[index].colliders, other) ? Relation::collides
                                                                     : Relation::unrelated;
    }
    if (carries(outline, body)) {
      return Relation::unrelated;
    }
    const bool is_strand = outline.part.kind == PartKind::strand;
    return is_listed(is_strand ? blueprint_.strands()[index].colliders
                               : blueprint_.cloths()[index].colliders,
                     other)
               ? Relation::collides
               : left_out(other);
  }

 private:
  static Relation left_out(const Body& body) {
    return body.mass == 0.0F && !body.shape.inside ? Relation::ignored : Relation::unrelated;
  }

  [[nodiscard]] Relation between_bodies(Index first, Index second) const {
    const Body& a = blueprint_.bodies()[first];
    const Body& b = blueprint_.bodies()[second];
    const BodyTopology& topology = blueprint_.data().topology;
    const std::pair<Index, Index> pair = std::minmax(first, second);
    if (a.shape.type == ShapeType::empty || b.shape.inside || paths_[first] == paths_[second] ||
        std::ranges::binary_search(topology.joined_pairs, pair) ||
        topology.carries(first, second)) {
      return Relation::unrelated;
    }
    return accepts(a, b) && accepts(b, a) ? Relation::collides : left_out(b);
  }

  [[nodiscard]] bool carries(const Outline& outline, Index body) const {
    const Index bone = blueprint_.bone_of(body);
    return bone != no_index && std::ranges::any_of(outline.bones, [&](Index own) {
             return own == bone || is_below(blueprint_.model(), bone, own);
           });
  }

  const Blueprint& blueprint_;
  std::vector<std::string> paths_;  ///< The bodies of one chain share theirs.
};

}  // namespace

bool accepts(const Body& body, const Body& other) {
  return !body.collides_with || std::ranges::count(*body.collides_with, other.group) > 0;
}

PenetrationWatch::PenetrationWatch(const Rig& rig, const Blueprint& blueprint,
                                   const Outlines& outlines, double size) {
  const Relations relations(rig, blueprint);
  for (const Outline& outline : outlines.parts()) {
    if (outline.loose) {
      continue;
    }
    Watched& watched = watched_.emplace_back(Watched{&outline});
    for (const Obstacle& obstacle : outlines.obstacles()) {
      const Relation relation = relations.between(outline, obstacle.body);
      const auto starts_inside = [&](const glm::uvec2& line) {
        return depth_at_rest(outline, line, obstacle) > 0.0F;
      };
      const float half_way = obstacle.centre_depth / 2.0F;
      if (relation == Relation::collides) {
        watched.pairs.push_back(
            {&obstacle, false, std::min(half_way, deepest_in_collider * static_cast<float>(size))});
      } else if (relation == Relation::ignored &&
                 std::ranges::none_of(outline.lines, starts_inside)) {
        watched.pairs.push_back(
            {&obstacle, true,
             std::min(half_way, deepest_in_ignored_body * static_cast<float>(size))});
      }
    }
  }
}

void PenetrationWatch::observe(Findings& findings) const {
  for (const auto& [outline, pairs] : watched_) {
    BoundingBox box;
    for (const glm::vec3& point : outline->points) {
      box.include(point);
    }
    for (const auto& [obstacle, ignored, tolerance] : pairs) {
      const Collider& collider = obstacle->collider;
      if (!collider.geometry.inside &&
          box.distance_to(collider.pose.position) > collider.geometry.reach) {
        continue;
      }
      const float depth = std::max(depth_of_lines(*outline, outline->lines, *obstacle, tolerance),
                                   depth_of_lines(*outline, outline->links, *obstacle, tolerance));
      if (depth > tolerance) {
        findings.push_back(
            {StressFault::penetration, outline->part, depth, obstacle->body, ignored});
      }
    }
  }
}

}  // namespace flounce::stress
