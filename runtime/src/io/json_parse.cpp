#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "flounce/limits.hpp"
#include "io/json.hpp"

namespace flounce {
namespace {

/// Tells how far the parser has read, which its events do not.
struct WatchedIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  const char** read_up_to;

  reference operator*() const { return *at; }
  bool operator==(const WatchedIterator& other) const { return at == other.at; }
  WatchedIterator& operator++() {
    *read_up_to = ++at;
    return *this;
  }
};

/// The parser's message without its code, its place or the text that it last read.
std::string plain_cause(std::string_view message) {
  if (message.find("UTF-8") != std::string_view::npos) {
    return "this text is not UTF-8; save the file as UTF-8";
  }
  if (message.find("after backslash") != std::string_view::npos ||
      message.find("4 hex digits") != std::string_view::npos) {
    return R"(a lone backslash in text; between folders write / or \\)";
  }
  if (message.find("U+000A") != std::string_view::npos &&
      message.find("must be escaped") != std::string_view::npos) {
    return "the line ends inside text; a closing quote is missing";
  }
  const std::size_t dash = message.find(" - ");
  message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
  constexpr std::size_t longest = 200;
  std::string cause(message.substr(0, std::min(message.find("; last read"), longest)));
  if (cause == "invalid literal") {
    cause = "expected a number, true, false, or text in straight double quotes";
  }
  return cause;
}

/// Builds a Json from the parser's events.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, std::size_t outer_depth)
      : text_(text),
        read_up_to_(text.data()),
        counted_up_to_(text.data()),
        outer_depth_(outer_depth) {}

  Result<Json> build() {
    const WatchedIterator begin{read_up_to_, &read_up_to_};
    const WatchedIterator end{text_.data() + text_.size(), &read_up_to_};
    if (!nlohmann::json::sax_parse(begin, end, this)) {
      return {std::nullopt, std::move(diagnostics_)};
    }
    return {std::move(root_)};
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add(Json::boolean(value)); }
  bool number_integer(std::int64_t) { return add_number(); }
  bool number_unsigned(std::uint64_t) { return add_number(); }
  bool number_float(double, const std::string&) { return add_number(); }
  bool string(std::string& value) { return add(Json::string(std::move(value))); }
  static bool binary(nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return open(Json::object()); }
  bool start_array(std::size_t) { return open(Json::array()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    key_ = std::move(name);
    key_line_ = line();
    return true;
  }

  bool parse_error(std::size_t, const std::string&, const std::exception& error) {
    const bool blank = text_.find_first_not_of(" \t\n") == std::string_view::npos;
    return fail(blank ? "the file is empty" : "bad JSON: " + plain_cause(error.what()));
  }

 private:
  /// The line of the last letter read. A newline belongs to the line that it ends.
  int line() {
    const char* last = read_up_to_ > counted_up_to_ ? read_up_to_ - 1 : counted_up_to_;
    line_ += static_cast<int>(std::count(counted_up_to_, last, '\n'));
    counted_up_to_ = last;
    return line_;
  }

  [[nodiscard]] std::string open_path() const {
    std::string path;
    for (std::size_t level = 1; level < open_.size(); ++level) {
      const Json& parent = *open_[level - 1];
      path += parent.type == Json::Type::array ? indexed("", parent.items.size() - 1)
                                               : (level > 1 ? "." : "") + open_[level]->key;
    }
    return path;
  }

  bool fail(std::string message) {
    constexpr std::size_t deepest_shown = 8;
    open_.resize(std::min(open_.size(), deepest_shown));
    diagnostics_.add({.line = line(), .path = open_path(), .message = std::move(message)});
    return false;
  }

  bool add(Json value) {
    value.line = line();
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back()->type == Json::Type::object) {
      value.line = key_line_;
      open_.back()->add(std::move(key_), std::move(value));
    } else {
      open_.back()->items.push_back(std::move(value));
    }
    return true;
  }

  /// Takes the spelling from the text. The parser may have read one letter past it.
  bool add_number() {
    const std::string_view read = text_.substr(0, read_up_to_ - text_.data());
    const std::size_t end = read.find_last_of("0123456789") + 1;
    const std::size_t begin = read.find_last_not_of("0123456789+-.eE", end - 1) + 1;
    return add({.type = Json::Type::number, .text = std::string(read.substr(begin, end - begin))});
  }

  bool open(Json container) {
    if (outer_depth_ + open_.size() >= limits::json_depth) {
      return fail("JSON nested deeper than the limit of " + std::to_string(limits::json_depth) +
                  " levels");
    }
    add(std::move(container));
    open_.push_back(open_.empty() ? &root_ : &open_.back()->items.back());
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  const char* read_up_to_;
  const char* counted_up_to_;
  std::size_t outer_depth_;
  int line_ = 1;
  int key_line_ = 0;
  std::string key_;
  Json root_;
  std::vector<Json*> open_;  ///< The containers being filled, outermost first.
  Diagnostics diagnostics_;
};

}  // namespace

Result<Json> parse_json(std::string_view text, std::size_t outer_depth) {
  if (const JsonExtent extent = measure_json(text, limits::json_values);
      extent.values > limits::json_values) {
    Result<Json> refused;
    refused.diagnostics.add(
        {.line = line_at(text, extent.end),
         .message = "more than " + std::to_string(limits::json_values) + " values of JSON"});
    return refused;
  }
  return TreeBuilder(text, outer_depth).build();
}

std::string quote_json(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace flounce
