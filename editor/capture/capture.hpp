#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "renderer/stage_drawing.hpp"

// Pictures and films, for the command line and for the window's menu. Those that draw need a
// QGuiApplication and its thread, and draw in an OpenGL context of their own. A file is written
// whole or not at all, and never over one that the scene was read from.
namespace flounce::editor {

struct CaptureOptions {
  /// A `.png`, a `.gif` or an `.mp4`. A `.png` with a duration is a sequence: `NAME-0000.png` on.
  std::filesystem::path output;
  double at = 0.0;                 ///< The time of the first frame; s.
  std::optional<double> duration;  ///< s. A film with none runs to the scene's end.
  double fps = 25.0;
  Camera camera{.yaw = 25.0};  ///< Gives the direction, and the size of the whole picture.
  double zoom = 1.0;           ///< At 1 the picture holds the whole motion.
  bool follow = false;         ///< The camera rides with the first character, and fits it alone.
  /// A bone or a humanoid role of the first character, to ride with and fit instead.
  std::optional<std::string> aim;
  ViewOptions view;
  bool compare = false;  ///< The animation alone on the left, the physics on the right.
  bool force = false;    ///< Replaces a file that is not an earlier capture.
  /// Called now and then with the fraction that is done. False stops, with no error and no film.
  std::function<bool(double)> progress;
};

/// Plays the scene from its start, and saves what `options` ask for. `Stage::scene()` gives a
/// running stage's scene, with its present rig and clip.
[[nodiscard]] Diagnostics capture(const LoadedScene& scene, const CaptureOptions& options);

/// Whatever `capture` would refuse about its files and its aim. It writes nothing.
[[nodiscard]] Diagnostics check_capture(const LoadedScene& scene, const CaptureOptions& options);

/// How long a capture lasts from its first frame: 0 for one picture; s.
[[nodiscard]] double capture_duration(const LoadedScene& scene, const CaptureOptions& options);

/// Saves the stage's present frame as a PNG of the camera's size, in place of any other picture.
[[nodiscard]] Diagnostics save_picture(const Stage& stage, const ViewOptions& view,
                                       const Camera& camera, const std::filesystem::path& output);

/// An error unless OpenGL 3.3 can be drawn with.
[[nodiscard]] Diagnostics check_opengl();

}  // namespace flounce::editor
