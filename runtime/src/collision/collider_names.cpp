#include "collision/collider_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace flounce {

std::vector<Index> find_colliders(const std::optional<std::vector<std::string>>& names,
                                  std::span<const Body> bodies, const std::string& path,
                                  Diagnostics& diagnostics) {
  std::vector<Index> found;
  std::vector<std::string> known;
  for (Index index = 0; index < bodies.size(); ++index) {
    const Body& body = bodies[index];
    const auto names_it = [&](const std::string& name) {
      return name == body.name || name == body.group;
    };
    if (body.shape.type != ShapeType::empty && (!names || std::ranges::any_of(*names, names_it))) {
      found.push_back(index);
    }
    if (names) {
      known.insert(known.end(), {body.name, body.group});
    }
  }
  for (std::size_t index = 0; names && index < names->size(); ++index) {
    if (const std::string& name = (*names)[index]; std::ranges::count(known, name) == 0) {
      diagnostics.error(
          indexed(path + ".colliders", index),
          fmt::format("no body or group {}{}", in_quotes(name), did_you_mean(name, known)));
    }
  }
  return found;
}

}  // namespace flounce
