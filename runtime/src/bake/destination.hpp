#pragma once

#include "bake/glb.hpp"

namespace flounce {

/// Marks the last animation, by which check_bake_path knows an earlier bake. Nothing may be added
/// to the buffer afterwards.
void mark_as_baked(Glb& glb);

/// An error if the file is among `inputs`, or holds anything but an earlier `product`, such as
/// "bake".
[[nodiscard]] Diagnostics check_overwrite(const std::filesystem::path& file,
                                          std::span<const std::filesystem::path> inputs,
                                          const std::string& product,
                                          bool (*is_earlier)(const std::filesystem::path&));

}  // namespace flounce
