#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flounce/diagnostics.hpp"
#include "flounce/limits.hpp"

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

/// What stops a parse as soon as it is passed, so that no file can take all memory.
struct JsonLimits {
  static constexpr std::size_t short_list = 65'535;

  std::size_t bytes = limits::json_bytes;
  std::size_t values = limits::json_values;  ///< Lists and objects count too.
  std::size_t outer_depth = 0;               ///< How many levels down the value will sit in a file.
  /// The most items of the list that these keys lead to. It is asked only of a list that outgrows
  /// `short_list`, so that a shorter one does not hide the file's other mistakes.
  std::function<std::size_t(std::span<const std::string_view> keys)> list_items;
  bool non_finite_as_null = false;  ///< Takes NaN and Infinity, as a null that keeps its spelling.
};

/// The error for text with nothing but blanks and comments.
inline constexpr const char* empty_json_message = "the file is empty";

[[nodiscard]] std::string json_too_large_message();

/// Parses strict JSON that will sit `outer_depth` levels down in a file. An error has its line.
[[nodiscard]] Result<Json> parse_json(std::string_view text, std::size_t outer_depth = 0);

/// Parses JSON as people save it: any Unicode encoding, comments and trailing commas.
[[nodiscard]] Result<Json> parse_loose_json(std::string_view bytes, const JsonLimits& limits = {},
                                            bool* had_comments = nullptr);

/// Lays a value out for people, with whatever fits on one line. There is no final newline.
[[nodiscard]] std::string format_json(const Json& value);

/// The text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string quote_json(std::string_view text);

/// The fewest digits that read back as the same number, with an exponent only at extremes.
[[nodiscard]] std::string shortest_text(double number);

}  // namespace flounce
