#include "flounce/rig_merge.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "rig/part_lists.hpp"

namespace flounce {
namespace {

void merge_settings(Settings& base, const Settings& more) {
  const auto take = [&](auto member) {
    if (more.*member != Settings().*member) {
      base.*member = more.*member;
    }
  };
  take(&Settings::gravity);
  take(&Settings::step_rate);
  take(&Settings::scaling);
  take(&Settings::root_inertia);
  take(&Settings::teleport_distance);
  take(&Settings::teleport_angle);
}

}  // namespace

PartOrigins merge_into(Rig& base, const Rig& more) {
  PartOrigins origins;
  for_each_part_list([&](const char* key, auto list) {
    auto& parts = base.*list;
    std::map<std::string, std::size_t> places;
    for (std::size_t index = 0; index < parts.size(); ++index) {
      places.emplace(parts[index].name, index);
    }
    places.erase("");
    for (std::size_t index = 0; index < (more.*list).size(); ++index) {
      const auto& part = (more.*list)[index];
      const auto taken = places.extract(part.name);  // A name that repeats in `more` is a mistake.
      const std::size_t place = taken ? taken.mapped() : parts.size();
      parts.resize(std::max(parts.size(), place + 1));
      parts[place] = part;
      origins[indexed(key, place)] = indexed(key, index);
    }
  });
  merge_settings(base.settings, more.settings);
  for (const auto& [role, bone] : more.humanoid) {
    std::erase_if(base.humanoid,
                  [&named = bone](const auto& other) { return other.second == named; });
    origins["humanoid." + role] = "humanoid." + role;
  }
  for (const auto& [role, bone] : more.humanoid) {
    base.humanoid[role] = bone;
  }
  return origins;
}

Diagnostics take_diagnostics_of(const PartOrigins& origins, Diagnostics& found) {
  Diagnostics taken;
  for (Diagnostic each : std::exchange(found, {})) {
    const std::size_t end = std::min(each.path.find(']'), each.path.size()) + 1;
    if (const auto origin = origins.find(each.path.substr(0, end)); origin != origins.end()) {
      each.path.replace(0, end, origin->second);
      taken.add(std::move(each));
    } else {
      found.add(std::move(each));
    }
  }
  return taken;
}

Rig merge_rigs(Rig base, const Rig& more) {
  merge_into(base, more);
  return base;
}

}  // namespace flounce
