// Decodes, parses and counts JSON in one pass, through RapidJSON's SAX reader.
#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/json.hpp"
#include "io/text_stream.hpp"

namespace flounce {
namespace {

constexpr const char* not_utf8_cause = "this text is not UTF-8; save the file as UTF-8";
constexpr const char* overflow_cause = "a number overflows";

// RapidJSON names a stream's and a handler's functions, and binds them statically.
// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

/// Notes what the reader's events do not tell.
class JsonStream : public TextStream<rapidjson::MemoryStream> {
 public:
  using TextStream::TextStream;

  Ch Take() {
    const Ch unit = TextStream::Take();
    token_line = unit > ' ' ? line() : token_line;
    had_comments = had_comments || (unit == '/' && !in_string);
    in_string = in_string || unit == '"';
    return unit;
  }

  int token_line = 1;  ///< Of the last letter taken that is not blank.
  bool had_comments = false;
  bool in_string = false;  ///< A quote has been taken since the last string ended.
};

/// Why the reader stopped, with `next` as the letter that it had yet to take.
std::string cause_of(rapidjson::ParseErrorCode code, unsigned next) {
  if (code == rapidjson::kParseErrorStringInvalidEncoding) {
    return not_utf8_cause;
  }
  if (code == rapidjson::kParseErrorNumberTooBig) {
    return overflow_cause;
  }
  if (next == 0) {
    return "it is cut short";
  }
  if (code == rapidjson::kParseErrorValueInvalid) {
    return "expected a number, true, false, or text in straight double quotes";
  }
  if (code == rapidjson::kParseErrorStringEscapeInvalid && next < ' ') {
    return next == '\n' ? "the line ends inside text; a closing quote is missing"
                        : R"(a control character in text; for a tab write \t)";
  }
  if (code == rapidjson::kParseErrorStringEscapeInvalid ||
      code == rapidjson::kParseErrorStringUnicodeEscapeInvalidHex) {
    return R"(a lone backslash in text; between folders write / or \\)";
  }
  const std::string_view sentence = rapidjson::GetParseError_En(code);
  return lower_case(sentence.substr(0, sentence.size() - 1));
}

/// Builds a Json from the reader's events, and stops at the first limit that is passed.
class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
 public:
  TreeBuilder(std::string_view bytes, const JsonLimits& limits)
      : bytes_(bytes.data(), bytes.size()), stream_(bytes_), limits_(limits) {}

  template <unsigned flags>
  Result<Json> build() {
    rapidjson::GenericReader<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>> reader;
    const rapidjson::ParseErrorCode code =
        reader.Parse < flags | rapidjson::kParseNumbersAsStringsFlag > (stream_, *this).Code();
    if (diagnostics_.empty()) {
      explain(code);
    }
    if (!diagnostics_.empty()) {
      return {std::nullopt, std::move(diagnostics_)};
    }
    return {std::move(root_)};
  }

  [[nodiscard]] bool had_comments() const { return stream_.had_comments; }

  bool Null() { return add({}); }
  bool Bool(bool value) { return add(Json::boolean(value)); }
  bool StartObject() { return open(Json::object()); }
  bool StartArray() { return open(Json::array()); }
  bool EndObject(unsigned /*count*/) { return close(); }
  bool EndArray(unsigned /*count*/) { return close(); }

  bool RawNumber(const char* text, unsigned size, bool /*copy*/) {
    Json number{.type = Json::Type::number, .text = {text, size}};
    if (number.text.find_first_of("IN") != std::string::npos) {
      number.type = Json::Type::null;
    } else if (!std::isfinite(number.as_number())) {
      return refuse(overflow_cause);
    }
    return add(std::move(number));
  }

  bool String(const char* text, unsigned size, bool /*copy*/) {
    return end_string({text, size}) && add(Json::string({text, size}));
  }

  bool Key(const char* text, unsigned size, bool /*copy*/) {
    key_.assign(text, size);
    key_line_ = stream_.token_line;
    return end_string(key_);
  }

 private:
  struct Level {
    Json* container = nullptr;
    std::size_t most_items = SIZE_MAX;
  };

