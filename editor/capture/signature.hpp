#pragma once

#include <QByteArray>
#include <QImage>
#include <filesystem>

#include "capture/film.hpp"

// A capture says inside itself that Flounce made it, so that the next one may replace it.
namespace flounce::editor {

/// Adds a text that a PNG of it keeps.
void sign_picture(QImage& image);

/// Adds a comment that players skip.
void sign_film(QByteArray& film, FilmFormat format);

[[nodiscard]] bool is_earlier_capture(const std::filesystem::path& file);

}  // namespace flounce::editor
