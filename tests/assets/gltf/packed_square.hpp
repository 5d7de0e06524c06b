#pragma once

#include <meshoptimizer.h>

#include <cstdint>
#include <string>
#include <vector>

#include "flounce/glm.hpp"

namespace flounce::testing {

/// A square as gltfpack writes one: its views compressed, and its normals in octahedral form.
struct PackedSquare {
  std::vector<glm::vec3> positions{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
  std::string json;  ///< Its first buffer has no URI.
  std::string binary;

  PackedSquare() {
    const std::vector<unsigned> corners{0, 1, 2, 2, 1, 3};
    const std::vector normals(4, glm::vec4(0, 0.6F, 0.8F, 0));
    std::vector<std::uint32_t> octahedral(4);
    meshopt_encodeFilterOct(octahedral.data(), 4, 4, 8, &normals[0].x);
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    std::vector<unsigned char> room(4096);
    std::string views;
    const auto add_view = [&](std::size_t size, const std::string& how,
                              const std::string& stride = "") {
      views +=
          ",{" + stride +
          R"("buffer":1,"byteLength":48,"extensions":{"EXT_meshopt_compression":{"buffer":0,"byteOffset":)" +
          std::to_string(binary.size()) + R"(,"byteLength":)" + std::to_string(size) + "," + how +
          "}}}";
      binary.append(reinterpret_cast<const char*>(room.data()), size);
    };
    add_view(meshopt_encodeVertexBuffer(room.data(), room.size(), positions.data(), 4, 12),
             R"("mode":"ATTRIBUTES","count":4,"byteStride":12)");
    add_view(meshopt_encodeVertexBuffer(room.data(), room.size(), octahedral.data(), 4, 4),
             R"("mode":"ATTRIBUTES","count":4,"byteStride":4,"filter":"OCTAHEDRAL")",
             R"("byteStride":4,)");
    add_view(meshopt_encodeIndexBuffer(room.data(), room.size(), corners.data(), 6),
             R"("mode":"TRIANGLES","count":6,"byteStride":2)");
    json = R"({"asset":{"version":"2.0"},"extensionsRequired":["EXT_meshopt_compression"],
      "buffers":[{},{"byteLength":144,"extensions":{"EXT_meshopt_compression":{"fallback":true}}}],
      "bufferViews":[)" +
           views.substr(1) + R"(],"accessors":[
      {"bufferView":0,"componentType":5126,"type":"VEC3","count":4},
      {"bufferView":1,"componentType":5120,"type":"VEC3","count":4,"normalized":true},
      {"bufferView":2,"componentType":5123,"type":"SCALAR","count":6}],"nodes":[{"mesh":0}],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1},"indices":2}]}]})";
  }
};

}  // namespace flounce::testing
