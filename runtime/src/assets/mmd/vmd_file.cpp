#include "assets/mmd/vmd_file.hpp"

#include <algorithm>

#include "assets/byte_reader.hpp"
#include "assets/mmd/mmd.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

constexpr std::string_view vmd_signature = "Vocaloid Motion Data ";

class VmdParser : ByteReader {
 public:
  using ByteReader::ByteReader;

  // Each version of MMD added lists, so a file may end after any of them.
  VmdMotion parse() {
    const std::string version = name(30);
    if (!version.starts_with(vmd_signature)) {
      fail("this is not a VMD file: it does not begin with \"Vocaloid Motion Data\"");
    }
    take(version.ends_with("file") ? 10 : 20);  // The model that it was made on.
    list("bone keys", 111, [&] { bone_key(); });
    optional_list("morph keys", 23, [&] { morph_key(); });
    optional_list("camera keys", 61, [&] { take(61); });
    optional_list("light keys", 28, [&] { take(28); });
    optional_list("shadow keys", 9, [&] { take(9); });
    optional_list("IK keys", 9, [&] { ik_key(); });
    return std::move(motion_);
  }

 private:
  template <typename ReadOne>
  void optional_list(std::string_view things, std::size_t size, const ReadOne& read_one) {
    if (!at_end()) {
      list(things, size, read_one);
    }
  }

  /// What follows the first zero is whatever was in memory.
  std::string name(std::size_t size) {
    const std::string_view bytes = take(size);
    return std::string(bytes.substr(0, bytes.find('\0')));
  }

  void bone_key() {
    auto& keys = motion_.bones[name(vmd_name_size)];
    VmdBoneKey& key = keys[read<std::uint32_t>()];
    key.offset = read<glm::vec3>() * mmd_mirror;
    if (!is_finite(key.offset)) {
      fail("its position is not finite");
    }
    key.rotation = mirrored(rotation(), mmd_mirror);
    // Each row of 16 bytes begins with one curve, a byte in every four.
    for (Easing& easing : key.easings) {
      const std::string_view row = take(16);
      const auto fraction = [&](std::size_t at) {
        return std::min(static_cast<float>(static_cast<unsigned char>(row[at])) / 127.0F, 1.0F);
      };
      easing = {{fraction(0), fraction(4)}, {fraction(8), fraction(12)}};
    }
  }

  void morph_key() {
    auto& keys = motion_.morphs[name(vmd_name_size)];
    float& weight = keys[read<std::uint32_t>()];
    weight = read<float>();
    if (!std::isfinite(weight)) {
      fail("its weight is not finite");
    }
  }

  void ik_key() {
    const auto frame = read<std::uint32_t>();
    take(1);  // Whether the model is shown.
    for (std::size_t left = count("switches", vmd_ik_name_size + 1); left > 0; --left) {
      auto& keys = motion_.ik[name(vmd_ik_name_size)];
      keys[frame] = read<std::uint8_t>() != 0;
    }
  }

  VmdMotion motion_;
};

}  // namespace

bool is_vmd(const std::filesystem::path& file) { return lower_case_extension(file) == ".vmd"; }

VmdMotion parse_vmd(std::string_view bytes) { return VmdParser(bytes).parse(); }

}  // namespace flounce
