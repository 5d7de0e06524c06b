#include "stage/trace_lines.hpp"

#include <cerrno>

#include "flounce/limits.hpp"

namespace flounce {

TraceLines::TraceLines(const std::filesystem::path& file) : stream_(file, std::ios::binary) {
  stream_.peek();  // A folder opens, and fails only when it is read.
  if (stream_.fail()) {
    open_error_ = {errno, std::generic_category()};
  }
}

bool TraceLines::refill(Diagnostics& diagnostics) {
  std::string bytes;
  for (char byte = 0; stream_.get(byte);) {
    bytes += byte;
    // In UTF-16 the byte of a newline may be half of another letter, so that is read whole.
    utf16_ = utf16_ || byte == 0;
    if (byte == '\n' && !utf16_ && stream_.peek() != 0) {
      break;
    }
    if (bytes.size() > limits::json_bytes) {
      diagnostics.error("", std::string(utf16_ ? "a trace that is not UTF-8" : "a line") +
                                " is limited to " + std::to_string(limits::json_bytes >> 20U) +
                                " MB");
      return false;
    }
  }
  Result<std::string> text = decode_text(bytes);
  diagnostics.append(text.diagnostics);
  if (!text || bytes.empty()) {
    return false;
  }
  pending_ = std::istringstream(std::move(*text));
  return true;
}

Result<Json> TraceLines::next() {
  Result<Json> nothing;
  if (open_error_) {
    nothing.diagnostics.error("", "cannot be read: " + open_error_.message());
    return nothing;
  }
  for (std::string line;;) {
    if (std::getline(pending_, line)) {
      ++line_number_;
      blank_comments(line);
      if (line.find_first_not_of(" \t") != std::string::npos) {
        return parse_json(line);
      }
    } else if (!refill(nothing.diagnostics)) {
      ++line_number_;
      return nothing;
    }
  }
}

}  // namespace flounce
