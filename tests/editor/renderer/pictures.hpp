#pragma once

#include <QImage>

namespace flounce::editor {

/// How many pixels of two pictures of one size differ plainly: by over a tenth, in some channel.
int differing_pixels(const QImage& a, const QImage& b);

}  // namespace flounce::editor
