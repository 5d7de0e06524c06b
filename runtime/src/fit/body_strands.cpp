#include "fit/body_strands.hpp"

#include <algorithm>
#include <set>

#include "autorig/anatomy.hpp"
#include "base/portable_math.hpp"
#include "collision/geometry.hpp"
#include "compile/blueprint_data.hpp"

namespace flounce::fitting {
namespace {

constexpr float shortest_spring = 1e-3F;  // m.

/// The widest that a joint opens about any axis; degrees.
float opening_of(const Constraint& joint) {
  if (joint.type == ConstraintType::cone_twist) {
    return std::max(joint.swing_span.x, joint.swing_span.y);
  }
  const glm::vec3 range = joint.angular.upper - joint.angular.lower;
  const bool is_free =
      joint.type == ConstraintType::distance || std::min({range.x, range.y, range.z}) < 0.0F;
  return is_free ? 360.0F : std::max({range.x, range.y, range.z});
}

/// Only a spring's tip collides, so it is as wide as a flat body is, and not only as thick.
float tip_radius_of(const Geometry& shape) {
  if (!is_solid(shape)) {
    return 0.0F;
  }
  std::array<float, 3> halves{};
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 way = glm::mat3(1.0F)[axis];
    halves[axis] = (support(shape, way)[axis] - support(shape, -way)[axis]) / 2.0F;
  }
  std::ranges::sort(halves);
  return rigging::to_digits(halves[1], 2);
}

class LineFinder {
 public:
  LineFinder(const Blueprint& blueprint, const BoneNames& names, const Branches& branches)
      : blueprint_(blueprint),
        data_(blueprint.data()),
        model_(blueprint.model()),
        names_(names),
        branches_(branches) {}

  /// Each line goes on down its longest branch, and the other branches start their own.
  [[nodiscard]] std::vector<BodyStrand> find(const IndexRange& island) const {
    std::set<Index> waiting;
    for (const Index body : island.indices()) {
      if (turns_its_bone(body)) {
        waiting.insert(blueprint_.bone_of(body));
      }
    }
    std::vector<BodyStrand> strands;
    while (!waiting.empty()) {
      std::vector<Index> line;
      for (Index bone = *waiting.begin(); bone != no_index; bone = next_among(waiting, bone)) {
        waiting.erase(bone);
        if (line.empty() ||
            glm::distance(place_of(bone), place_of(line.back())) > shortest_spring) {
          line.push_back(bone);
        }
      }
      strands.push_back({strand_on(line), obstacles_of(line)});
    }
    return strands;
  }

 private:
  [[nodiscard]] const glm::vec3& place_of(Index bone) const { return data_.rest[bone].position; }
  [[nodiscard]] Index body_on(Index bone) const { return data_.graph.driver_of_bone[bone]; }

  /// That by which a dynamic body hangs, or null.
  [[nodiscard]] const Constraint* joint_of(Index body) const {
    const Index parent = data_.graph.bodies[body].parent;
    if (parent == no_index) {
      return nullptr;
    }
    const auto ends = std::minmax(blueprint_.bodies()[body].name, blueprint_.bodies()[parent].name);
    const auto found = std::ranges::find_if(blueprint_.constraints(), [&](const Constraint& joint) {
      return std::minmax(joint.a, joint.b) == ends;
    });
    return found != blueprint_.constraints().end() ? &*found : nullptr;
  }

  [[nodiscard]] bool turns_its_bone(Index body) const {
    const Index bone = blueprint_.bone_of(body);
    const Constraint* joint = joint_of(body);
    return bone != no_index && body_on(bone) == body && blueprint_.bodies()[body].apply_angular &&
           joint != nullptr &&
           (opening_of(*joint) > 0.0F || joint->angular.compliance != glm::vec3(0.0F));
  }

  [[nodiscard]] Index next_among(const std::set<Index>& bones, Index bone) const {
    for (const Index child : branches_.children_of(bone)) {
      if (bones.contains(child)) {
        return child;
      }
    }
    const auto below = std::ranges::find_if(bones, [&](Index other) {
      return is_below(model_, other, bone) &&
             data_.graph.bodies[body_on(other)].parent == body_on(bone);
    });
    return below != bones.end() ? *below : no_index;
  }

