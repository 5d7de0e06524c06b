#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

#include "base/text.hpp"
#include "flounce/files.hpp"
#include "io/glb_json.hpp"
#include "io/source_file.hpp"
#include "platform/files.hpp"

namespace flounce {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

}  // namespace

bool holds_data(const fs::path& file) {
  std::error_code absent;
  return fs::is_regular_file(file, absent) && !fs::is_empty(file, absent);
}

bool is_named_vrm(const fs::path& file) {
  std::error_code absent;
  return lower_case_name(file).ends_with(".vrm") ||
         lower_case_name(fs::canonical(file, absent)).ends_with(".vrm");
}

struct OutputFile::Impl {
  std::string name;  ///< As the caller gave it.
  fs::path target;   ///< With links followed, so that they stay links.
  fs::path draft;    ///< Empty when the target is written directly.
  std::FILE* stream = nullptr;
  std::error_code error;
  bool must_be_vrm = false;

  Impl() = default;
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;

  ~Impl() {
    if (stream != nullptr) {
      std::fclose(stream);
    }
    if (!draft.empty()) {
      fs::remove(draft, error);
    }
  }

  void check(bool succeeded) {
    if (!succeeded && !error) {
      error = last_error();
    }
  }

  void open_draft(const fs::path& file, const fs::file_status& status) {
    target = fs::exists(status) ? fs::canonical(file, error) : file;
    must_be_vrm = is_named_vrm(file);
    // Replacing a file needs no leave to write it, so ask: a read-only one must stay.
    check(!fs::exists(status) || std::ofstream(target, std::ios::app).is_open());
    if (error) {
      return;
    }
    const fs::path fresh =
        target.parent_path() / fmt::format(".flounce-{}.tmp", std::random_device()());
    stream = platform::open_to_write(fresh, platform::Opening::create_new);
    check(stream != nullptr);
    draft = stream != nullptr ? fresh : fs::path();
    if (stream != nullptr && fs::exists(status)) {
      std::error_code unsupported;  // Some file systems keep no permissions.
      fs::permissions(draft, status.permissions(), unsupported);
    }
  }

  [[nodiscard]] Diagnostics diagnostics() const {
    Diagnostics list;
    if (error) {
      list.add({.file = name, .message = "cannot be written: " + error.message()});
    }
    return list;
  }
};

Result<OutputFile> OutputFile::open(const fs::path& file) {
  auto impl = std::make_unique<Impl>();
  impl->name = to_utf8(file);
  std::error_code missing;
  const fs::file_status status = fs::status(file, missing);
  if (fs::is_directory(status)) {
    impl->error = std::make_error_code(std::errc::is_a_directory);
  } else if (platform::is_pipe_or_device(file)) {
    impl->stream = platform::open_to_write(file, platform::Opening::overwrite);
    impl->check(impl->stream != nullptr);
  } else {
    impl->open_draft(file, status);
  }
  if (impl->error) {
    return {std::nullopt, impl->diagnostics()};
  }
  return {OutputFile(std::move(impl))};
}

OutputFile::OutputFile(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

bool OutputFile::write(std::string_view bytes) {
  Impl& file = *impl_;
  file.check(file.stream != nullptr &&
             (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.stream) == 1));
  return !file.error;
}

Diagnostics OutputFile::commit() {
  Impl& file = *impl_;
  if (file.stream != nullptr) {
    // Synced, so that a power cut cannot leave an empty file in the old one's place.
    file.check(std::fflush(file.stream) == 0 &&
               (file.draft.empty() || platform::sync_to_disk(file.stream)));
    file.check(std::fclose(file.stream) == 0);
    file.stream = nullptr;
  }
  if (!file.error && !file.draft.empty()) {
    if (file.must_be_vrm && !is_vrm(read_glb_json(file.draft))) {
      Diagnostics refusal;
      refusal.add({.file = file.name, .message = "is not written, since it would not be a VRM"});
      return refusal;
    }
    fs::rename(file.draft, file.target, file.error);
  }
  if (!file.error) {
    file.draft.clear();
  }
  return file.diagnostics();
}

}  // namespace flounce
