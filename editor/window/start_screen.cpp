#include "window/start_screen.hpp"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPainterPath>
#include <QPushButton>
#include <QScrollBar>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <algorithm>

#include "panels/icons.hpp"
#include "panels/look.hpp"
#include "window/dialogs.hpp"
#include "window/file_keeper.hpp"
#include "window/known_files.hpp"

namespace flounce::editor {
namespace {

constexpr int file_role = Qt::UserRole;
constexpr int detail_role = Qt::UserRole + 1;
constexpr int picture_role = Qt::UserRole + 2;
constexpr int gone_role = Qt::UserRole + 3;
constexpr int tile_gap = 6;  // On each side.
constexpr double picture_shape = 9.0 / 16.0;

/// Draws a file as its name and a fainter detail; in a grid, under its picture.
class FileTiles : public QStyledItemDelegate {
 public:
  explicit FileTiles(QListView* list) : QStyledItemDelegate(list), list_(*list) {}

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& /*index*/) const override {
    return list_.isWrapping() ? list_.gridSize() : QSize(0, 2 * option.fontMetrics.height() + 16);
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const bool in_grid = list_.isWrapping();
    const int gap = in_grid ? tile_gap : 1;
    const QRect tile = option.rect.adjusted(gap, gap, -gap, -gap);
    const bool pointed_at = option.state.testFlag(QStyle::State_MouseOver);
    painter->save();
    if (in_grid || pointed_at) {
      paint_card(*painter, tile, pointed_at);
    }
    QPainterPath outline;
    outline.addRoundedRect(tile, 4, 4);
    QRect words = tile.adjusted(10, 6, -8, 0);
    if (in_grid) {
      const QRect frame(tile.topLeft(), QSize(tile.width(), qRound(tile.width() * picture_shape)));
      painter->setClipPath(outline, Qt::IntersectClip);
      painter->setRenderHint(QPainter::SmoothPixmapTransform);
      painter->drawPixmap(frame, index.data(picture_role).value<QPixmap>());
      painter->setClipping(false);
      words.setTop(frame.bottom() + 8);
    }
    if (option.state.testFlag(QStyle::State_HasFocus)) {
      painter->setRenderHint(QPainter::Antialiasing);
      painter->strokePath(outline, QPen(option.palette.link(), 2));
    }
    paint_words(*painter, words, option, index);
    painter->restore();
  }

 private:
  void paint_words(QPainter& painter, QRect area, const QStyleOptionViewItem& option,
                   const QModelIndex& index) const {
    const QColor faint = option.palette.color(QPalette::PlaceholderText);
    QFont bold = option.font;
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(index.data(gone_role).toBool() ? faint : option.palette.color(QPalette::Text));
    painter.drawText(
        area, Qt::TextSingleLine,
        painter.fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, area.width()));
    area.setTop(area.top() + option.fontMetrics.height() + 2);
    painter.setFont(option.font);
    painter.setPen(faint);
    const QString detail = index.data(detail_role).toString();
    painter.drawText(area, list_.isWrapping() ? Qt::TextWordWrap : Qt::TextSingleLine,
                     list_.isWrapping()
                         ? detail
                         : option.fontMetrics.elidedText(detail, Qt::ElideMiddle, area.width()));
  }

  const QListView& list_;
};

/// A click or Enter gives an entry's file to `open`.
QListWidget* file_list(const char* name, const std::function<void(const QString&)>& open) {
  auto* list = new QListWidget;
  list->setObjectName(name);
  list->setFrameShape(QFrame::NoFrame);
  list->setItemDelegate(new FileTiles(list));
  list->setSelectionMode(QAbstractItemView::NoSelection);
  list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  list->viewport()->setAutoFillBackground(false);
  list->viewport()->setAttribute(Qt::WA_Hover);
  const auto open_current = [list, open] {
    if (const QListWidgetItem* entry = list->currentItem()) {
      open(entry->data(file_role).toString());
    }
  };
  QObject::connect(list, &QListWidget::itemClicked, list, open_current);
  auto* enter = new QShortcut(Qt::Key_Return, list, open_current, Qt::WidgetShortcut);
  enter->setKeys({Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space});
  return list;
}