  void explain(rapidjson::ParseErrorCode code) {
    const unsigned next = stream_.Peek();
    const bool at_end = next == 0 && code != rapidjson::kParseErrorStringInvalidEncoding;
    if (at_end && !stream_.has_ended()) {
      fail(stream_.line(), not_text_message);
    } else if (code == rapidjson::kParseErrorDocumentEmpty) {
      fail(1, empty_json_message);
    } else if (code != rapidjson::kParseErrorNone) {
      const bool is_ahead = !at_end && code != rapidjson::kParseErrorStringInvalidEncoding;
      fail(is_ahead ? stream_.line() : stream_.token_line, "bad JSON: " + cause_of(code, next));
    }
  }

  [[nodiscard]] std::string open_path() const {
    constexpr std::size_t deepest_shown = 8;
    std::string path;
    for (std::size_t level = 1; level < std::min(open_.size(), deepest_shown); ++level) {
      const Json& parent = *open_[level - 1].container;
      path += parent.type == Json::Type::array
                  ? indexed("", parent.items.size() - 1)
                  : (level > 1 ? "." : "") + open_[level].container->key;
    }
    return path;
  }

  bool fail(int line, std::string message) {
    diagnostics_.add({.line = line, .path = open_path(), .message = std::move(message)});
    return false;
  }

  bool refuse(const std::string& cause) { return fail(stream_.token_line, "bad JSON: " + cause); }

  /// The reader lets an escaped half of a surrogate pair through.
  bool end_string(std::string_view text) {
    stream_.in_string = false;
    return utf8::is_valid(text.begin(), text.end()) || refuse(not_utf8_cause);
  }

  bool has_room(Level& level) {
    const Json& list = *level.container;
    if (list.items.size() == JsonLimits::short_list && !list.key.empty() && limits_.list_items) {
      std::vector<std::string_view> keys;
      for (std::size_t inner = 1; inner < open_.size(); ++inner) {
        if (open_[inner - 1].container->type == Json::Type::object) {
          keys.push_back(open_[inner].container->key);
        }
      }
      level.most_items = limits_.list_items(keys);
    }
    return list.items.size() < level.most_items ||
           fail(list.line, fmt::format("too many items; the limit is {}", level.most_items));
  }

  bool add(Json value) {
    value.line = stream_.token_line;
    if (++values_ > limits_.values) {
      open_.clear();  // No one place is at fault.
      return fail(value.line, fmt::format("more than {} values of JSON", limits_.values));
    }
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().container->type == Json::Type::object) {
      value.line = key_line_;
      open_.back().container->add(std::move(key_), std::move(value));
    } else if (has_room(open_.back())) {
      open_.back().container->items.push_back(std::move(value));
    }
    return diagnostics_.empty();
  }

  bool open(Json container) {
    if (limits_.outer_depth + open_.size() >= limits::json_depth) {
      return fail(stream_.token_line, fmt::format("JSON nested deeper than the limit of {} levels",
                                                  limits::json_depth));
    }
    if (!add(std::move(container))) {
      return false;
    }
    open_.push_back({open_.empty() ? &root_ : &open_.back().container->items.back()});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  rapidjson::MemoryStream bytes_;
  JsonStream stream_;
  const JsonLimits& limits_;
  std::size_t values_ = 0;
  int key_line_ = 0;
  std::string key_;
  Json root_;
  std::vector<Level> open_;  ///< The containers being filled, outermost first.
  Diagnostics diagnostics_;
};

// NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

}  // namespace

Result<Json> parse_json(std::string_view text, std::size_t outer_depth) {
  const JsonLimits limits{.outer_depth = outer_depth};
  return TreeBuilder(text, limits).build<rapidjson::kParseNoFlags>();
}

Result<Json> parse_loose_json(std::string_view bytes, const JsonLimits& limits,
                              bool* had_comments) {
  if (bytes.size() > limits.bytes) {
    Result<Json> refused;
    refused.diagnostics.error("", json_too_large_message());
    return refused;
  }
  TreeBuilder builder(bytes, limits);
  constexpr unsigned loose = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
  Result<Json> json = limits.non_finite_as_null
                          ? builder.build<loose | rapidjson::kParseNanAndInfFlag>()
                          : builder.build<loose>();
  if (had_comments != nullptr) {
    *had_comments = builder.had_comments();
  }
  return json;
}

std::string json_too_large_message() {
  return fmt::format("larger than the limit of {} MB of JSON", limits::json_bytes >> 20U);
}

}  // namespace flounce
