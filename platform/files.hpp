#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>

namespace flounce::platform {

enum class Opening : std::uint8_t { create_new, overwrite };

/// Opens a file to write bytes. Null sets errno.
[[nodiscard]] std::FILE* open_to_write(const std::filesystem::path& file, Opening opening);

/// Waits until what has been flushed is on the disk. False sets errno.
[[nodiscard]] bool sync_to_disk(std::FILE* stream);

/// Whether the name stands for a pipe or a device, which cannot be replaced as a file can.
[[nodiscard]] bool is_pipe_or_device(const std::filesystem::path& file);

}  // namespace flounce::platform
