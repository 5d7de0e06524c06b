#pragma once

#include <map>
#include <string>

namespace flounce {

/// Hands out names that differ from all before them: `Hair`, `Hair 2`, and so on.
class FreshNames {
 public:
  [[nodiscard]] std::string take(const std::string& wanted);

 private:
  std::map<std::string, int> uses_;
};

}  // namespace flounce
