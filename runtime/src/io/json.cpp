#include "io/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace flounce {
namespace {

constexpr std::size_t line_width = 100;

bool is_container(const Json& value) {
  return value.type == Json::Type::array || value.type == Json::Type::object;
}

std::string label(const Json& parent, const Json& item) {
  return parent.type == Json::Type::object ? quote_json(item.key) + ": " : "";
}

std::string scalar_text(const Json& value) {
  if (value.type == Json::Type::null) {
    return "null";
  }
  return value.type == Json::Type::string ? quote_json(value.text) : value.text;
}

/// Appends the value on one line, and stops with false once the text is longer than `limit`.
bool append_flat(const Json& value, std::size_t limit, std::string& text) {
  if (!is_container(value)) {
    text += scalar_text(value);
    return text.size() <= limit;
  }
  const bool is_array = value.type == Json::Type::array;
  text += is_array ? '[' : '{';
  for (const Json& item : value.items) {
    text += (&item == value.items.data() ? "" : ", ") + label(value, item);
    if (!append_flat(item, limit, text)) {
      return false;
    }
  }
  text += is_array ? ']' : '}';
  return text.size() <= limit;
}

void append_value(const Json& value, std::size_t indent, std::string& text) {
  const std::size_t start = text.size();
  const std::size_t line_start = text.rfind('\n') + 1;
  // A whole file, and a list of objects, read better with an item to a line.
  const bool spread = indent == 0 || (value.type == Json::Type::array && value.items.size() > 1 &&
                                      value.items[0].type == Json::Type::object);
  if (value.items.empty()) {
    append_flat(value, std::string::npos, text);
    return;
  }
  if (!spread && append_flat(value, line_start + line_width - 1, text)) {
    return;
  }
  text.resize(start);
  const bool is_array = value.type == Json::Type::array;
  text += is_array ? '[' : '{';
  for (const Json& item : value.items) {
    text += &item == value.items.data() ? "\n" : ",\n";
    text.append(indent + 2, ' ').append(label(value, item));
    append_value(item, indent + 2, text);
  }
  text.append("\n").append(indent, ' ') += is_array ? ']' : '}';
}

}  // namespace

Json Json::boolean(bool value) { return {.type = Type::boolean, .text = value ? "true" : "false"}; }

Json Json::number(double value) {
  return std::isfinite(value) ? Json{.type = Type::number, .text = shortest_text(value)} : Json{};
}

Json Json::string(std::string value) { return {.type = Type::string, .text = std::move(value)}; }

Json Json::array(std::vector<Json> items) {
  return {.type = Type::array, .items = std::move(items)};
}

Json Json::object() { return {.type = Type::object}; }

Json& Json::add(std::string name, Json value) {
  value.key = std::move(name);
  items.push_back(std::move(value));
  return *this;
}

const Json* Json::find(std::string_view name) const {
  const auto member = std::ranges::find(items, name, &Json::key);
  return type == Type::object && member != items.end() ? &*member : nullptr;
}

double Json::as_number() const { return parse_number(text).value_or(0.0); }

std::string format_json(const Json& value) {
  std::string text;
  append_value(value, 0, text);
  return text;
}

std::string quote_json(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string shortest_text(double number) {
  const double size = std::abs(number);
  const bool plain = size == 0.0 || (size >= 1e-6 && size < 1e9);
  std::string text = fmt::format("{}", number);
  // fmt changes notation at other sizes. std::to_chars would add 100 kB of tables to a web page.
  const auto is_right = [&] {
    return (text.find('e') == std::string::npos) == plain && parse_number(text) == number;
  };
  for (int digits = 0; std::isfinite(number) && !is_right(); ++digits) {
    text = plain ? fmt::format("{:.{}f}", number, digits) : fmt::format("{:.{}e}", number, digits);
  }
  return text;
}

}  // namespace flounce
