#include "capture/capture.hpp"

#include <algorithm>
#include <cmath>

#include "capture/aim.hpp"
#include "capture/film.hpp"
#include "capture/framing.hpp"
#include "capture/saving.hpp"
#include "capture/signature.hpp"
#include "capture/studio.hpp"
#include "document/paths.hpp"
#include "renderer/path_marks.hpp"

namespace flounce::editor {
namespace {

namespace fs = std::filesystem;

long frames_in(const LoadedScene& scene, const CaptureOptions& options) {
  return std::max(std::lround(capture_duration(scene, options) * options.fps), 1L);
}

bool is_sequence(const CaptureOptions& options) {
  return options.duration && ending_of(options.output) == ".png";
}

fs::path file_of(const CaptureOptions& options, long frame) {
  fs::path file = options.output;
  if (is_sequence(options)) {
    const std::string number = QString("-%1").arg(frame, 4, 10, QChar('0')).toStdString();
    file.replace_filename(file.stem().string() + number + file.extension().string());
  }
  return file;
}

/// One run of a scene before the camera.
class Recording {
 public:
  Recording(const LoadedScene& scene, const CaptureOptions& options)
      : options_(options),
        stage_(scene),
        camera_(options.camera),
        frames_(frames_in(scene, options)) {
    const std::string ending = ending_of(options.output);
    if (ending != ".png") {
      format_ = ending == ".gif" ? FilmFormat::gif : FilmFormat::mp4;
    }
    if (options.aim) {
      aim_.emplace(stage_, *find_aim(scene, *options.aim));
    }
    if (options.compare) {
      LoadedScene alone = scene;
      for (SceneCharacter& character : alone.scene.characters) {
        character.weight = 0.0F;
      }
      animation_.emplace(std::move(alone));
      camera_.size.x = std::floor(camera_.size.x / 2.0);
    }
  }

  Diagnostics run() {
    const Result<std::unique_ptr<Studio>> studio = Studio::open(camera_.size);
    if (!studio) {
      return studio.diagnostics;
    }
    return format_ ? shoot_film(**studio, *format_) : shoot_pictures(**studio);
  }

 private:
  [[nodiscard]] double time_of(long frame) const {
    return options_.at + static_cast<double>(frame) / options_.fps;
  }

