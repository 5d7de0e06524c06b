#include "capture/signature.hpp"

#include <QFile>
#include <QImageReader>

namespace flounce::editor {
namespace {

constexpr const char* maker_key = "Software";
constexpr const char* maker = "Flounce";

/// For a GIF, a comment extension and the trailer; for an MP4, a `free` box. The length in each
/// counts the maker's name.
QByteArray film_ending(FilmFormat format) {
  return format == FilmFormat::gif ? QByteArrayLiteral("!\376\7Flounce\0;")
                                   : QByteArrayLiteral("\0\0\0\17freeFlounce");
}

}  // namespace

void sign_picture(QImage& image) { image.setText(maker_key, maker); }

void sign_film(QByteArray& film, FilmFormat format) {
  if (format == FilmFormat::gif) {
    film.chop(1);  // Its trailer.
  }
  film += film_ending(format);
}

bool is_earlier_capture(const std::filesystem::path& file) {
  QFile held(file);
  if (!held.open(QIODevice::ReadOnly)) {
    return false;
  }
  const auto ends_as = [&](FilmFormat format) {
    const QByteArray ending = film_ending(format);
    return held.size() > ending.size() && held.seek(held.size() - ending.size()) &&
           held.readAll() == ending;
  };
  return QImageReader(&held, "png").text(maker_key) == maker || ends_as(FilmFormat::gif) ||
         ends_as(FilmFormat::mp4);
}

}  // namespace flounce::editor
