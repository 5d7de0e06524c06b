#include "window/run_window.hpp"

#include <QApplication>
#include <QElapsedTimer>
#include <QPalette>
#include <QProxyStyle>
#include <iostream>

#include "cli_support/tracker_text.hpp"
#include "panels/icons.hpp"
#include "viewport/viewport.hpp"
#include "window/main_window.hpp"
#include "window/tracker_switch.hpp"
#include "window/view_controls.hpp"

namespace flounce::editor {
namespace {

class EditorStyle : public QProxyStyle {
 public:
  EditorStyle() : QProxyStyle("Fusion") {}

  [[nodiscard]] QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                                   const QWidget* widget) const override {
    if (which == SP_TitleBarCloseButton) {
      return icon("close", QPalette().color(QPalette::PlaceholderText));
    }
    return which == SP_MessageBoxWarning ? icon("warning", QColor(0xF2B93B))
                                         : QProxyStyle::standardIcon(which, option, widget);
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* data) const override {
    return hint == SH_DialogButtonBox_ButtonsHaveIcons
               ? 0
               : QProxyStyle::styleHint(hint, option, widget, data);
  }
};

}  // namespace

void apply_theme() {
  QApplication::setStyle(new EditorStyle);
  QPalette palette(QColor(0x3A3D45), QColor(0x2B2D33));
  palette.setColor(QPalette::Base, 0x1F2126);
  palette.setColor(QPalette::AlternateBase, 0x26282E);
  palette.setColor(QPalette::Mid, 0x4A4E58);
  palette.setColor(QPalette::Highlight, 0x2A8F88);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, 0x8C919C);
  palette.setColor(QPalette::Link, 0x5FD0C5);
  for (const QPalette::ColorRole role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, 0xE2E4E9);
    palette.setColor(QPalette::Disabled, role, 0x747983);
  }
  QApplication::setPalette(palette);
  qApp->setStyleSheet(
      "QToolButton:checked { background: palette(highlight); border: 0; border-radius: 3px; "
      "padding: 3px }"
      "QToolBar { border: 0; border-bottom: 1px solid palette(base); padding: 2px }"
      "QToolBar::separator { background: palette(mid); width: 1px; margin: 6px }"
      "QToolTip { background: #16181C; color: #E2E4E9; border: 1px solid #4A4E58; padding: 4px }");
}

int run_window(const std::filesystem::path& input, const InputOptions& options,
               const std::string& vmc, const Background& background) {
  apply_theme();
  MainWindow window;
  choose_background(window.viewport(), background);
  // A wrong path on the command line is answered there, as by the other commands.
  if (const Diagnostics found =
          input.empty() ? Diagnostics{} : window.workspace().open(input, options);
      found.has_errors()) {
    std::cerr << to_string(found);
    return 1;
  }
  if (const Diagnostics found = vmc.empty() ? Diagnostics{} : window.tracker().listen(vmc);
      found.has_errors()) {
    std::cerr << to_string(cli::of_vmc_option(found));
    return 1;
  }
  QObject::connect(
      &window.viewport(), &Viewport::failed, &window,
      [](const QString& cause) {
        std::cerr << cause.toStdString();
        QApplication::exit(1);
      },
      Qt::QueuedConnection);
  window.show();
  QTimer::singleShot(0, &window, [&window] {
    window.viewport().frame_selection();  // Now that it has its size.
    window.files().track_open_files();
  });

  QElapsedTimer since_frame;
  since_frame.start();
  QTimer clock;
  clock.setTimerType(Qt::PreciseTimer);
  clock.callOnTimeout([&] {
    const double seconds = static_cast<double>(since_frame.nsecsElapsed()) * 1e-9;
    since_frame.start();
    window.workspace().advance(seconds);
  });
  clock.start(16);
  return QApplication::exec();
}

}  // namespace flounce::editor
