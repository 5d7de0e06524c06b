#pragma once

#include <gmock/gmock.h>

#include "flounce/stage.hpp"
#include "support/files.hpp"

namespace flounce::testing {

/// A folder with `swing.gltf` and its rig. The bone Top is 1 m up, and End is 0.5 m along X from
/// Arm, which sits on Top. A ball on Arm's end hangs from Top by a hinge about Z.
class SwingFolder : public ScratchFolder {
 public:
  SwingFolder() {
    // The clip "rise" takes Top from 1 m to 2 m in 1 s.
    write("swing.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "nodes": [{"name": "Top", "translation": [0, 1, 0], "children": [1]},
                {"name": "Arm", "children": [2]}, {"name": "End", "translation": [0.5, 0, 0]}],
      "buffers": [{"byteLength": 32, "uri":
        "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAACAPwAAAAAAAAAAAAAAQAAAAAA="}],
      "bufferViews": [{"buffer": 0, "byteLength": 8}, {"buffer": 0, "byteOffset": 8, "byteLength": 24}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
                    {"bufferView": 1, "componentType": 5126, "count": 2, "type": "VEC3"}],
      "animations": [{"name": "rise", "samplers": [{"input": 0, "output": 1}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
    write("swing.rig.json", R"({"version": 1, "model": "swing.gltf",
      "bodies": [{"name": "top", "bone": "Top", "mass": 0},
                 {"name": "ball", "bone": "Arm", "offset": {"position": [0.5, 0, 0]},
                  "shape": {"type": "sphere", "radius": 0.1}, "linearDamping": 0.9}],
      "constraints": [{"a": "top", "b": "ball", "angular": {"lower": [0, 0, 1], "upper": [0, 0, -1]}}]})");
  }

  /// Writes a scene of one swing, with more members for the character and for the scene.
  std::filesystem::path scene(const std::string& character, const std::string& more = "") {
    return write("test.scene.json", R"({"version": 1, "characters": [{"rig": "swing.rig.json", )" +
                                        character + "}], " + more + "}");
  }

  Stage stage(const std::string& character, const std::string& more = "") {
    Result<LoadedScene> loaded = load_input(scene(character, more));
    EXPECT_EQ(to_string(loaded.diagnostics), "");
    return Stage(std::move(*loaded));
  }
};

/// Plays on at 60 frames a second, up to that frame.
inline void play_to(Stage& stage, std::uint64_t frame) {
  while (stage.frame() < frame) {
    stage.advance_to(static_cast<double>(stage.frame() + 1) / 60.0);
  }
}

}  // namespace flounce::testing
