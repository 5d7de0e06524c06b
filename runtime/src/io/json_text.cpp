#include <algorithm>
#include <utility>

#include "flounce/limits.hpp"
#include "io/json.hpp"

namespace flounce {
namespace {

void append_utf8(char32_t code, std::string& text) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const unsigned trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
  for (unsigned left = trailing; left-- > 0;) {
    text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
  }
}

/// Appends as much as is well formed, and says whether that was all.
bool append_utf16(std::string_view bytes, bool big_endian, std::string& text) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first * 256U + second : second * 256U + first;
  };
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xD800 && code < 0xE000) {
      at += 2;
      if (code >= 0xDC00 || at + 1 >= bytes.size() || (unit(at) & 0xFC00U) != 0xDC00) {
        return false;
      }
      code = 0x10000 + ((code - 0xD800) << 10U) + (unit(at) - 0xDC00);
    }
    append_utf8(code, text);
  }
  return bytes.size() % 2 == 0;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') {
      text[kept++] = text[at] == '\r' ? '\n' : text[at];
    }
  }
  text.resize(kept);
}

/// The place of the quote that closes the string opened at `start`, or the text's end.
std::size_t string_end(std::string_view text, std::size_t start) {
  std::size_t at = start + 1;
  while (at < text.size() && text[at] != '"') {
    at += text[at] == '\\' ? 2 : 1;
  }
  return at;
}

/// The place just past the comment at `start`, or `start` if no whole comment begins there.
std::size_t comment_end(std::string_view text, std::size_t start) {
  if (text.substr(start, 2) == "//") {
    return std::min(text.find('\n', start), text.size());
  }
  const std::size_t close =
      text.substr(start, 2) == "/*" ? text.find("*/", start + 2) : std::string_view::npos;
  return close != std::string_view::npos ? close + 2 : start;
}

/// Whether the list or object that opens at `start` holds anything.
bool has_items(std::string_view text, std::size_t start) {
  const std::size_t next = text.find_first_not_of(" \n\t\r", start + 1);
  return next != std::string_view::npos && text[next] != ']' && text[next] != '}';
}

/// Leaves the innermost list or object, and keeps it in `long_lists` if it is one.
void step_out(std::vector<JsonStep>& steps, std::vector<LongJsonList>& long_lists) {
  constexpr std::size_t longest_short_list = 65'535;
  const JsonStep last = steps.back();
  steps.pop_back();
  if (last.in_list && last.index >= longest_short_list && !steps.empty() &&
      !steps.back().key.empty()) {
    long_lists.push_back({steps, last.index + 1});
  }
}

}  // namespace

int line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

Result<std::string> decode_text(std::string_view bytes) {
  // With no mark, UTF-16 shows by a zero byte in its first letter, which in JSON is ASCII.
  const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0');
  const bool little_endian = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == 0);
  std::string text;
  bool whole = true;
  if (big_endian || little_endian) {
    whole = append_utf16(bytes, big_endian, text);
  } else {
    text = bytes;
  }
  if (constexpr std::string_view mark = "\xEF\xBB\xBF"; text.starts_with(mark)) {
    text.erase(0, mark.size());
  }
  unify_line_ends(text);

  const std::size_t zero = text.find('\0');
  if (whole && zero == std::string::npos) {
    return {std::move(text)};
  }
  Result<std::string> failed;
  failed.diagnostics.add({.line = line_at(text, zero),
                          .message = "this is not text in UTF-8 or UTF-16; save it as UTF-8"});
  return failed;
}

bool blank_comments(std::string& text) {
  bool had_comments = false;
  std::size_t open_comma = std::string::npos;  // Follows a value, and nothing follows it yet.
  char previous = ',';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == ' ' || letter == '\n' || letter == '\t') {
      continue;
    }
    if (letter == '/') {
      const std::size_t end = comment_end(text, at);
      if (end == at) {
        break;  // The parser reports it.
      }
      std::replace_if(&text[at], &text[end], [](char each) { return each != '\n'; }, ' ');
      had_comments = true;
      at = end - 1;
      continue;
    }
    if ((letter == ']' || letter == '}') && open_comma != std::string::npos) {
      text[open_comma] = ' ';
    }
    const bool after_value = previous != ',' && previous != '[' && previous != '{';
    open_comma = letter == ',' && after_value ? at : std::string::npos;
    previous = letter;
    if (letter == '"') {
      at = string_end(text, at);
    }
  }
  return had_comments;
}

JsonExtent measure_json(std::string_view text, std::size_t most_values) {
  JsonExtent extent;
  std::vector<JsonStep> steps;
  std::size_t at = 0;
  for (; at < text.size() && extent.values <= most_values && extent.depth <= limits::json_depth;
       ++at) {
    const char letter = text[at];
    if (letter == '[' || letter == '{') {
      steps.push_back({.in_list = letter == '['});
      extent.depth = std::max(extent.depth, steps.size());
      extent.values += has_items(text, at) ? 1 : 0;
    } else if (letter == '"') {
      const std::size_t start = std::exchange(at, string_end(text, at)) + 1;
      if (!steps.empty() && !steps.back().in_list) {  // The last text before a list is its key.
        steps.back().key = text.substr(start, at - start);
      }
    } else if (letter == ',' && !steps.empty()) {
      ++steps.back().index;
      ++extent.values;
    } else if ((letter == ']' || letter == '}') && !steps.empty()) {
      step_out(steps, extent.long_lists);
    }
  }
  extent.end = at;
  while (at >= text.size() && !steps.empty()) {  // The text is cut short.
    step_out(steps, extent.long_lists);
  }
  return extent;
}

}  // namespace flounce
