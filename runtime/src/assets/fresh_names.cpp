#include "assets/fresh_names.hpp"

#include <fmt/core.h>

namespace flounce {

std::string FreshNames::take(const std::string& wanted) {
  std::string name = wanted;
  while (!uses_.try_emplace(name, 1).second) {
    name = fmt::format("{} {}", wanted, ++uses_[wanted]);
  }
  return name;
}

}  // namespace flounce
