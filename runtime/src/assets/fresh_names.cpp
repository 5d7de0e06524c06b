#include "assets/fresh_names.hpp"

namespace flounce {

std::string FreshNames::take(const std::string& wanted) {
  std::string name = wanted;
  while (!uses_.try_emplace(name, 1).second) {
    name = wanted + ' ' + std::to_string(++uses_[wanted]);
  }
  return name;
}

}  // namespace flounce
