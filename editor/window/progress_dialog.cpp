#include "window/progress_dialog.hpp"

#include <QProgressDialog>
#include <QTimer>
#include <atomic>
#include <future>

namespace flounce::editor {

bool run_behind_progress(QWidget* window, const QString& title, const QString& label,
                         const std::function<void(const Progress&)>& work) {
  std::atomic<double> done = 0.0;
  std::atomic<bool> wanted = true;
  std::future<void> outcome = std::async(std::launch::async, [&] {
    work([&](double fraction) {
      done = fraction;
      return wanted.load();
    });
  });

  constexpr int steps = 1000;
  QProgressDialog dialog(label, "Cancel", 0, steps, window);
  dialog.setWindowTitle(title);
  dialog.setMinimumWidth(360);
  dialog.setAutoReset(false);
  QTimer poll;
  poll.callOnTimeout([&] {
    if (outcome.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
      dialog.accept();
    } else {
      dialog.setValue(static_cast<int>(done * steps));
    }
  });
  poll.start(30);
  wanted = dialog.exec() == QDialog::Accepted && !dialog.wasCanceled();
  outcome.get();
  return wanted;
}

}  // namespace flounce::editor
