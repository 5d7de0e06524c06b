#pragma once

#include <QObject>
#include <QTimer>
#include <optional>

#include "document/work.hpp"
#include "renderer/draw_list.hpp"
#include "session/clipping_scan.hpp"

namespace flounce::editor {

class Workspace;

/// While it is on, keeps the clipping of the open character measured: in the frame that is shown,
/// and along the timeline.
class ClippingMonitor : public QObject {
  Q_OBJECT

 public:
  explicit ClippingMonitor(Workspace& workspace);

  void set_on(bool on);
  [[nodiscard]] bool is_measuring() const { return delay_.isActive() || scan_.has_value(); }

  /// At clipping_fps from time 0; m.
  [[nodiscard]] const std::vector<float>& samples() const { return samples_; }
  /// The same before the last edit; or empty.
  [[nodiscard]] const std::vector<float>& earlier_samples() const { return earlier_samples_; }

  /// Draws the lines along which hair and clothes cut the body.
  void draw(DrawList& list);
  /// Pauses on a sample's frame.
  void go_to(std::size_t sample);

 Q_SIGNALS:
  void changed();

 private:
  void forget();
  void follow_edit();
  void start_scan();
  void poll();

  Workspace& workspace_;
  bool is_on_ = false;
  QTimer delay_;
  std::optional<Work> measured_;
  std::optional<ClippingGauge> gauge_;
  std::optional<ClippingScan> scan_;
  std::vector<float> samples_;
  std::vector<float> earlier_samples_;
};

}  // namespace flounce::editor