  /// Goes there by the 60 frames a second of `flounce simulate`. False if the user has stopped.
  bool play_to(double time) {
    constexpr double rate = 60.0;
    constexpr double rounding = 1e-6;
    while (stage_.time() < time) {
      const double next = std::min(std::floor(stage_.time() * rate + 1.0 + rounding) / rate, time);
      stage_.advance_to(next);
      if (animation_) {
        animation_->advance_to(next);
      }
      if (options_.progress && !options_.progress(done_)) {
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool follows() const { return options_.follow && !stage_.characters().empty(); }

  /// What the camera must hold in this frame; from the first character's root, if it follows that.
  [[nodiscard]] std::vector<glm::dvec3> subject_points(const Stage& stage) const {
    std::vector<glm::dvec3> points = follows() ? points_of(stage, 0) : points_of(stage);
    if (follows()) {
      for (glm::dvec3& point : points) {
        point -= stage.input(0).root.position;
      }
    } else {
      std::ranges::copy(near_prop_points(stage), std::back_inserter(points));
    }
    return points;
  }

  /// Plays the motion once to see where it goes, and goes back to the start.
  bool fit_camera() {
    constexpr long most_samples = 200;
    constexpr double filled = 0.8;  // Of each side of the picture.
    Framing framing(camera_, filled);
    for (long frame = 0; frame < frames_; frame += 1 + frames_ / most_samples) {
      if (!play_to(time_of(frame))) {
        return false;
      }
      framing.include(subject_points(stage_));
      if (animation_) {
        framing.include(subject_points(*animation_));
      }
    }
    if (!options_.follow && (options_.view.paths || options_.view.path_axes)) {
      framing.include(path_points(stage_));
    }
    camera_ = framing.camera();
    if (options_.compare) {
      camera_.pan({0.0, 0.03 * camera_.size.y});  // Clear of the labels.
    }
    camera_.zoom(1.0 / options_.zoom);
    if (frames_ > 1) {
      stage_.reset();
      if (animation_) {
        animation_->reset();
      }
    }
    return true;
  }

  [[nodiscard]] Camera present_camera() const {
    Camera camera = camera_;
    if (aim_) {
      camera.frame(aim_->ball(stage_));
      camera.zoom(1.0 / options_.zoom);
    } else if (follows()) {
      camera.target += stage_.input(0).root.position;
    }
    return camera;
  }

  /// Nothing if the user has stopped.
  std::optional<QImage> shoot(Studio& studio, long frame) {
    done_ = static_cast<double>(frame) / static_cast<double>(frames_);
    if ((frame == 0 && !aim_ && !fit_camera()) || !play_to(time_of(frame))) {
      return std::nullopt;
    }
    const Camera camera = present_camera();
    const QImage physics = studio.shoot(stage_, options_.view, camera);
    const ViewOptions bare{.background = options_.view.background};
    return animation_ ? side_by_side(studio.shoot(*animation_, bare, camera), "Animation alone",
                                     physics, "With Flounce")
                      : physics;
  }

  Diagnostics shoot_pictures(Studio& studio) {
    Diagnostics diagnostics;
    for (long frame = 0; frame < frames_ && !diagnostics.has_errors(); ++frame) {
      const std::optional<QImage> image = shoot(studio, frame);
      if (!image) {
        break;
      }
      diagnostics = save_png(*image, file_of(options_, frame), stage_.scene(), options_.force);
    }
    return diagnostics;
  }

  Diagnostics shoot_film(Studio& studio, FilmFormat format) {
    const glm::ivec2 panel(glm::round(camera_.size));
    Film film;
    if (Diagnostics refused =
            film.start(format, {panel.x * (animation_ ? 2 : 1), panel.y}, options_.fps);
        refused.has_errors()) {
      return refused;
    }
    for (long frame = 0; frame < frames_; ++frame) {
      const std::optional<QImage> image = shoot(studio, frame);
      if (!image) {
        return {};
      }
      if (!film.add(*image)) {
        break;
      }
    }
    Result<QByteArray> bytes = film.finish();
    if (!bytes) {
      return bytes.diagnostics;
    }
    sign_film(*bytes, format);
    return save_capture(*bytes, options_.output, stage_.scene(), options_.force);
  }

  const CaptureOptions& options_;
  Stage stage_;
  std::optional<Stage> animation_;  ///< The same with no physics, for a comparison.
  Camera camera_;                   ///< Of one panel.
  std::optional<Aim> aim_;
  std::optional<FilmFormat> format_;
  long frames_;
  double done_ = 0.0;
};

}  // namespace

double capture_duration(const LoadedScene& scene, const CaptureOptions& options) {
  const double rest = scene.scene.duration - options.at;
  const double whole = rest > 0.0 ? rest : scene.scene.duration;
  return options.duration.value_or(ending_of(options.output) == ".png" ? 0.0 : whole);
}

Diagnostics check_capture(const LoadedScene& scene, const CaptureOptions& options) {
  const std::string ending = ending_of(options.output);
  if (ending != ".png" && ending != ".gif" && ending != ".mp4") {
    return error_at(options.output, "the name must end in .png, .gif or .mp4");
  }
  if (options.view.background == no_background && ending == ".mp4") {
    return error_at(options.output,
                    "an MP4 cannot be transparent; give the background a colour, or save a .gif, "
                    "or frames as .png");
  }
  if (options.aim) {
    if (const Result<Index> bone = find_aim(scene, *options.aim); !bone) {
      return bone.diagnostics;
    }
  }
  for (long frame = 0; frame < (is_sequence(options) ? frames_in(scene, options) : 1); ++frame) {
    if (const auto output = open_capture(file_of(options, frame), scene, options.force); !output) {
      return output.diagnostics;
    }
  }
  return {};
}

Diagnostics capture(const LoadedScene& scene, const CaptureOptions& options) {
  // Whatever can be refused is refused before the long work.
  const Diagnostics refused = check_capture(scene, options);
  return refused.has_errors() ? refused : Recording(scene, options).run();
}

Diagnostics save_picture(const Stage& stage, const ViewOptions& view, const Camera& camera,
                         const fs::path& output) {
  if (ending_of(output) != ".png") {
    return error_at(output, "the name must end in .png");
  }
  const Result<std::unique_ptr<Studio>> studio = Studio::open(camera.size);
  return studio ? save_png((*studio)->shoot(stage, view, camera), output, stage.scene(), true)
                : studio.diagnostics;
}

Diagnostics check_opengl() { return Studio::open({1.0, 1.0}).diagnostics; }

}  // namespace flounce::editor
