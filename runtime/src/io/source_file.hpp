#pragma once

#include <filesystem>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "flounce/diagnostics.hpp"

namespace flounce {

/// Why a file cannot be used. Readers throw it, and `reading` turns it into a diagnostic.
class BadFile : public std::runtime_error {
 public:
  explicit BadFile(const std::string& cause, int line = 0) : runtime_error(cause), line_(line) {}
  [[nodiscard]] int line() const { return line_; }

 private:
  int line_;
};

/// Names the file in every diagnostic.
[[nodiscard]] inline Diagnostics in_file(Diagnostics diagnostics, const std::string& file_name) {
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.file = file_name;
  }
  return diagnostics;
}

/// Runs `read(diagnostics)`, catches what it throws, and names the file in every diagnostic.
template <typename Value, typename Read>
Result<Value> reading(const std::filesystem::path& file, const Read& read) {
  Result<Value> result;
  try {
    result.value = read(result.diagnostics);
  } catch (const BadFile& fault) {
    result.diagnostics.add({.line = fault.line(), .message = fault.what()});
  } catch (const std::bad_alloc&) {
    result.diagnostics.error("", "the file needs more memory than there is");
  } catch (const std::system_error& fault) {
    result.diagnostics.error("", std::string("the file cannot be read: ") + fault.what());
  } catch (const std::exception& fault) {
    result.diagnostics.error("", std::string("the file is damaged: ") + fault.what());
  }
  result.diagnostics = in_file(std::move(result.diagnostics), to_utf8(file));
  return result;
}

/// The whole of a file. Throws BadFile if it is missing, unreadable or empty.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& file);

/// A text file's bytes as UTF-8, with LF line ends and no byte-order mark. Throws BadFile.
[[nodiscard]] std::string decode_text(std::string_view bytes);

/// Where a file that `owner` names would be. Backslashes separate folders.
[[nodiscard]] std::filesystem::path beside(const std::filesystem::path& owner,
                                           std::string_view name);

/// Where an image that a model names is, in any letter case. Files often keep a path from the
/// artist's machine, with the image now beside the model. It need not exist.
[[nodiscard]] std::filesystem::path find_image(const std::filesystem::path& model,
                                               const std::string& name);

[[nodiscard]] std::string lower_case_name(const std::filesystem::path& file);

/// Such as ".glb", however the file spells it.
[[nodiscard]] std::string lower_case_extension(const std::filesystem::path& file);

[[nodiscard]] std::string decode_base64(std::string_view text);

/// Undoes the %20 escapes of a URI.
[[nodiscard]] std::string decode_uri(std::string_view uri);

}  // namespace flounce
