#include "flounce/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

#include "base/text.hpp"
#include "rig/letter_case.hpp"

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace flounce {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

/// Waits for the disk, so that a power cut cannot leave an empty file in the old one's place.
bool reach_disk([[maybe_unused]] std::FILE* stream) {
#if __has_include(<unistd.h>)
  return fsync(fileno(stream)) == 0 || errno == EINVAL;
#else
  return true;
#endif
}

/// The file or folder, or if it is missing, the one beside it whose name differs only in case.
fs::path in_any_case(const fs::path& exact) {
  std::error_code error;
  if (fs::exists(exact, error)) {
    return exact;
  }
  const std::string wanted = lower_case_name(exact);
  const fs::path folder = exact.parent_path();
  std::vector<fs::path> matches;
  for (fs::directory_iterator entry(folder / ".", error), end; !error && entry != end;
       entry.increment(error)) {
    if (lower_case_name(entry->path()) == wanted) {
      matches.push_back(folder / entry->path().filename());
    }
  }
  return matches.size() == 1 ? matches.front() : exact;
}

}  // namespace

fs::path resolve_path(const fs::path& naming_file, std::string_view path) {
  std::u8string text(path.begin(), path.end());
  std::ranges::replace(text, u8'\\', u8'/');
  fs::path exact = naming_file.parent_path() / text;
  std::error_code error;
  if (fs::exists(exact, error)) {
    return exact;
  }
  fs::path found = naming_file.parent_path();
  for (const fs::path& part : fs::path(text)) {
    found = in_any_case(found / part);
  }
  return fs::exists(found, error) ? found : exact;
}

fs::path settled(const fs::path& file) {
  std::error_code error;
  const fs::path whole = fs::absolute(file, error);
  const fs::path folder = fs::weakly_canonical(whole.parent_path(), error);
  return error ? whole.lexically_normal() : folder / whole.filename();
}

std::string path_from(const fs::path& naming_file, const fs::path& target) {
  fs::path way = settled(target);
  if (!naming_file.empty()) {
    way = way.lexically_proximate(settled(naming_file).parent_path());
  }
  const std::u8string text = way.generic_u8string();
  return {text.begin(), text.end()};
}

struct OutputFile::Impl {
  std::string name;  ///< As the caller gave it.
  fs::path target;   ///< With links followed, so that they stay links.
  fs::path draft;    ///< Empty when the target is written directly.
  std::FILE* stream = nullptr;
  std::error_code error;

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
    // Replacing a file needs no leave to write it, so ask: a read-only one must stay.
    check(!fs::exists(status) || std::ofstream(target, std::ios::app).is_open());
    if (error) {
      return;
    }
    const fs::path fresh =
        target.parent_path() / (".flounce-" + std::to_string(std::random_device()()) + ".tmp");
    stream = std::fopen(fresh.string().c_str(), "wbx");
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
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    impl->stream = std::fopen(file.string().c_str(), "wb");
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
    file.check(std::fflush(file.stream) == 0 && (file.draft.empty() || reach_disk(file.stream)));
    file.check(std::fclose(file.stream) == 0);
    file.stream = nullptr;
  }
  if (!file.error && !file.draft.empty()) {
    fs::rename(file.draft, file.target, file.error);
  }
  if (!file.error) {
    file.draft.clear();
  }
  return file.diagnostics();
}

}  // namespace flounce
