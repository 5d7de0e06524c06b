#include "assets/nesting.hpp"

#include <algorithm>

#include "loading/source_file.hpp"

namespace flounce {
namespace {

/// Far beyond any skeleton.
constexpr long deepest_nesting = 1024;

long depth_of_braces(std::string_view text) {
  long depth = 0;
  long deepest = 0;
  for (const char letter : text) {
    if (letter == '{') {
      deepest = std::max(deepest, ++depth);
    } else if (letter == '}' && depth > 0) {
      --depth;
    }
  }
  return deepest;
}

long depth_of_elements(std::string_view text) {
  long depth = 0;
  long deepest = 0;
  for (std::size_t start = text.find('<'); start != std::string_view::npos;) {
    const std::string_view rest = text.substr(start);
    const bool is_comment = rest.starts_with("<!--");
    const std::size_t end = rest.find(is_comment ? "-->" : (rest.starts_with("<![") ? "]]>" : ">"));
    if (end == std::string_view::npos) {
      break;  // The parser reports it.
    }
    if (rest[1] == '/') {
      depth = std::max(depth - 1, 0L);
    } else if (rest[1] != '!' && rest[1] != '?' && rest[end - 1] != '/') {
      deepest = std::max(deepest, ++depth);
    }
    start = text.find('<', start + end);
  }
  return deepest;
}

}  // namespace

void check_nesting(std::string_view extension, std::string_view text) {
  const bool has_braces = extension == ".bvh" ||
                          (extension == ".fbx" && !text.starts_with("Kaydara FBX Binary")) ||
                          (text.starts_with("xof ") && text.substr(0, 12).ends_with("txt "));
  if ((has_braces && depth_of_braces(text) > deepest_nesting) ||
      (extension == ".dae" && depth_of_elements(text) > deepest_nesting)) {
    throw BadFile("the file nests deeper than " + std::to_string(deepest_nesting) + " levels");
  }
}

}  // namespace flounce
