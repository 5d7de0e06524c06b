#include "capture/saving.hpp"

#include <QBuffer>

#include "capture/signature.hpp"

namespace flounce::editor {

namespace fs = std::filesystem;

Diagnostics error_at(const fs::path& file, std::string message) {
  Diagnostics diagnostics;
  diagnostics.add({.file = file.string(), .message = std::move(message)});
  return diagnostics;
}

Result<cli::Output> open_capture(const fs::path& file, const LoadedScene& scene, bool force) {
  return cli::Output::open(file, scene.files, {"an earlier capture", is_earlier_capture, force});
}

Diagnostics save_capture(const QByteArray& bytes, const fs::path& file, const LoadedScene& scene,
                         bool force) {
  Result<cli::Output> output = open_capture(file, scene, force);
  if (!output) {
    return output.diagnostics;
  }
  output->write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
  return output->commit();
}

Diagnostics save_png(QImage image, const fs::path& file, const LoadedScene& scene, bool force) {
  sign_picture(image);
  QBuffer buffer;
  if (!image.save(&buffer, "PNG")) {
    return error_at(file, "there is no memory for a picture of this size");
  }
  return save_capture(buffer.data(), file, scene, force);
}

}  // namespace flounce::editor