QLabel* large_label(const QString& text, double times, int indent) {
  QLabel* label = plain_label(text);
  QFont font = label->font();
  font.setPointSizeF(font.pointSizeF() * times);
  font.setBold(true);
  label->setFont(font);
  label->setIndent(indent);
  return label;
}

}  // namespace

StartScreen::StartScreen(FileKeeper& files)
    : files_(files),
      recent_(file_list("start_recent",
                        [this](const QString& file) {
                          open_recent(file, files_, this);
                          list_recent();
                        })),
      samples_(
          file_list("start_samples", [this](const QString& file) { files_.open(path_of(file)); })) {
  setObjectName("start_screen");
  samples_->setFlow(QListView::LeftToRight);
  samples_->setWrapping(true);
  samples_->setResizeMode(QListView::Adjust);
  for (const Sample& sample : samples()) {
    auto* tile = new QListWidgetItem(sample.title, samples_);
    tile->setData(file_role, sample.scene);
    tile->setData(detail_role, sample.shows);
    tile->setData(picture_role, QPixmap(sample.picture));
  }
  samples_->setCurrentRow(0);
  list_recent();

  auto* gallery = new QVBoxLayout;
  gallery->setContentsMargins(26, 24, 8, 4);
  gallery->addWidget(
      large_label(samples_->count() > 0 ? "Samples" : "No samples are installed", 1.3, tile_gap));
  gallery->addWidget(samples_, 1);
  auto* columns = new QHBoxLayout(this);
  columns->setContentsMargins({});
  columns->setSpacing(0);
  columns->addWidget(make_side());
  columns->addLayout(gallery, 1);
  gallery->setSpacing(6);
  setFocusProxy(samples_);
}

QWidget* StartScreen::make_side() {
  auto* open = new QPushButton(icon("open", Qt::white), " Open an avatar…");
  open->setObjectName("start_open");
  open->setIconSize({20, 20});
  open->setAutoDefault(true);  // So that Enter presses it.
  open->setStyleSheet(
      "QPushButton { background: palette(highlight); color: white; font-weight: bold; padding: 9px;"
      " margin: 0 8px; border: 2px solid transparent; border-radius: 5px }"
      "QPushButton:hover, QPushButton:focus { border-color: palette(link) }");
  connect(open, &QPushButton::clicked, &files_, &FileKeeper::open_by_dialog);
  const auto words = [](const QString& text) {
    QLabel* label = hint(text);
    label->setMargin(0);
    label->setContentsMargins(10, 0, 10, 0);
    return label;
  };

  auto* side = new QWidget;
  side->setFixedWidth(320);
  side->setAutoFillBackground(true);
  side->setBackgroundRole(QPalette::Base);
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins(20, 22, 20, 12);
  column->setSpacing(8);
  column->addWidget(large_label("Flounce", 2.8, 8));
  column->addWidget(words("Hair, skirts, cloth and flesh that move by themselves."));
  column->addSpacing(14);
  column->addWidget(open);
  column->addWidget(
      words("Or drop a file anywhere here: a VRM, PMX, glTF or FBX model, a rig or a scene."));
  column->addSpacing(18);
  column->addWidget(large_label("Recent", 1.3, 10));
  column->addWidget(recent_, 1);
  return side;
}

void StartScreen::list_recent() {
  recent_->clear();
  for (const QString& file : recent_files()) {
    const QFileInfo info(file);
    auto* row = new QListWidgetItem(info.fileName(), recent_);
    row->setData(file_role, file);
    row->setData(detail_role,
                 (info.exists() ? "" : "Not found in ") + QDir::toNativeSeparators(info.path()));
    row->setData(gone_role, !info.exists());
    row->setToolTip(plain_tip(file));
  }
  recent_->setEnabled(recent_->count() > 0);
  if (recent_->count() == 0) {
    (new QListWidgetItem("Nothing yet", recent_))->setData(gone_role, true);
  }
}

void StartScreen::resizeEvent(QResizeEvent* /*event*/) {
  constexpr int widest_tile = 290;
  const int room = samples_->width() - samples_->verticalScrollBar()->sizeHint().width() - 2;
  const int width = room / std::max((room + widest_tile - 1) / widest_tile, 1);
  const int picture = qRound((width - 2 * tile_gap) * picture_shape);
  samples_->setGridSize({width, picture + 3 * fontMetrics().height() + 18 + 2 * tile_gap});
}

}  // namespace flounce::editor
