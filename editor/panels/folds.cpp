#include <QBoxLayout>
#include <QSettings>
#include <QToolButton>
#include <algorithm>

#include "document/kinds.hpp"
#include "panels/field_form.hpp"
#include "panels/group_heading.hpp"
#include "panels/icons.hpp"

// FieldForm's folding. What the user has folded or unfolded is kept for each kind of part, from one
// run to the next.

namespace flounce::editor {
namespace {

QString fold_key(ItemKind kind, const std::string& section) {
  const ListedKind* listed = listing_of(kind);
  return "unfolded/" + qt_text(listed != nullptr ? listed->key : "other") + '/' + qt_text(section);
}

}  // namespace

bool FieldForm::is_open(const std::string& section, bool starts_folded) const {
  return QSettings("flounce", "editor")
      .value(fold_key(fields_.items().back().kind, section), !starts_folded)
      .toBool();
}

void FieldForm::set_open(const std::string& section, bool open) {
  QSettings("flounce", "editor").setValue(fold_key(fields_.items().back().kind, section), open);
  refolded_ = true;
  fields_.changed({});
}

bool FieldForm::add_group_heading(const FieldGroup& group) {
  const bool open = is_open(group.title, true);
  auto* heading = new GroupHeading(qt_text(group.title), open);
  connect(heading, &GroupHeading::clicked, this,
          [this, open, title = group.title] { set_open(title, !open); });
  editors_.keep_showing([this, heading, tops = group.tops] {
    QStringList titles;
    for (const std::string& top : tops) {
      if (std::ranges::any_of(fields_.fields(), [&](const Field& field) {
            return lies_in(field.path, top) && fields_.is_changed(field);
          })) {
        titles += qt_text(title_of(top.substr(top.rfind('.') + 1)));
      }
    }
    heading->set_changed(titles);
  });
  layout()->addWidget(heading);
  return open;
}

QWidget* FieldForm::fold_button(const std::string& path, bool open) {
  QToolButton* button = sign_button({}, qt_text(path + ".fold"), open ? "Fold" : "Unfold",
                                    [this, path, open] { set_open(path, !open); });
  editors_.keep_showing([this, button, path, open] {
    // The row itself shows a parameter's value, and a list's length.
    const bool hides_changes =
        !open && std::ranges::any_of(fields_.fields(), [&](const Field& field) {
          return field.path.starts_with(path + '.') && field.path != path + ".value" &&
                 fields_.is_changed(field);
        });
    button->setIcon(
        icon(open ? "unfolded" : "folded",
             palette().color(hides_changes ? QPalette::Link : QPalette::PlaceholderText)));
    button->setToolTip(hides_changes ? "Unfold: it holds changed values"
                                     : button->accessibleName());
  });
  return button;
}

}  // namespace flounce::editor
