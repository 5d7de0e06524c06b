#include "bodies/compile/draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/argsort.hpp"
#include "base/text.hpp"
#include "bodies/compile/body_chains.hpp"
#include "collision/hull.hpp"
#include "flounce/limits.hpp"

namespace flounce {
namespace {

void make_body_hull(DraftBody& body, Diagnostics& diagnostics) {
  const Shape& shape = body.value.shape;
  if (shape.points.empty()) {
    diagnostics.error(body.path + ".shape.file",
                      shape.file.empty() ? R"(a mesh shape needs a "file" or "points")"
                                         : fmt::format("the points of {} have not been loaded",
                                                       in_quotes(shape.file)));
    return;
  }
  if (!validate(shape).has_errors()) {
    body.plan.hull = make_hull(shape.points, body.path + ".shape", diagnostics);
  }
}

DraftBody draft_body(const Body& value, std::string path, const Skeleton& skeleton,
                     Diagnostics& diagnostics) {
  DraftBody body{value, std::move(path)};
  if (!value.bone.empty()) {
    body.plan.bone = skeleton.names.find(value.bone, body.path + ".bone", diagnostics);
  } else if (!body.dynamic()) {
    body.plan.follows = Follows::world;
  }
  const Shape& shape = value.shape;
  if (!shape.to.empty() && has_height(shape.type)) {
    body.plan.reaches_to = skeleton.names.find(shape.to, body.path + ".shape.to", diagnostics);
    if (value.bone.empty()) {
      diagnostics.error(body.path + ".shape.to", "the body needs a bone to reach from");
    }
  }
  if (shape.type == ShapeType::mesh) {
    make_body_hull(body, diagnostics);
  }
  return body;
}

bool within_limits(const Draft& draft, Diagnostics& diagnostics) {
  const auto check = [&](std::size_t count, std::size_t limit, const std::string& what) {
    if (count > limit) {
      diagnostics.error(
          "bodyChains",
          fmt::format("with its chains written out, the rig has more than {} {}", limit, what));
    }
    return count <= limit;
  };
  return check(draft.bodies.size(), limits::bodies, "bodies") &&
         check(draft.constraints.size(), limits::constraints, "constraints");
}

/// Repeats among the rig's own names are validate's to report, and two drivers are find_drivers'.
void check_chain_names(const Draft& draft, Diagnostics& diagnostics) {
  for (std::size_t i = 1; i < draft.bodies.size(); ++i) {
    const DraftBody& first = draft.bodies[i - 1];
    const DraftBody& second = draft.bodies[i];
    if (first.value.name == second.value.name && first.chain == no_index &&
        second.chain != no_index) {
      diagnostics.error(first.path + ".name",
                        fmt::format("{} is also the name of a body of {}",
                                    in_quotes(first.value.name), second.path));
    }
  }
}

void check_groups(const Rig& rig, const Draft& draft, Diagnostics& diagnostics) {
  std::set<std::string> known{Body{}.group};
  for (const DraftBody& body : draft.bodies) {
    known.insert(body.value.group);
  }
  const std::vector<std::string> candidates(known.begin(), known.end());
  const auto check = [&](const Body& body, const std::string& path) {
    for (std::size_t i = 0; body.collides_with && i < body.collides_with->size(); ++i) {
      if (const std::string& group = (*body.collides_with)[i]; !known.contains(group)) {
        diagnostics.warning(indexed(path + ".collidesWith", i),
                            fmt::format("no body is in group {}{}", in_quotes(group),
                                        did_you_mean(group, candidates)));
      }
    }
  };
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
    check(rig.bodies[i], indexed("bodies", i));
  }
  for (std::size_t i = 0; i < rig.body_chains.size(); ++i) {
    check(rig.body_chains[i].body, indexed("bodyChains", i) + ".body");
  }
}

void link_constraints(Draft& draft, Diagnostics& diagnostics) {
  std::vector<std::string> names(draft.bodies.size());
  std::ranges::transform(draft.bodies, names.begin(),
                         [](const DraftBody& body) { return body.value.name; });
  const auto find = [&](const std::string& name, const std::string& path) {
    const auto found = std::ranges::lower_bound(names, name);
    if (found != names.end() && *found == name) {
      return static_cast<Index>(found - names.begin());
    }
    if (!name.empty()) {
      diagnostics.error(path,
                        fmt::format("no body {}{}", in_quotes(name), did_you_mean(name, names)));
    }
    return no_index;
  };
  for (auto& [value, path, plan, follows_animation] : draft.constraints) {
    plan = {find(value.a, path + ".a"), find(value.b, path + ".b")};
    if (value.pivot == Pivot::bone && plan.b != no_index &&
        draft.bodies[plan.b].value.bone.empty()) {
      diagnostics.error(path + ".pivot",
                        fmt::format("body {} has no bone to pivot at", in_quotes(value.b)));
    }
  }
}

void name_constraints(Draft& draft) {
  sort_by(draft.constraints, [](const DraftConstraint& constraint) {
    return std::tie(constraint.value.name, constraint.value.a, constraint.value.b,
                    constraint.value.type);
  });
  std::map<std::string, int> uses;
  for (const DraftConstraint& constraint : draft.constraints) {
    uses[constraint.value.name] = 1;
  }
  for (DraftConstraint& constraint : draft.constraints) {
    if (Constraint& value = constraint.value; value.name.empty()) {
      value.name = value.a + '-' + value.b;
      if (const int use = ++uses[value.name]; use > 1) {
        value.name += '#' + std::to_string(use);
      }
    }
  }
}

}  // namespace

Draft make_draft(const Rig& rig, const Skeleton& skeleton, Diagnostics& diagnostics) {
  Draft draft;
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
    draft.bodies.push_back(draft_body(rig.bodies[i], indexed("bodies", i), skeleton, diagnostics));
  }
  for (std::size_t i = 0; i < rig.constraints.size(); ++i) {
    draft.constraints.push_back({rig.constraints[i], indexed("constraints", i)});
  }
  for (Index i = 0; i < rig.body_chains.size(); ++i) {
    write_out_chain(rig.body_chains[i], i, skeleton, draft, diagnostics);
    if (!within_limits(draft, diagnostics)) {
      return {};
    }
  }
  sort_by(draft.bodies, [](const DraftBody& body) -> const auto& { return body.value.name; });
  check_chain_names(draft, diagnostics);
  check_groups(rig, draft, diagnostics);
  link_constraints(draft, diagnostics);
  name_constraints(draft);
  return draft;
}

std::vector<Index> find_drivers(const Draft& draft, const Skeleton& skeleton,
                                Diagnostics& diagnostics) {
  std::vector<Index> drivers(skeleton.model.bones.size(), no_index);
  for (Index index = 0; index < draft.bodies.size(); ++index) {
    const DraftBody& body = draft.bodies[index];
    const Index bone = body.plan.bone;
    if (!body.dynamic() || bone == no_index ||
        !(body.value.apply_linear || body.value.apply_angular)) {
      continue;
    }
    if (drivers[bone] == no_index) {
      drivers[bone] = index;
      continue;
    }
    diagnostics.error(
        body.path_of("bone"),
        fmt::format("bone {} is driven by two dynamic bodies, {} and {}",
                    in_quotes(skeleton.names.unique_name(bone)), in_quotes(body.value.name),
                    in_quotes(draft.bodies[drivers[bone]].value.name)));
  }
  return drivers;
}

}  // namespace flounce
