#include "stock_bullet/resolved_rig.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "flounce/character.hpp"
#include "stock_bullet/conversions.hpp"

namespace flounce::stock {
namespace {

/// A chain names each of its bodies `CHAIN.BONE`.
Index chain_of(const Rig& rig, const Body& body) {
  const auto found = std::ranges::find_if(rig.body_chains, [&](const BodyChain& chain) {
    return body.name == chain.name + '.' + body.bone;
  });
  const bool is_listed = std::ranges::count(rig.bodies, body.name, &Body::name) > 0;
  return is_listed || found == rig.body_chains.end()
             ? no_index
             : static_cast<Index>(found - rig.body_chains.begin());
}

/// Of the constraints that a chain writes, only its links to other chains have no pivot.
bool is_chain_joint(const Rig& rig, Constraint joint) {
  return joint.pivot && std::ranges::none_of(rig.constraints, [&](const Constraint& listed) {
           joint.name = listed.name;
           return joint == listed;
         });
}

/// Whether `body`'s own settings let it hit `other`.
bool accepts(const ResolvedBody& body, const ResolvedBody& other) {
  const Body& value = body.value;
  if (value.shape.type == ShapeType::empty || value.shape.inside) {
    return false;
  }
  return value.collides_with ? std::ranges::count(*value.collides_with, other.value.group) > 0
                             : body.chain == no_index || body.chain != other.chain;
}

}  // namespace

ResolvedRig::ResolvedRig(const Rig& rig, const Blueprint& blueprint) {
  const Model& model = blueprint.model();
  std::vector<glm::mat4> bones(model.bones.size());
  model_matrices(model, rest_pose(model), bones);
  const Character at_rest(blueprint);  // It takes no step.

  for (Index index = 0; index < blueprint.bodies().size(); ++index) {
    Body body = blueprint.bodies()[index];
    const Index bone = blueprint.bone_of(index);
    if (const Result<Index> end = find_bone(model, body.shape.to); end && bone != no_index) {
      body.shape.height = glm::distance(bones[bone][3], bones[*end][3]);
      const glm::vec3 up = blueprint.rest_transform(index).rotation * glm::vec3(0.0F, 1.0F, 0.0F);
      if (body.shape.type == ShapeType::tapered_capsule &&
          glm::dot(up, glm::vec3(bones[*end][3] - bones[bone][3])) < 0.0F) {
        std::swap(body.shape.radius, body.shape.end_radius);
      }
    }
    bodies.push_back(
        {body, as_bullet(at_rest.body_state(index).transform), bone, chain_of(rig, body)});
  }
  for (Index index = 0; index < blueprint.constraints().size(); ++index) {
    const Constraint& joint = blueprint.constraints()[index];
    const Index a = blueprint.find(PartKind::body, joint.a).value_or(no_index);
    const Index b = blueprint.find(PartKind::body, joint.b).value_or(no_index);
    const ConstraintState frames = at_rest.constraint_state(index);
    joints.push_back({joint, a, b, bodies[a].rest.inverseTimes(as_bullet(frames.frame_a)),
                      bodies[b].rest.inverseTimes(as_bullet(frames.frame_b)),
                      is_chain_joint(rig, joint)});
  }
  find_carriers(model);
  lend_bones();
  find_collisions();
}

/// So that a body without a bone starts beside what it hangs from, in any pose.
void ResolvedRig::lend_bones() {
  for (bool has_lent = true; has_lent;) {
    has_lent = false;
    for (const ResolvedJoint& joint : joints) {
      for (const auto& [from, to] : {std::pair(joint.a, joint.b), std::pair(joint.b, joint.a)}) {
        if (bodies[to].is_dynamic() && bodies[to].bone == no_index &&
            bodies[from].bone != no_index) {
          bodies[to].bone = bodies[from].bone;
          has_lent = true;
        }
      }
    }
  }
}

void ResolvedRig::find_carriers(const Model& model) {
  std::vector<Index> drivers(model.bones.size(), no_index);
  for (Index index = 0; index < bodies.size(); ++index) {
    const ResolvedBody& body = bodies[index];
    if (body.is_dynamic() && body.bone != no_index &&
        (body.value.apply_linear || body.value.apply_angular)) {
      drivers[body.bone] = index;
    }
  }
  for (Index bone = 0; bone < drivers.size(); ++bone) {
    if (const Index parent = model.bones[bone].parent;
        drivers[bone] == no_index && parent != no_index) {
      drivers[bone] = drivers[parent];
    }
  }
  for (ResolvedBody& body : bodies) {
    if (!body.is_dynamic() && body.bone != no_index) {
      body.carrier = drivers[body.bone];
    }
  }
  // One that would move its own carrier follows the animation.
  for (Index index = 0; index < bodies.size(); ++index) {
    if (bodies[index].carrier != no_index && movers_of(index)[index]) {
      bodies[index].carrier = no_index;
    }
  }
}

/// The bodies whose motion reaches a kinematic one, through carriers and joints.
std::vector<bool> ResolvedRig::movers_of(Index body) const {
  std::vector<bool> reached(bodies.size());
  std::vector<Index> open{bodies[body].carrier};
  while (!open.empty()) {
    const Index next = open.back();
    open.pop_back();
    if (next == no_index || reached[next]) {
      continue;
    }
    reached[next] = true;
    open.push_back(bodies[next].carrier);
    for (const ResolvedJoint& joint : joints) {
      if (bodies[next].is_dynamic() && (joint.a == next || joint.b == next)) {
        open.push_back(joint.a == next ? joint.b : joint.a);
      }
    }
  }
  return reached;
}

void ResolvedRig::find_collisions() {
  const std::size_t count = bodies.size();
  collisions_.resize(count * count);
  for (Index first = 0; first < count; ++first) {
    const std::vector<bool> movers = movers_of(first);
    for (Index second = 0; second < count; ++second) {
      if (bodies[second].is_dynamic() && !movers[second] &&
          accepts(bodies[first], bodies[second]) && accepts(bodies[second], bodies[first])) {
        collisions_[first * count + second] = true;
        collisions_[second * count + first] = true;
      }
    }
  }
}

}  // namespace flounce::stock
