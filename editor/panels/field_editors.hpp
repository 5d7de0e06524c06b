#pragma once

#include <QString>
#include <QStringListModel>
#include <functional>
#include <map>
#include <vector>

#include "panels/selected_fields.hpp"

class QBoxLayout;
class QComboBox;
class QWidget;

namespace flounce::editor {

/// Puts widgets side by side, each as wide as the next unless its width is fixed.
[[nodiscard]] QBoxLayout* side_by_side(const std::vector<QWidget*>& widgets);

/// Makes the controls for each kind of field, and keeps them showing the rig. A control's object
/// name is its field's path, followed by its place in the value: `angular.lower.0`.
class FieldEditors {
 public:
  explicit FieldEditors(SelectedFields& fields) : fields_(fields) {}

  [[nodiscard]] QBoxLayout* editor_of(const Field& field);
  /// One number, as a slider between these bounds and a box.
  [[nodiscard]] QBoxLayout* slider_of(const Field& field, double least, double most);
  [[nodiscard]] QWidget* check_box_of(const Field& field);

  /// Calls `presenter` now, and on each present().
  void keep_showing(std::function<void()> presenter);
  void present() const;

 private:
  /// Finds the part of a value that a control shows, or gives null if the value lacks it.
  template <typename Part>
  using Reach = std::function<Part*(FieldValue&)>;

  QWidget* number_box(const Field& field, const std::string& suffix, const Reach<double>& reach,
                      std::optional<std::size_t> component = {});
  QWidget* picker(const Field& field, const std::string& suffix, const Reach<std::string>& reach);
  QAbstractItemModel& offers_for(const FieldInfo& info);
  QComboBox* name_box(const Field& field, const std::string& suffix);
  QWidget* choice_box(const Field& field);
  QBoxLayout* text_editor(const Field& field);
  QBoxLayout* components_editor(const Field& field);

  // Values that are lists.
  QBoxLayout* knots_editor(const Field& field);
  QWidget* curve_plot(const Field& field);
  QBoxLayout* knot_buttons(const Field& field, std::size_t count);
  QBoxLayout* names_editor(const Field& field);
  QBoxLayout* name_lists_editor(const Field& field);
  void add_name_rows(QBoxLayout& column, const Field& field, const std::string& suffix,
                     std::size_t count, const Reach<Names>& reach);

  SelectedFields& fields_;
  std::vector<std::function<void()>> presenters_;
  /// A field's pickers share their list, as there may be hundreds of both.
  std::map<const FieldInfo*, QStringListModel> offers_;
};

}  // namespace flounce::editor
