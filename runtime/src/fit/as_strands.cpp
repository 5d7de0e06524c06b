#include "fit/as_strands.hpp"

#include "autorig/anatomy.hpp"
#include "autorig/names.hpp"
#include "clipping/looseness.hpp"
#include "collision/collider_names.hpp"
#include "collision/geometry.hpp"
#include "compile/blueprint_data.hpp"
#include "fit/collider_lists.hpp"
#include "flounce/autorig.hpp"
#include "model/bone_names.hpp"
#include "model/branches.hpp"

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

class StrandConverter {
 public:
  StrandConverter(const Rig& rig, const Blueprint& blueprint, Losses& losses)
      : blueprint_(blueprint),
        data_(blueprint.data()),
        model_(blueprint.model()),
        names_(model_),
        branches_(model_, data_.rest),
        movers_(clipping::movers_of_bones(blueprint)),
        losses_(losses),
        kept_(blueprint.bodies().size(), no_index),
        made_{rig} {}

  StrandRig run() && {
    Rig& rig = made_.rig;
    keep_colliders();
    for (Strand& strand : rig.strands) {
      const Index index = blueprint_.find(PartKind::strand, strand.name).value_or(0);
      strand.allow_overlap = strand.allow_overlap.value_or(!strand.colliders);
      strand.colliders = list_of(data_.strands.strands[index].bodies, strand.name);
    }
    for (const IndexRange& island : data_.graph.islands) {
      add_island(island);
    }
    std::ranges::for_each(rig.cloths, [&](const Cloth& cloth) { add_cloth(cloth); });
    for (const Tissue& tissue : rig.tissues) {
      losses_.add("a VRM has no tissue, so it is left out", tissue.name);
    }
    rig.constraints.clear();
    rig.body_chains.clear();
    rig.tissues.clear();
    rig.cloths.clear();
    return std::move(made_);
  }

 private:
  void keep_colliders() {
    made_.rig.bodies.clear();
    for (const Index index : data_.topology.shaped_kinematic) {
      const Body& body = blueprint_.bodies()[index];
      if (body.bone.empty()) {
        losses_.add("a VRM's colliders are on bones, so one that is on none is left out",
                    body.name);
        continue;
      }
      kept_[index] = static_cast<Index>(made_.rig.bodies.size());
      made_.rig.bodies.emplace_back(body).collides_with.reset();
    }
  }

  std::vector<std::string> list_of(std::span<const Index> bodies, const std::string& part) {
    std::set<Index> hit;
    for (const Index body : bodies) {
      if (kept_[body] != no_index) {
        hit.insert(kept_[body]);
      } else if (data_.graph.is_dynamic(body)) {
        losses_.add("a VRM's springs do not hit one another, so dynamic bodies are not hit", part);
      }
    }
    return collider_list(made_.rig.bodies, hit);
  }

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

  /// Each line goes on down its longest branch, and the other branches start their own.
  void add_island(const IndexRange& island) {
    std::set<Index> waiting;
    for (const Index body : island.indices()) {
      if (turns_its_bone(body)) {
        waiting.insert(blueprint_.bone_of(body));
      }
    }
    const std::string& name = blueprint_.bodies()[island.begin].name;
    if (waiting.empty()) {
      losses_.add("a VRM only swings bones, so bodies that swing none are left out", name);
      return;
    }
    losses_.add("a VRM has no dynamic bodies or constraints, so they become the nearest springs",
                name);
    made_.stand_ins.emplace_back();
    while (!waiting.empty()) {
      std::vector<Index> line;
      for (Index bone = *waiting.begin(); bone != no_index; bone = next_among(waiting, bone)) {
        waiting.erase(bone);
        if (line.empty() ||
            glm::distance(place_of(bone), place_of(line.back())) > shortest_spring) {
          line.push_back(bone);
        }
      }
      made_.stand_ins.back().push_back(rigging::add_named(made_.rig.strands, strand_on(line)));
    }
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
    const float limited = 10.0F / 60.0F / glm::radians(std::max(opening_of(joint), 10.0F));
    return std::min(sprung + limited, 4.0F);
  }

  [[nodiscard]] Strand strand_on(std::span<const Index> line) {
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
      drag += (1.0F - std::pow(kept, 1.0F / 60.0F)) / count;
    }
    strand.stiffness = {rigging::to_digits(stiffness, 2)};
    // Each bone of a spring whips the next, as a body does not.
    strand.drag = {rigging::to_digits(std::clamp(drag + 0.03F * count, 0.1F, 0.5F), 2)};
    strand.colliders = list_of(obstacles_of(line), strand.name);
    strand.allow_overlap = true;
    strand.collide_segments = false;
    end_line(line.back(), strand);
    return strand;
  }

  [[nodiscard]] bool rides(Index body, Index top) const {
    const Index bone = blueprint_.bone_of(body);
    return bone == top || (bone != no_index && is_below(model_, bone, top));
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
          !rides(obstacle, line.front()) && std::ranges::any_of(line, hits)) {
        obstacles.push_back(obstacle);
      }
    }
    return obstacles;
  }

  /// Whether nothing moves the bone yet, nor any below it.
  [[nodiscard]] bool is_idle(Index top) const {
    for (Index bone = top; bone < movers_.size(); ++bone) {
      if (movers_[bone].index != no_index && (bone == top || is_below(model_, bone, top))) {
        return false;
      }
    }
    return true;
  }

  void add_cloth(const Cloth& cloth) {
    Diagnostics ignored;  // The rig has compiled.
    std::set<Index> bones;
    for (const std::string& name : cloth.bones) {
      bones.insert(names_.find(name, "", ignored));
    }
    std::vector<Index> roots;
    for (const Index root : bones) {
      if (is_idle(root)) {
        roots.push_back(root);
        for (Index bone = root; bone < movers_.size(); ++bone) {
          movers_[bone].index =
              bone == root || is_below(model_, bone, root) ? 0 : movers_[bone].index;
        }
      }
    }
    losses_.add(cloth.bones.empty()
                    ? "a VRM has no cloth, so cloth that names no `bones` follows its skin"
                    : "a VRM has no cloth, so its bones swing as the nearest springs",
                cloth.name);
    if (roots.empty()) {
      return;
    }
    Strand strand = fit_strand(model_, roots);
    std::vector<Index> hit = find_colliders(cloth.colliders, blueprint_.bodies(), "", ignored);
    std::erase_if(hit, [&](Index body) {
      return std::ranges::any_of(roots, [&](Index root) { return rides(body, root); });
    });
    strand.name = cloth.name;
    strand.colliders = list_of(hit, cloth.name);
    strand.allow_overlap = true;
    strand.collide_segments = false;
    strand.links = Links::none;
    strand.max_angle = Strand().max_angle;
    made_.stand_ins.push_back({rigging::add_named(made_.rig.strands, std::move(strand))});
  }

  const Blueprint& blueprint_;
  const BlueprintData& data_;
  const Model& model_;
  BoneNames names_;
  Branches branches_;
  std::vector<Part> movers_;
  Losses& losses_;
  std::vector<Index> kept_;  ///< Each body's place in the new rig, or no_index.
  StrandRig made_;
};

}  // namespace

StrandRig as_strands(const Rig& rig, const Blueprint& blueprint, Losses& losses) {
  return StrandConverter(rig, blueprint, losses).run();
}

}  // namespace flounce::fitting
