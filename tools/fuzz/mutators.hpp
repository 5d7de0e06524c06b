#pragma once

#include <cstdint>

#include "target.hpp"

// Changes that keep an input's structure. Each sometimes changes plain bytes instead.
namespace flounce::fuzz {

/// The bits of a float or an integer at which code tends to break.
[[nodiscard]] std::uint32_t awkward_word(Random& random);

[[nodiscard]] std::string mutate_binary(std::string input, Random& random);
[[nodiscard]] std::string mutate_json_lines(std::string input, Random& random);

/// The JSON or the buffer of a GLB file, or the text of a glTF one.
[[nodiscard]] std::string mutate_gltf(std::string input, Random& random);

/// These read the field tables, so they set any field, to values up to the ends of its range.
[[nodiscard]] std::string mutate_rig(std::string input, Random& random);
[[nodiscard]] std::string mutate_scene(std::string input, Random& random);

}  // namespace flounce::fuzz
