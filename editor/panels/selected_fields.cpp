#include "panels/selected_fields.hpp"

#include <algorithm>
#include <cctype>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "document/cloth_commands.hpp"
#include "document/commands.hpp"
#include "document/lookup.hpp"
#include "document/paths.hpp"
#include "document/rounding.hpp"
#include "document/scene_commands.hpp"

namespace flounce::editor {
namespace {

/// A quaternion is shown, and changed, as degrees.
FieldValue as_shown(const Field& field) {
  const Numbers q = numbers_in(field.value);
  if (field.info->kind != FieldKind::rotation || q.size() != 4) {
    return field.value;
  }
  const glm::dquat turn = glm::normalize(glm::dquat(q[3], q[0], q[1], q[2]));
  const glm::vec3 degrees = to_degrees(glm::mat3_cast(turn));
  return Numbers{degrees.x, degrees.y, degrees.z};
}

/// Differs between two values of a field that need different controls.
std::string layout_of(const Field& field) {
  std::string layout = field.path + ' ';
  if (const auto* along = std::get_if<Along>(&field.value)) {
    layout += "along " + std::to_string(along->values.size());
  } else if (const auto* points = std::get_if<std::vector<Numbers>>(&field.value)) {
    layout += std::to_string(std::min(points->size(), most_entries_shown + 1));
  } else if (const auto* names = std::get_if<Names>(&field.value)) {
    layout += std::to_string(names->size());
  } else if (const auto* lists = std::get_if<std::vector<Names>>(&field.value)) {
    for (const Names& list : *lists) {
      layout += std::to_string(list.size()) + ' ';
    }
  } else if (field.info->kind == FieldKind::numbers || field.info->kind == FieldKind::profile) {
    layout += std::to_string(std::min(numbers_in(field.value).size(), most_entries_shown + 1));
  }
  return layout + '\n';
}

}  // namespace

std::string title_of(const std::string& key) {
  static const std::map<std::string, std::string> clearer{
      {"a", "Body A"}, {"b", "Body B"}, {"motorMaxForce", "Motor force"}};
  if (const auto found = clearer.find(key); found != clearer.end()) {
    return found->second;
  }
  std::string title;
  for (const char& letter : key) {
    const bool starts_word = std::isupper(letter) != 0;
    title += starts_word ? " " : "";
    const bool capital = title.empty() || (starts_word && &letter == &key.back());
    title += static_cast<char>(capital ? std::toupper(letter) : std::tolower(letter));
  }
  return title;
}

Numbers numbers_in(const FieldValue& value) {
  if (const auto* number = std::get_if<double>(&value)) {
    return {*number};
  }
  const auto* numbers = std::get_if<Numbers>(&value);
  return numbers != nullptr ? *numbers : Numbers{};
}

bool varies_along(const FieldInfo& info, const FieldValue& value) {
  return info.kind == FieldKind::profile ? numbers_in(value).size() > 1
                                         : std::holds_alternative<Along>(value);
}

SelectedFields::SelectedFields(Workspace& workspace, std::vector<Item> items)
    : workspace_(workspace), items_(std::move(items)) {
  refresh();
}

bool SelectedFields::refresh() {
  values_.clear();
  for (const Item item : items_) {
    fields_ = fields_in_use(workspace_.document().work(), item);
    for (Field& field : fields_) {
      field.value = as_shown(field);
      values_[field.path].push_back(field.value);
    }
  }
  std::string layout;
  for (const Field& field : fields_) {
    layout += layout_of(field);
  }
  return std::exchange(layout_, layout) == layout;
}

void SelectedFields::retire() {
  dragging(false);
  retired_ = true;
}

const FieldValue& SelectedFields::value(const std::string& path) const {
  static const FieldValue unset;
  const auto found = values_.find(path);
  return found != values_.end() ? found->second.back() : unset;
}

bool SelectedFields::mixed(const std::string& path, std::optional<std::size_t> number) const {
  const auto found = values_.find(path);
  const FieldValue& shown = value(path);
  return found != values_.end() && std::ranges::any_of(found->second, [&](const FieldValue& other) {
           const Numbers mine = numbers_in(shown);
           const Numbers theirs = numbers_in(other);
           return number && *number < std::min(mine.size(), theirs.size())
                      ? mine[*number] != theirs[*number]
                      : shown != other;
         });
}

bool SelectedFields::is_changed(const Field& field) const {
  return !field.info->required && (value(field.path) != field.default_value || mixed(field.path));
}

void SelectedFields::edit(const std::string& label,
                          const std::function<Diagnostics(Work&, Item)>& change) {
  if (retired_) {
    return;
  }
  Diagnostics refused;
  workspace_.edit_work(label, [&](Work& work) {
    for (const Item item : items_) {
      refused.append(change(work, item));
    }
  });
  changed(refused);
}

void SelectedFields::change(const std::string& path, const Change& change) {
  const std::string label = title_of(path.substr(path.rfind('.') + 1));
  edit("Change " + label, [&](Work& work, Item item) {
    Rig& rig = work.rig;
    const std::vector<Field> fields = fields_in_use(work, item);
    const auto field = std::ranges::find(fields, path, &Field::path);
    if (field == fields.end()) {
      return Diagnostics{};
    }
    FieldValue value = as_shown(*field);
    change(value);
    if (path == "name") {
      return rename(rig, item, std::get<std::string>(value));
    }
    Diagnostics refused = view_of(work, item).set(path, value);
    if (item.kind == ItemKind::cloth) {
      carry_pins(rig.cloths[item.index], workspace_.rig().cloths[item.index], workspace_.model());
    }
    if (field->info->referent == Referent::file) {
      refused.append(load_hulls(rig, workspace_.document().file()));
    }
    return refused;
  });
}

void SelectedFields::set(const std::string& path, const FieldValue& value) {
  change(path, [&](FieldValue& old) { old = value; });
}

void SelectedFields::erase(const std::string& entry) {
  edit("Remove", [&](Work& work, Item item) {
    view_of(work, item).erase(entry);
    if (const Path* path = path_in(work.scene); path != nullptr && path->points.size() < 2) {
      remove(work.scene, std::array{Item{ItemKind::path}});
    }
    return Diagnostics{};
  });
}

void SelectedFields::dragging(bool begun) {
  if (retired_ || std::exchange(dragging_, begun) == begun) {
    return;
  }
  if (begun) {
    workspace_.document().begin_gesture();
  } else {
    workspace_.document().end_gesture();
  }
}

Names SelectedFields::candidates(const FieldInfo& info) const {
  if (info.key == "rods") {
    return {"top", "bottom", "left", "right"};
  }
  if (info.key == "over") {
    Names sheets;
    for (const Strand& strand : workspace_.rig().strands) {
      if (strand.links != Links::none) {
        sheets.push_back(strand.name);
      }
    }
    std::erase(sheets, name_of(workspace_.rig(), workspace_.model(), items_.back()));
    return sheets;
  }
  const Referent referent = info.referent;
  const Model& model = workspace_.model();
  if (referent == Referent::bone) {
    return unique_bone_names(model);
  }
  const Rig& rig = workspace_.rig();
  std::set<std::string> names;
  const auto gather = [&](const auto& list) {
    for (const auto& named : list) {
      names.insert(named.name);
    }
  };
  if (referent == Referent::body || referent == Referent::collider) {
    gather(workspace_.character().blueprint().bodies());  // For those that chains write out.
    std::erase_if(names, [&](const std::string& name) { return !owner_of_body(rig, name); });
    gather(rig.bodies);
  }
  if (referent == Referent::group || referent == Referent::collider) {
    const Names groups = groups_of(rig);
    names.insert(groups.begin(), groups.end());
  } else if (referent == Referent::mesh) {
    gather(model.meshes);
    std::ranges::copy(mesh_names(model), std::inserter(names, names.end()));
  } else if (referent == Referent::material) {
    gather(model.materials);
  }
  names.erase("");
  return {names.begin(), names.end()};
}

}  // namespace flounce::editor
