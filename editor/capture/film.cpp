#include "capture/film.hpp"

#include <QFile>
#include <QStandardPaths>
#include <bit>

namespace flounce::editor {
namespace {

constexpr const char* film_name = "film";
constexpr int no_timeout = -1;

QStringList encoding(FilmFormat format, QSize size) {
  if (format == FilmFormat::gif) {
    // One palette for the whole film, and an ordered dither, which holds still and packs well.
    return {"-vf",
            "split[a][b];[a]palettegen[colors];"
            "[b][colors]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle",
            "-f", "gif"};
  }
  // Players want 4:2:0, which wants sides of even length. A black edge would spoil a keyed film.
  const QString even = QString("pad=iw+%1:ih+%2,fillborders=right=%1:bottom=%2:mode=smear")
                           .arg(size.width() % 2)
                           .arg(size.height() % 2);
  return {"-vf",         even + ",scale=out_color_matrix=bt709,format=yuv420p",
          "-colorspace", "bt709",
          "-crf",        "18",
          "-movflags",   "+faststart",
          "-f",          "mp4"};
}

}  // namespace

Film::~Film() {
  ffmpeg_.kill();
  ffmpeg_.waitForFinished(no_timeout);
}

Diagnostics Film::start(FilmFormat format, QSize size, double fps) {
  Diagnostics diagnostics;
  const QString program = QStandardPaths::findExecutable("ffmpeg");
  if (program.isEmpty()) {
    diagnostics.error("",
                      "a GIF or an MP4 needs ffmpeg, which is not on the PATH; install it, or "
                      "save the frames as .png");
    return diagnostics;
  }
  if (!folder_.isValid()) {
    diagnostics.error("",
                      "no temporary folder for the film: " + folder_.errorString().toStdString());
    return diagnostics;
  }
  const QStringList input{"-loglevel",
                          "error",
                          "-f",
                          "rawvideo",
                          "-pixel_format",
                          std::endian::native == std::endian::little ? "bgra" : "argb",
                          "-video_size",
                          QString("%1x%2").arg(size.width()).arg(size.height()),
                          "-framerate",
                          QString::number(fps),
                          "-i",
                          "pipe:0"};
  ffmpeg_.setWorkingDirectory(folder_.path());
  ffmpeg_.start(program, input + encoding(format, size) + QStringList{film_name});
  if (!ffmpeg_.waitForStarted(no_timeout)) {
    diagnostics.error("", "ffmpeg did not start: " + ffmpeg_.errorString().toStdString());
  }
  return diagnostics;
}

bool Film::add(const QImage& frame) {
  if (ffmpeg_.state() != QProcess::Running) {
    return false;
  }
  ffmpeg_.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
  while (ffmpeg_.bytesToWrite() > 0) {
    if (!ffmpeg_.waitForBytesWritten(no_timeout)) {
      return false;
    }
  }
  return true;
}

Result<QByteArray> Film::finish() {
  ffmpeg_.closeWriteChannel();
  ffmpeg_.waitForFinished(no_timeout);
  Result<QByteArray> result;
  QFile file(folder_.filePath(film_name));
  if (ffmpeg_.exitStatus() == QProcess::NormalExit && ffmpeg_.exitCode() == 0 &&
      file.open(QIODevice::ReadOnly)) {
    result.value = file.readAll();
  } else {
    const QByteArray cause = ffmpeg_.readAllStandardError().simplified();
    result.diagnostics.error(
        "", "ffmpeg failed" + (cause.isEmpty() ? std::string() : ": " + cause.toStdString()));
  }
  return result;
}

}  // namespace flounce::editor
