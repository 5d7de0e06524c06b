#pragma once

#include <cstdint>
#include <filesystem>

namespace flounce::editor {

/// What a file could be opened as.
enum class FileUse : std::uint8_t { avatar, either, motion };

/// `either` is an FBX with a skin and one take, as motion libraries give them out.
[[nodiscard]] FileUse use_of(const std::filesystem::path& file);

}  // namespace flounce::editor
