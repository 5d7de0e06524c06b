#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "panels/item_fields.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {

/// `linearDamping` as "Linear damping".
[[nodiscard]] std::string title_of(const std::string& key);

/// The numbers of a value: one for a double, and none for text and the like.
[[nodiscard]] Numbers numbers_in(const FieldValue& value);

/// Whether a field of a strand or a body chain holds a curve, and not one value for all its bones.
[[nodiscard]] bool varies_along(const FieldInfo& info, const FieldValue& value);

/// The fields of some items of one kind, which are shown as the last one's and changed in all.
class SelectedFields {
 public:
  using Change = std::function<void(FieldValue&)>;

  /// The items must exist.
  SelectedFields(Workspace& workspace, std::vector<Item> items);
  SelectedFields(const SelectedFields&) = delete;
  SelectedFields& operator=(const SelectedFields&) = delete;

  [[nodiscard]] Workspace& workspace() const { return workspace_; }
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }

  /// Reads the work again. False if the fields now need other controls than before.
  bool refresh();
  /// Ends any drag, and ignores changes from now on.
  void retire();

  /// Those in use, in the order of a file.
  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }
  [[nodiscard]] const FieldValue& value(const std::string& path) const;
  /// Whether the items differ in a field, or in one of its numbers.
  [[nodiscard]] bool mixed(const std::string& path, std::optional<std::size_t> number = {}) const;
  /// Whether any item has it at other than its default.
  [[nodiscard]] bool is_changed(const Field& field) const;

  /// Changes a field in each item that uses it, as one step.
  void change(const std::string& path, const Change& change);
  void set(const std::string& path, const FieldValue& value);
  /// Removes an entry of a list, such as `pins[2]`.
  void erase(const std::string& entry);
  /// Changes each item in any other way, as one step.
  void edit(const std::string& label, const std::function<Diagnostics(Work&, Item)>& change);
  /// The changes during a drag are one step.
  void dragging(bool begun);

  /// What a picker offers.
  [[nodiscard]] Names candidates(const FieldInfo& info) const;

  /// Called after each change, with the reason if it was refused.
  std::function<void(const Diagnostics&)> changed;

 private:
  Workspace& workspace_;
  std::vector<Item> items_;
  std::vector<Field> fields_;
  std::map<std::string, std::vector<FieldValue>> values_;  ///< By path, of each item that uses it.
  std::string layout_;
  bool dragging_ = false;
  bool retired_ = false;
};

}  // namespace flounce::editor
