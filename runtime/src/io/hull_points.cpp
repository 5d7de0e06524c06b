// A hull needs only OBJ's `v` lines, with or without faces, and a mistake should name its line.
#include <algorithm>
#include <cmath>

#include "flounce/hull_file.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

/// Removes the next word from the line and gives it.
std::string_view take_word(std::string_view& line) {
  constexpr std::string_view blanks = " \t";
  line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(blanks));
  line.remove_prefix(word.size());
  return word;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line.substr(0, line.find('#'));
}

float read_coordinate(std::string_view word, int line) {
  if (word.empty()) {
    throw BadFile("a vertex needs three numbers", line);
  }
  std::string digits(word.substr(word.starts_with('+') ? 1 : 0));
  std::ranges::replace(digits, ',', '.');  // Some exporters follow the system's locale.
  const auto number = static_cast<float>(parse_number(digits).value_or(NAN));
  if (!std::isfinite(number)) {
    throw BadFile(in_quotes(valid_utf8(word.substr(0, 40))) + " is not a finite number", line);
  }
  return number;
}

}  // namespace

Result<std::vector<glm::vec3>> load_hull_points(const std::filesystem::path& file) {
  return reading<std::vector<glm::vec3>>(file, [&](Diagnostics& /*diagnostics*/) {
    const std::string text = decode_text(read_bytes(file));
    std::vector<glm::vec3> points;
    std::string_view rest = text;
    for (int number = 1; !rest.empty(); ++number) {
      std::string_view line = take_line(rest);
      if (take_word(line) == "v") {
        glm::vec3& point = points.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
          point[axis] = read_coordinate(take_word(line), number);
        }
      }
    }
    if (points.empty()) {
      throw BadFile("the file holds no OBJ vertices, which are lines such as \"v 0 1 0\"");
    }
    return points;
  });
}

}  // namespace flounce
