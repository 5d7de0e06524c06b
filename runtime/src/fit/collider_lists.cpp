#include "fit/collider_lists.hpp"

#include <algorithm>

namespace flounce::fitting {

std::vector<std::string> collider_list(std::span<const Body> bodies, const std::set<Index>& hit) {
  std::set<std::string> too_wide;
  for (Index body = 0; body < bodies.size(); ++body) {
    if (!hit.contains(body)) {
      too_wide.insert({bodies[body].name, bodies[body].group});
    }
  }
  std::vector<std::string> names;
  for (const Index index : hit) {
    const Body& body = bodies[index];
    const std::string& name = too_wide.contains(body.group) ? body.name : body.group;
    if (std::ranges::count(names, name) == 0) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace flounce::fitting
