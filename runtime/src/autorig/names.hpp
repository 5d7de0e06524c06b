#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

namespace flounce::rigging {

/// Adds a part to a rig's list, with a number after its name if that is taken. Gives the name.
template <typename Value>
std::string add_named(std::vector<Value>& list, Value value) {
  const std::string stem = value.name;
  for (int number = 2; std::ranges::count(list, value.name, &Value::name) > 0; ++number) {
    value.name = fmt::format("{} {}", stem, number);
  }
  return list.emplace_back(std::move(value)).name;
}

}  // namespace flounce::rigging
