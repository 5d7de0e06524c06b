#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flounce/diagnostics.hpp"

namespace flounce {

/// A JSON value as a file has it: with its line, its keys in order and its numbers as written.
struct Json {
  enum class Type : std::uint8_t { null, boolean, number, string, array, object };

  Type type = Type::null;
  int line = 0;             ///< From 1; of its key, if it has one.
  std::string key;          ///< In the object that holds it.
  std::string text;         ///< A string's contents, or the spelling of a number or boolean.
  std::vector<Json> items;  ///< Of an array or an object, whose keys may repeat.

  [[nodiscard]] static Json boolean(bool value);
  [[nodiscard]] static Json number(double value);
  [[nodiscard]] static Json string(std::string value);
  [[nodiscard]] static Json array(std::vector<Json> items = {});
  [[nodiscard]] static Json object();

  /// Appends a member to an object.
  Json& add(std::string name, Json value);

  /// An object's first member of that key, or null.
  [[nodiscard]] const Json* find(std::string_view name) const;

  [[nodiscard]] double as_number() const;
};

/// Turns a file's bytes into UTF-8 with LF line ends, from UTF-8 or UTF-16, with or without a mark.
[[nodiscard]] Result<std::string> decode_text(std::string_view bytes);

/// Blanks out comments and trailing commas, keeping every line. True if there was a comment.
bool blank_comments(std::string& text);

/// One level of the way down to a value.
struct JsonStep {
  bool in_list = false;
  std::size_t index = 0;  ///< Among the items of the list or object.
  std::string_view key;   ///< In an object. It lies within the text, and is spelled as there.
};

/// A member of an object that is a list of more than 65,535 items.
struct LongJsonList {
  std::vector<JsonStep> steps;  ///< From the outermost value. The last has the list's key.
  std::size_t items = 0;
};

struct JsonExtent {
  std::size_t depth = 0;   ///< Of lists and objects.
  std::size_t values = 1;  ///< Lists and objects count too.
  std::size_t end = 0;     ///< Where in the text the count stopped.
  std::vector<LongJsonList> long_lists;
};

/// A quick count, so that a limit is known to be passed before any tree is built. It stops once it
/// is past `most_values` or the limit of depth.
[[nodiscard]] JsonExtent measure_json(std::string_view text, std::size_t most_values = SIZE_MAX);

/// The line, from 1, of the letter at `offset`.
[[nodiscard]] int line_at(std::string_view text, std::size_t offset);

/// Parses strict JSON that will sit `outer_depth` levels down in a file. An error has its line.
[[nodiscard]] Result<Json> parse_json(std::string_view text, std::size_t outer_depth = 0);

/// Lays a value out for people, with whatever fits on one line. There is no final newline.
[[nodiscard]] std::string format_json(const Json& value);

/// The text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string quote_json(std::string_view text);

/// The fewest digits that read back as the same number, with an exponent only at extremes.
[[nodiscard]] std::string shortest_text(double number);

}  // namespace flounce
