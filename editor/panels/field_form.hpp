#pragma once

#include <QWidget>
#include <string>

#include "panels/field_editors.hpp"
#include "panels/field_groups.hpp"
#include "panels/look.hpp"

namespace flounce::editor {

/// A control for each field that some items of one kind use, with a card for each object
/// and each list. The few that matter most come first, and the rest fold into groups.
class FieldForm : public QWidget {
 public:
  /// `changed` is called after each edit or fold, with the reason if it was refused.
  FieldForm(Workspace& workspace, std::vector<Item> items,
            std::function<void(const Diagnostics&)> changed);
  ~FieldForm() override;

  /// Shows the work as it now is. False if that needs a new form.
  bool refresh();
  /// Makes it harmless until it is deleted.
  void retire() { fields_.retire(); }

 private:
  [[nodiscard]] const Field* find(const std::string& path) const;
  /// A section is a group by its title, or an object or a list by its path.
  [[nodiscard]] bool is_open(const std::string& section, bool starts_folded) const;
  void set_open(const std::string& section, bool open);
  void add_cards(const FieldGroup& group);
  void add_field(Card& card, const Field& field);
  /// Each of these gives whether the fields inside are still to be added.
  bool add_group_heading(const FieldGroup& group);
  bool add_object(Card& card, const Field& field);
  bool add_response(Card& card, const Field& field);
  bool add_list(Card& card, const Field& field);
  /// False, with nothing added, unless the field is a long list of names.
  bool add_many_names(Card& card, const Field& field);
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
  bool refolded_ = false;
};

}  // namespace flounce::editor
