#include "io/source_map.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

namespace flounce {
namespace {

bool is_step_end(std::string_view path, std::size_t at) {
  return at == path.size() || path[at] == '.' || path[at] == '[';
}

/// The item that the path's first step names, or null. The step is taken off the path.
const Json* step_into(const Json& value, std::string_view& path) {
  if (value.type == Json::Type::array && path.starts_with('[')) {
    std::size_t index = value.items.size();
    std::from_chars(path.data() + 1, path.data() + path.size(), index);
    path.remove_prefix(std::min(path.find(']'), path.size() - 1) + 1);
    return index < value.items.size() ? &value.items[index] : nullptr;
  }
  if (value.type != Json::Type::object) {
    return nullptr;
  }
  path.remove_prefix(path.starts_with('.') ? 1 : 0);
  // A key may hold dots, as the bone "Hair.001" does, so the longest that fits wins.
  const Json* best = nullptr;
  for (const Json& item : value.items) {
    if (path.starts_with(item.key) && is_step_end(path, item.key.size()) &&
        (best == nullptr || item.key.size() > best->key.size())) {
      best = &item;
    }
  }
  path.remove_prefix(best != nullptr ? best->key.size() : 0);
  return best;
}

bool is_unread(const SourceMapData& data, std::string_view path) {
  for (std::size_t end = 1; end <= path.size(); ++end) {
    if (is_step_end(path, end) && data.unread.contains(path.substr(0, end))) {
      return true;
    }
  }
  return false;
}

/// Its mass says whether a body is kinematic, and so decides every warning about bodies and joints.
bool lacks_a_mass(const SourceMapData& data) {
  return std::ranges::any_of(data.unread, [](std::string_view path) {
    return !path.starts_with("tissues") && path.ends_with(".mass");
  });
}

bool is_warning_about_bodies(const Diagnostic& diagnostic) {
  const std::string_view list =
      std::string_view(diagnostic.path).substr(0, diagnostic.path.find('['));
  return diagnostic.severity == Severity::warning &&
         (list == "bodies" || list == "bodyChains" || list == "constraints");
}

}  // namespace

SourceMap::SourceMap(std::shared_ptr<const SourceMapData> data) : data_(std::move(data)) {}

int SourceMap::line_of(std::string_view path) const {
  int line = 0;
  for (const Json* value = data_ ? &data_->root : nullptr; value != nullptr;) {
    line = value->line;
    value = path.empty() ? nullptr : step_into(*value, path);
  }
  return line;
}

std::string_view SourceMap::file() const { return data_ ? data_->file : std::string_view(); }

void SourceMap::locate(Diagnostics& diagnostics) const {
  for (Diagnostic& diagnostic : diagnostics) {
    if (data_ && diagnostic.file.empty()) {
      diagnostic.file = data_->file;
      diagnostic.line = diagnostic.line > 0 ? diagnostic.line : line_of(diagnostic.path);
    }
  }
}

void SourceMap::report(Diagnostics found, Diagnostics& all) const {
  locate(found);
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  const auto key_of = [](const Diagnostic& each) {
    return Key(each.path, each.message, each.file);
  };
  const bool guesses_a_mass = data_ && lacks_a_mass(*data_);
  const auto only_follows = [&](const Diagnostic& each) {
    return data_ && each.file == data_->file &&
           (is_unread(*data_, each.path) || (guesses_a_mass && is_warning_about_bodies(each)));
  };
  std::set<Key> fresh;
  for (const Diagnostic& diagnostic : found) {
    if (!only_follows(diagnostic)) {
      fresh.insert(key_of(diagnostic));
    }
  }
  for (const Diagnostic& diagnostic : all) {
    fresh.erase(key_of(diagnostic));
  }
  for (const Diagnostic& diagnostic : found) {
    if (fresh.erase(key_of(diagnostic)) > 0) {
      all.add(diagnostic);
    }
  }
}

}  // namespace flounce
