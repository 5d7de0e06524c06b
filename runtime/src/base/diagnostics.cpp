#include "flounce/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"

namespace flounce {
namespace {

/// Insertions, deletions, changes and swaps of neighbours between two words.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> older(to.size() + 1);
  std::vector<std::size_t> previous(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  const auto same = [&](std::size_t i, std::size_t j) { return from[i - 1] == to[j - 1]; };
  for (std::size_t i = 1; i <= from.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::string escape_controls(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7F) {
      safe += fmt::format("\\x{:02x}", code);
    } else {
      safe += letter;
    }
  }
  return safe;
}

}  // namespace

void Diagnostics::add(Diagnostic diagnostic) { list_.push_back(std::move(diagnostic)); }

void Diagnostics::error(std::string path, std::string message) {
  add({Severity::error, "", 0, std::move(path), std::move(message)});
}

void Diagnostics::warning(std::string path, std::string message) {
  add({Severity::warning, "", 0, std::move(path), std::move(message)});
}

void Diagnostics::append(const Diagnostics& other) {
  list_.insert(list_.end(), other.begin(), other.end());
}

bool Diagnostics::has_errors() const {
  return std::ranges::any_of(
      list_, [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

std::string to_string(const Diagnostic& diagnostic) {
  std::string text;
  if (!diagnostic.file.empty()) {
    text += diagnostic.file;
    if (diagnostic.line > 0) {
      text += fmt::format(":{}", diagnostic.line);
    }
    text += ": ";
  }
  if (!diagnostic.path.empty()) {
    text += diagnostic.path + ": ";
  }
  if (diagnostic.severity == Severity::warning) {
    text += "warning: ";
  }
  return escape_controls(text + diagnostic.message);
}

std::string to_string(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    text += to_string(diagnostic) + '\n';
  }
  return text;
}

std::string did_you_mean(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t longest_word = 256;  // Bounds the quadratic search.
  if (word.size() > longest_word) {
    return "";
  }
  std::size_t too_far = std::max<std::size_t>(word.size() / 3, 1) + 1;
  const std::string* nearest = nullptr;
  for (const std::string& candidate : candidates) {
    const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
    if (longer - shorter >= too_far) {
      continue;
    }
    if (const std::size_t distance = edit_distance(lower_case(word), lower_case(candidate));
        distance < too_far) {
      too_far = distance;
      nearest = &candidate;
    }
  }
  return nearest != nullptr ? fmt::format("; did you mean {}?", in_quotes(*nearest)) : "";
}

}  // namespace flounce
