#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <numeric>

#include "document/chain_editing.hpp"
#include "document/commands.hpp"
#include "document/lookup.hpp"
#include "document/rest_pose.hpp"
#include "document/rounding.hpp"
#include "flounce/fields.hpp"

namespace flounce::editor {
namespace {

/// The longest way from a bone down to a leaf.
struct Reach {
  float length = 0.0F;  ///< m.
  int links = 0;
};

Reach reach_below(const RestPose& rest, Index root) {
  const std::vector<Bone>& bones = rest.skeleton().bones;
  std::map<Index, Reach> reaches{{root, {}}};
  Reach longest;
  for (Index bone = root + 1; bone < bones.size(); ++bone) {
    if (const auto above = reaches.find(bones[bone].parent); above != reaches.end()) {
      const float step = glm::distance(rest.bone(bone).position, rest.bone(above->first).position);
      reaches[bone] = {above->second.length + step, above->second.links + 1};
      longest = reaches[bone].length > longest.length ? reaches[bone] : longest;
    }
  }
  return longest;
}

/// Keeps a chain's bodies from hitting one another once they are ordinary bodies, and changes no
/// other pair. `rig` holds neither the chain nor `bodies`.
void set_apart(Rig& rig, std::vector<Body>& bodies, const BodyChain& chain) {
  const std::vector<std::string> others = groups_of(rig);
  std::string group = chain.body.group;
  for (int number = 1; std::ranges::binary_search(others, group); ++number) {
    group = number == 1 ? chain.name : chain.name + ' ' + std::to_string(number);
  }
  for (Body& body : bodies) {
    body.group = group;
    body.collides_with = others;
  }
  const auto admit = [&](std::vector<std::string>& names) {
    if (group != chain.body.group && std::ranges::count(names, chain.body.group) > 0) {
      names.push_back(group);
    }
  };
  const auto admit_for = [&](Body& body) {
    if (body.collides_with) {
      admit(*body.collides_with);
    }
  };
  std::ranges::for_each(rig.bodies, admit_for);
  std::ranges::for_each(rig.body_chains, admit_for, &BodyChain::body);
  for_each_collider_list(rig, admit);
}

/// For each field that varies, into how many even spans the chain must be cut to hold it exactly.
/// Opposite limits share their spans, since a change may swap them.
std::map<std::string, std::size_t> spans_of(const BodyChain& chain) {
  std::map<std::string, std::size_t> spans;
  for (const AlongChain& along : chain.along) {
    std::vector<std::string> fields{along.field};
    if (along.field.ends_with(".lower") || along.field.ends_with(".upper")) {
      const std::string axes = along.field.substr(0, along.field.rfind('.'));
      fields = {axes + ".lower", axes + ".upper"};
    }
    for (const std::string& field : fields) {
      std::size_t& count = spans.emplace(field, 1).first->second;
      count = std::lcm(count, std::max<std::size_t>(along.values.size(), 2) - 1);
    }
  }
  return spans;
}

}  // namespace

Item add_chain(Rig& rig, const Model& model, Index bone) {
  const RestPose rest(model);
  const std::string& name = model.bones[bone].name;
  BodyChain chain{.name = unique_name(rig, ItemKind::body_chain, name.empty() ? "chain" : name),
                  .roots = {rest.bone_names()[bone]}};
  Reach reach = reach_below(rest, bone);
  if (reach.links == 0) {
    chain.tip_length = rounded(rest.spacing_at(bone));
    reach = {chain.tip_length, 1};
  }
  const auto links = static_cast<float>(reach.links);
  const float link = reach.length / links;
  chain.radius = rounded(0.2F * link);
  chain.body.mass = 0.05F;
  chain.body.linear_damping = chain.body.angular_damping = 0.9F;
  AxisSettings& angular = chain.constraint.angular;
  angular.upper = {35.0F, 10.0F, 35.0F};  // Y is twist.
  angular.lower = -angular.upper;
  angular.damping_ratio = glm::vec3(1.0F);

  // Held level, n links put a torque of m g l n² / 2 on the joint above them. Each spring gives way
  // to that by the same angle, and all of them together by `droop`.
  constexpr float droop = 0.7F;  // rad.
  constexpr float gravity = 10.0F;
  const auto stiffness = [&](float below) {
    return glm::vec3(
        rounded(chain.body.mass * gravity * link * below * below / 2.0F * links / droop));
  };
  if (const int knots = std::min(reach.links, 4); knots > 1) {
    chain.along.push_back({"constraint.angular.stiffness", {}});
    for (int knot = 0; knot < knots; ++knot) {
      const float fraction = static_cast<float>(knot) / static_cast<float>(knots - 1);
      chain.along[0].values.push_back(stiffness(std::lerp(links, 1.0F, fraction)));
    }
  } else {
    angular.stiffness = stiffness(1.0F);
  }
  rig.body_chains.push_back(std::move(chain));
  return {ItemKind::body_chain, count_of(rig, ItemKind::body_chain) - 1};
}

std::vector<Item> expand_chain(Rig& rig, const Model& model, Index chain) {
  const BodyChain shorthand = rig.body_chains[chain];
  const std::optional<Blueprint> parts = RestPose(model).written_out(shorthand);
  // An anchor with no bone above it rides on the character, which no written body can do.
  if (!parts || std::ranges::any_of(parts->bodies(), &std::string::empty, &Body::bone)) {
    return {};
  }
  rig.body_chains.erase(rig.body_chains.begin() + chain);
  std::vector<Body> bodies(parts->bodies().begin(), parts->bodies().end());
  if (!shorthand.body.collides_with) {
    set_apart(rig, bodies, shorthand);
  }
  std::vector<Item> made;
  for (Body& body : bodies) {
    made.push_back({ItemKind::body, count_of(rig, ItemKind::body)});
    rig.bodies.push_back(std::move(body));
  }
  for (const Constraint& constraint : parts->constraints()) {
    rig.constraints.push_back(constraint);
    rig.constraints.back().name.clear();
  }
  return made;
}

void change_all_along(BodyChain& chain, const std::function<void(BodyChain&)>& change) {
  const BodyChain before = chain;
  chain.along.clear();
  change(chain);
  for (const auto& [field, spans] : spans_of(before)) {
    Along along;
    for (std::size_t knot = 0; knot <= spans; ++knot) {
      BodyChain sample = sample_along(before, static_cast<float>(knot) / static_cast<float>(spans));
      change(sample);
      const FieldValue value = FieldView(sample).get(field).value_or(FieldValue{});
      if (const auto* numbers = std::get_if<Numbers>(&value)) {
        along.values.push_back(*numbers);
      } else if (const auto* number = std::get_if<double>(&value)) {
        along.values.push_back({*number});
      }
    }
    const bool level =
        !along.values.empty() && along.values[0].size() > 1 &&
        std::ranges::adjacent_find(along.values, std::not_equal_to()) == along.values.end();
    FieldView(chain).set(field, level ? FieldValue(along.values[0]) : FieldValue(along));
  }
}

}  // namespace flounce::editor
