#include "panels/card_page.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <algorithm>

#include "panels/field_form.hpp"

namespace flounce::editor {

CardPage::CardPage(Workspace& workspace, const QString& name, std::function<void()> refresh)
    : workspace_(workspace),
      refresh_(std::move(refresh)),
      refusal_(plain_label({})),
      scroll_(new QScrollArea),
      cards_(new QVBoxLayout(new QWidget)) {
  refusal_->setObjectName(name + "_refusal");
  refusal_->setWordWrap(true);
  refusal_->setMargin(6);
  refusal_->setAutoFillBackground(true);
  refusal_->setBackgroundRole(QPalette::Highlight);
  refusal_->setForegroundRole(QPalette::HighlightedText);
  cards_->setContentsMargins(4, 0, 4, 4);
  cards_->setSpacing(4);
  scroll_->setWidget(cards_->parentWidget());
  scroll_->setWidgetResizable(true);
  scroll_->setFrameShape(QFrame::NoFrame);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(scroll_, 1);
  layout->addWidget(refusal_);
}

void CardPage::rebuild(bool keep_focus, const std::function<void()>& fill) {
  const QWidget* focused = QApplication::focusWidget();
  const QString focused_name =
      keep_focus && scroll_->widget()->isAncestorOf(focused) ? focused->objectName() : QString();
  std::ranges::for_each(std::exchange(forms_, {}), &FieldForm::retire);
  refusal_->hide();
  if (scroll_->widget()->isAncestorOf(focused)) {
    scroll_->setFocus();  // Else it would pass from one doomed control to the next.
  }
  // One of these widgets may be what called us, so they are deleted later.
  while (QLayoutItem* old = cards_->takeAt(0)) {
    if (QWidget* widget = old->widget()) {
      widget->setParent(nullptr);
      widget->hide();  // Else a layout's pending show would make a window of it.
      widget->deleteLater();
    }
    delete old;
  }
  fill();
  // Showing them at once keeps the page's height, and so its scrolling.
  for (int i = 0; i < cards_->count(); ++i) {
    cards_->itemAt(i)->widget()->show();
  }
  cards_->addStretch();
  if (auto* again = focused_name.isEmpty() ? nullptr : findChild<QWidget*>(focused_name)) {
    again->setFocus();
  }
}

void CardPage::add(QWidget* card) { cards_->addWidget(card); }

void CardPage::add_form(std::vector<Item> items) {
  add(forms_.emplace_back(
      new FieldForm(workspace_, std::move(items), [this](const Diagnostics& refused) {
        refresh_();
        if (!refused.empty()) {
          say(qt_text(to_string(refused[0])));
        }
      })));
}

void CardPage::say(const QString& news) {
  refusal_->setText(news);
  refusal_->show();
}

bool CardPage::refresh_forms() {
  refusal_->hide();
  return std::ranges::all_of(forms_, &FieldForm::refresh);
}

}  // namespace flounce::editor
