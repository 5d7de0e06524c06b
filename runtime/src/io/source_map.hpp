#pragma once

#include <set>

#include "flounce/source_map.hpp"
#include "io/json.hpp"

namespace flounce {

struct SourceMapData {
  std::string file;
  Json root;
  std::set<std::string, std::less<>> unread;  ///< Paths of values that the reader refused.
};

}  // namespace flounce
