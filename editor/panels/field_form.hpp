#pragma once

#include <QWidget>
#include <set>
#include <string>

#include "panels/field_editors.hpp"
#include "panels/look.hpp"

namespace flounce::editor {

/// A control for each field that some items of one kind use, with a card for each object
/// and each list.
class FieldForm : public QWidget {
 public:
  /// `toggled` holds the sections that the user has folded or unfolded, and outlives the form.
  /// `changed` is called after each edit or fold, with the reason if it was refused.
  FieldForm(Workspace& workspace, std::vector<Item> items, std::set<std::string>& toggled,
            std::function<void(const Diagnostics&)> changed);
  ~FieldForm() override;

  /// Shows the work as it now is. False if that needs a new form.
  bool refresh();
  /// Makes it harmless until it is deleted.
  void retire() { fields_.retire(); }

 private:
  [[nodiscard]] const Field* find(const std::string& path) const;
  [[nodiscard]] bool is_open(const std::string& path, bool starts_folded) const;
  void add_field(Card& card, const Field& field);
  /// Each of these gives whether the object's own fields are still to be added.
  bool add_object(Card& card, const Field& field);
  bool add_response(Card& card, const Field& field);
  bool add_list(Card& card, const Field& field);
  void add_entry_heading(Card& card, const std::string& entry);
  void add_medium_buttons(Card& card);
  void add_axis_buttons(Card& card, const Field& field);
  void add_frame_buttons(Card& card);
  [[nodiscard]] static QWidget* label_for(const FieldInfo& info);
  [[nodiscard]] QWidget* fold_button(const std::string& path, bool open);
  [[nodiscard]] QWidget* reset_button(const Field& field);
  [[nodiscard]] QWidget* along_button(const Field& field);

  SelectedFields fields_;
  FieldEditors editors_;
  std::set<std::string>& toggled_;
  bool refolded_ = false;
};

}  // namespace flounce::editor
