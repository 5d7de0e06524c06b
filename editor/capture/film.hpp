#pragma once

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>
#include <cstdint>

#include "flounce/diagnostics.hpp"

namespace flounce::editor {

enum class FilmFormat : std::uint8_t { gif, mp4 };

/// Turns frames into a film with ffmpeg, which sees none of the user's file names.
class Film {
 public:
  Film() = default;
  Film(const Film&) = delete;
  Film& operator=(const Film&) = delete;
  ~Film();

  /// An error if ffmpeg is not on the PATH, or does not start.
  [[nodiscard]] Diagnostics start(FilmFormat format, QSize size, double fps);

  /// Takes an RGB32 or ARGB32 image of the film's size. A GIF is clear where alpha is under a half.
  /// False once ffmpeg has failed; finish gives the cause.
  bool add(const QImage& frame);

  /// The film's bytes.
  [[nodiscard]] Result<QByteArray> finish();

 private:
  QTemporaryDir folder_;
  QProcess ffmpeg_;
};

}  // namespace flounce::editor
