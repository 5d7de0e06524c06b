#include "stress/rig_paths.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace flounce::stress {
namespace {

template <typename Value>
std::string path_by_name(const char* key, const std::vector<Value>& list, const std::string& name) {
  const auto found = std::ranges::find(list, name, &Value::name);
  return found == list.end() ? "" : indexed(key, found - list.begin());
}

/// A chain's body is named `chain.bone`, and either may hold dots, so the longest match wins.
std::string chain_of(const Rig& rig, std::string name) {
  do {
    name.resize(name.find('.') == std::string::npos ? 0 : name.rfind('.'));
  } while (!name.empty() && std::ranges::count(rig.body_chains, name, &BodyChain::name) == 0);
  return name;
}

std::string path_of_body(const Rig& rig, const std::string& name) {
  const std::string path = path_by_name("bodies", rig.bodies, name);
  return path.empty() ? path_by_name("bodyChains", rig.body_chains, chain_of(rig, name)) : path;
}

/// Compile fills in names, and leaves the rest as written.
auto find_written(auto& constraints, const Constraint& compiled) {
  return std::ranges::find_if(constraints, [&](Constraint written) {
    written.name = written.name.empty() ? compiled.name : written.name;
    return written == compiled;
  });
}

std::string path_of_constraint(const Rig& rig, const Constraint& compiled) {
  const auto found = find_written(rig.constraints, compiled);
  return found == rig.constraints.end() ? path_of_body(rig, compiled.b)
                                        : indexed("constraints", found - rig.constraints.begin());
}

}  // namespace

Body& body_named(Rig& rig, const std::string& name) {
  const auto found = std::ranges::find(rig.bodies, name, &Body::name);
  return found != rig.bodies.end() ? *found
                                   : entry_named(rig.body_chains, chain_of(rig, name)).body;
}

Constraint& constraint_like(Rig& rig, const Constraint& compiled) {
  const auto found = find_written(rig.constraints, compiled);
  return found != rig.constraints.end()
             ? *found
             : entry_named(rig.body_chains, chain_of(rig, compiled.b)).constraint;
}

std::string path_of(const Rig& rig, const Blueprint& blueprint, Part part) {
  switch (part.kind) {
    case PartKind::body:
      return path_of_body(rig, blueprint.bodies()[part.index].name);
    case PartKind::constraint:
      return path_of_constraint(rig, blueprint.constraints()[part.index]);
    case PartKind::strand:
      return path_by_name("strands", rig.strands, blueprint.strands()[part.index].name);
    case PartKind::tissue:
      return path_by_name("tissues", rig.tissues, blueprint.tissues()[part.index].name);
    case PartKind::cloth:
      return path_by_name("cloths", rig.cloths, blueprint.cloths()[part.index].name);
    case PartKind::prop:
      break;
  }
  return {};
}

}  // namespace flounce::stress
