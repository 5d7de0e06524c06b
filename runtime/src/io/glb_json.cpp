#include "io/glb_json.hpp"

#include <array>
#include <cstdint>
#include <fstream>

namespace flounce {

nlohmann::json read_glb_json(const std::filesystem::path& file) {
  struct Header {
    std::array<char, 4> magic;
    std::uint32_t version;
    std::uint32_t file_size;
    std::uint32_t chunk_size;
    std::array<char, 4> chunk_type;
  } header{};
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) {
    return {};
  }
  std::ifstream stream(file, std::ios::binary);
  stream.read(reinterpret_cast<char*>(&header), sizeof header);
  if (!stream || header.magic != std::array{'g', 'l', 'T', 'F'} || header.chunk_size > size) {
    return {};
  }
  std::string text(header.chunk_size, ' ');
  stream.read(text.data(), header.chunk_size);
  return nlohmann::json::parse(text, nullptr, false);
}

bool is_vrm(const nlohmann::json& gltf) {
  using Pointer = nlohmann::json::json_pointer;
  return gltf.contains(Pointer("/extensions/VRM/humanoid")) ||
         gltf.contains(Pointer("/extensions/VRMC_vrm/humanoid"));
}

}  // namespace flounce
