#include <algorithm>
#include <utility>

#include "rig/json.hpp"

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

}  // namespace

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
  const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, zero), '\n');
  failed.diagnostics.add({.line = static_cast<int>(line),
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

JsonExtent measure_json(std::string_view text, std::size_t most_commas) {
  constexpr std::size_t long_list = 65'535;
  JsonExtent extent;
  std::size_t depth = 0;
  LongJsonList member;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == ',') {
      if (++extent.commas == most_commas) {
        return extent;
      }
      member.items += depth == 2 ? 1 : 0;
    } else if (letter == '[' || letter == '{') {
      extent.depth = std::max(extent.depth, ++depth);
    } else if ((letter == ']' || letter == '}') && depth > 0) {
      if (--depth == 1 && letter == ']' && member.items > long_list) {
        extent.long_lists.push_back(std::exchange(member, {}));
      }
    } else if (letter == '"') {
      const std::size_t start = std::exchange(at, string_end(text, at)) + 1;
      if (depth == 1) {
        member = {text.substr(start, at - start), start, 1};
      }
    }
  }
  if (depth > 1 && member.items > long_list) {  // The text is cut short.
    extent.long_lists.push_back(member);
  }
  return extent;
}

}  // namespace flounce
