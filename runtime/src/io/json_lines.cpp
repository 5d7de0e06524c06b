#include "io/json_lines.hpp"

#include <rapidjson/istreamwrapper.h>

#include <cerrno>
#include <fstream>

#include "io/text_stream.hpp"

namespace flounce {

struct JsonLines::File {
  explicit File(const std::filesystem::path& path) : stream(path, std::ios::binary) {}

  std::error_code open_fault() {
    stream.peek();  // A folder opens, and fails only when it is read.
    return {stream.fail() ? errno : 0, std::generic_category()};
  }

  std::ifstream stream;
  std::error_code error = open_fault();
  rapidjson::IStreamWrapper bytes{stream};
  TextStream<rapidjson::IStreamWrapper> text{bytes};
};

JsonLines::JsonLines(const std::filesystem::path& file) : file_(std::make_unique<File>(file)) {}
JsonLines::~JsonLines() = default;

Result<Json> JsonLines::next() {
  Result<Json> nothing;
  if (file_->error) {
    nothing.diagnostics.error("", "cannot be read: " + file_->error.message());
    return nothing;
  }
  for (std::string line;; line.clear()) {
    ++line_number_;
    if (!file_->text.append_line(line, limits::json_bytes)) {
      nothing.diagnostics.error("", not_text_message);
      return nothing;
    }
    if (line.empty()) {
      return nothing;
    }
    Result<Json> json = parse_loose_json(line);
    if (json) {
      return json;
    }
    if (Diagnostic& fault = *json.diagnostics.begin(); fault.message != empty_json_message) {
      fault.message +=
          fault.message.ends_with("cut short") ? "; each line holds a whole value" : "";
      return json;
    }
  }
}

}  // namespace flounce
