#include <fmt/format.h>

#include "model/humanoid_roles.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

using BonesByRole = decltype(Rig::humanoid);

FieldRow role_row(const HumanoidRole& role) {
  const std::string help = role.parent.empty() ? "The pelvis, which carries the legs."
                                               : fmt::format("Below {}.", role.parent);
  FieldRow row = bare_row(role.name.c_str(), FieldKind::text, false, help.c_str());
  row.get = [name = role.name](const void* owner) -> FieldValue {
    const auto& bones = *static_cast<const BonesByRole*>(owner);
    return bones.contains(name) ? bones.at(name) : std::string();
  };
  row.set = [name = role.name](void* owner, const FieldValue& value) {
    auto& bones = *static_cast<BonesByRole*>(owner);
    if (const auto& bone = std::get<std::string>(value); bone.empty()) {
      bones.erase(name);
    } else {
      bones[name] = bone;
    }
  };
  return row.names(Referent::bone);
}

}  // namespace

const FieldTable& humanoid_table() {
  static const FieldTable table = [] {
    std::vector<FieldRow> rows;
    std::ranges::transform(humanoid_roles(), std::back_inserter(rows), role_row);
    return table_of<BonesByRole>("Humanoid", std::move(rows));
  }();
  return table;
}

}  // namespace flounce