  /// The last bone ends at its child if its body lies that way, and else at the body's far end.
  void end_line(Index last, Strand& strand) const {
    const Collider& body = data_.rest_bodies.colliders[body_on(last)];
    const glm::vec3 arm = body.pose.position - place_of(last);
    for (const Index child : branches_.children_of(last)) {
      const glm::vec3 way = place_of(child) - place_of(last);
      if (glm::length(way) > shortest_spring &&
          glm::dot(glm::normalize(way), arm) > 0.5F * glm::length(arm) - shortest_spring) {
        strand.chains[0].push_back(names_.unique_name(child));
        return;
      }
    }
    constexpr float shortest_tip = 0.01F;  // m.
    strand.tip_length = rigging::to_digits(
        std::max({2.0F * glm::length(arm), body.geometry.reach, shortest_tip}), 2);
  }

  /// A spring of length L rings at ω² = 60·stiffness / L, and a body at k / I. A narrow limit
  /// counts as the spring that would hold the bone's own weight within it.
  [[nodiscard]] float stiffness_of(Index index) const {
    const Collider& body = data_.rest_bodies.colliders[index];
    const Constraint& joint = *joint_of(index);
    const float arm = glm::distance(body.pose.position, place_of(blueprint_.bone_of(index)));
    const float length = std::max({2.0F * arm, body.geometry.reach, shortest_spring});
    const float inertia = blueprint_.bodies()[index].mass * length * length / 3.0F;
    const glm::vec3& k = joint.angular.stiffness;
    const float sprung = (k.x + k.y + k.z) / 3.0F / inertia * length / 60.0F;
    constexpr float gravity = 10.0F;    // m/s².
    constexpr float narrowest = 10.0F;  // Degrees.
    constexpr float stiffest = 4.0F;    // The end of the range in VRM's editors.
    const float limited = gravity / 60.0F / glm::radians(std::max(opening_of(joint), narrowest));
    return std::min(sprung + limited, stiffest);
  }

  [[nodiscard]] Strand strand_on(std::span<const Index> line) const {
    Strand strand{.name = names_.unique_name(line.front()), .chains = {{}}, .radius = {}};
    const auto count = static_cast<float>(line.size());
    float stiffness = 0.0F;
    float drag = 0.0F;
    for (const Index bone : line) {
      const Geometry& shape = data_.rest_bodies.colliders[body_on(bone)].geometry;
      strand.chains[0].push_back(names_.unique_name(bone));
      strand.radius.push_back(tip_radius_of(shape));
      stiffness += stiffness_of(body_on(bone)) / count;
      const float kept = 1.0F - blueprint_.bodies()[body_on(bone)].linear_damping;
      drag += (1.0F - portable::pow(kept, 1.0F / 60.0F)) / count;
    }
    strand.stiffness = {rigging::to_digits(stiffness, 2)};
    // Each bone of a spring whips the next, as a body does not.
    constexpr float drag_per_bone = 0.03F;
    strand.drag = {rigging::to_digits(std::clamp(drag + drag_per_bone * count, 0.1F, 0.5F), 2)};
    strand.allow_overlap = true;
    strand.collide_segments = false;
    end_line(line.back(), strand);
    return strand;
  }

  [[nodiscard]] std::vector<Index> obstacles_of(std::span<const Index> line) const {
    const BodyTopology& topology = data_.topology;
    std::vector<Index> obstacles;
    for (const Index obstacle : topology.shaped_kinematic) {
      const std::size_t row = std::size_t{topology.bodies[obstacle].filter} * topology.filter_count;
      const auto hits = [&](Index bone) {
        const Index body = body_on(bone);
        return is_solid(data_.rest_bodies.colliders[body].geometry) &&
               topology.filters_agree[row + topology.bodies[body].filter];
      };
      if (is_solid(data_.rest_bodies.colliders[obstacle].geometry) &&
          !rides(blueprint_, obstacle, line.front()) && std::ranges::any_of(line, hits)) {
        obstacles.push_back(obstacle);
      }
    }
    return obstacles;
  }

  const Blueprint& blueprint_;
  const BlueprintData& data_;
  const Model& model_;
  const BoneNames& names_;
  const Branches& branches_;
};

}  // namespace

std::vector<BodyStrand> strands_for_bodies(const Blueprint& blueprint, const BoneNames& names,
                                           const Branches& branches, const IndexRange& island) {
  return LineFinder(blueprint, names, branches).find(island);
}

bool rides(const Blueprint& blueprint, Index body, Index top) {
  const Index bone = blueprint.bone_of(body);
  return bone == top || (bone != no_index && is_below(blueprint.model(), bone, top));
}

}  // namespace flounce::fitting
