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
std::string path_of_body(const Rig& rig, const std::string& name) {
  std::string path = path_by_name("bodies", rig.bodies, name);
  for (std::size_t dot = name.size(); path.empty() && dot > 0; --dot) {
    if (name[dot - 1] == '.') {
      path = path_by_name("bodyChains", rig.body_chains, name.substr(0, dot - 1));
    }
  }
  return path;
}

/// Compile fills in names, and leaves the rest as written.
std::string path_of_constraint(const Rig& rig, const Constraint& compiled) {
  const auto found = std::ranges::find_if(rig.constraints, [&](Constraint written) {
    written.name = written.name.empty() ? compiled.name : written.name;
    return written == compiled;
  });
  return found == rig.constraints.end() ? path_of_body(rig, compiled.b)
                                        : indexed("constraints", found - rig.constraints.begin());
}

}  // namespace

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
