#include "assets/vrm/vrm_entry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/source_file.hpp"

namespace flounce {

VrmEntry VrmEntry::operator[](const std::string& key) const {
  static const GltfJson absent;
  const auto member = json_->find(key);
  return {member != json_->end() ? *member : absent,
          path_.empty() ? key : fmt::format("{}.{}", path_, key), *warnings_};
}

std::vector<VrmEntry> VrmEntry::items() const {
  if (exists() && !json_->is_array()) {
    throw BadFile(path_ + " must be a list");
  }
  std::vector<VrmEntry> items;
  for (const GltfJson& item : *json_) {
    items.emplace_back(item, indexed(path_, items.size()), *warnings_);
  }
  return items;
}

std::vector<std::string> VrmEntry::keys() const {
  std::vector<std::string> keys;
  for (auto member = json_->begin(); json_->is_object() && member != json_->end(); ++member) {
    keys.push_back(member.key());
  }
  return keys;
}

std::string VrmEntry::text() const { return json_->is_string() ? json_->get<std::string>() : ""; }

float VrmEntry::number(float otherwise, float least, float most) const {
  if (!json_->is_number()) {
    if (exists()) {
      warn("is not a number, so it is taken as " + to_text(otherwise));
    }
    return otherwise;
  }
  const auto given = json_->get<double>();
  const double kept = std::clamp<double>(given, least, most);
  if (kept != given) {
    warn(fmt::format("{} is out of range, so it is taken as {}", to_text(given), to_text(kept)));
  }
  return static_cast<float>(kept);
}

glm::vec3 VrmEntry::vector(const glm::vec3& otherwise) const {
  if (json_->is_object()) {
    const VrmEntry& axes = *this;
    return {axes["x"].number(0.0F), axes["y"].number(0.0F), 0.0F - axes["z"].number(0.0F)};
  }
  if (json_->is_array() && json_->size() == 3) {
    const std::vector<VrmEntry> axes = items();
    return {axes[0].number(0.0F), axes[1].number(0.0F), axes[2].number(0.0F)};
  }
  if (exists()) {
    warn("is not three numbers, so it takes its default");
  }
  return otherwise;
}

Index VrmEntry::index(std::size_t count, const char* noun, const char* consequence) const {
  if (const std::optional<std::size_t> place = index_below(*json_, count)) {
    return static_cast<Index>(*place);
  }
  warn(fmt::format("{}, so {}",
                   json_->is_number() ? fmt::format("there is no {} {}", noun, json_->dump())
                                      : fmt::format("names no {}", noun),
                   consequence));
  return no_index;
}

Index VrmEntry::bone(std::span<const GltfNode> nodes, const char* consequence) const {
  const Index node = index(nodes.size(), "node", consequence);
  return node == no_index ? no_index : nodes[node].bone;
}

}  // namespace flounce
