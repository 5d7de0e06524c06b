#include "assets/mmd/vmd_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "assets/byte_reader.hpp"
#include "assets/mmd/mmd.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

constexpr std::string_view vmd_signature = "Vocaloid Motion Data ";

class VmdParser : ByteReader {
 public:
  VmdParser(std::string_view bytes, Diagnostics& diagnostics)
      : ByteReader(bytes), diagnostics_(diagnostics) {}

  VmdMotion parse() {
    const std::string version = name(30);
    if (!version.starts_with(vmd_signature)) {
      fail("this is not a VMD file: it does not begin with \"Vocaloid Motion Data\"");
    }
    take(version.ends_with("file") ? 10 : 20);  // The model that it was made on.
    list("bone keys", 111, [&] { bone_key(); });
    optional_list("morph keys", 23, [&] { morph_key(); });
    try {
      optional_list("camera keys", 61, [&] { take(61); });
      optional_list("light keys", 28, [&] { take(28); });
      optional_list("shadow keys", 9, [&] { take(9); });
      optional_list("IK keys", 9, [&] { ik_key(); });
    } catch (const BadFile& fault) {
      diagnostics_.warning("", fmt::format("{}; the rest is passed over", fault.what()));
    }
    return std::move(motion_);
  }

 private:
  /// Each version of MMD added lists, so a file may end after any of them. Some tools pad it.
  template <typename ReadOne>
  void optional_list(std::string_view things, std::size_t size, const ReadOne& read_one) {
    if (!only_padding_is_left()) {
      list(things, size, read_one);
    }
  }

  void warn_of_key() {
    if (!std::exchange(has_warned_, true)) {
      diagnostics_.warning("", place() + ": it is not finite; every such key is left out");
    }
  }

  std::string name(std::size_t size) { return std::string(fixed_text(size)); }

  void bone_key() {
    const std::string bone = name(vmd_name_size);
    const auto frame = read<std::uint32_t>();
    VmdBoneKey key{read<glm::vec3>() * mmd_mirror, mirrored(rotation(), mmd_mirror)};
    // Each row of 16 bytes begins with one curve, a byte in every four, and repeats the row before
    // it a byte further on. A key with no physics has a mark over two bytes of the first row.
    const std::string_view rows = take(64);
    for (std::size_t curve = 0; curve < key.easings.size(); ++curve) {
      const auto fraction = [&](std::size_t at) {
        const auto byte = static_cast<unsigned char>(rows[16 * curve + at]);
        return std::min(static_cast<float>(byte) / 127.0F, 1.0F);
      };
      key.easings.at(curve) = {{fraction(0), fraction(4)}, {fraction(8), fraction(12)}};
    }
    constexpr std::string_view no_physics = "\x63\x0F";
    key.has_physics = rows.substr(2, 2) != no_physics || rows.substr(17, 2) == no_physics;
    if (is_finite(key.offset) && is_finite(key.rotation)) {
      motion_.bones[bone][frame] = key;
    } else {
      warn_of_key();
    }
  }

  void morph_key() {
    const std::string morph = name(vmd_name_size);
    const auto frame = read<std::uint32_t>();
    if (const auto weight = read<float>(); std::isfinite(weight)) {
      motion_.morphs[morph][frame] = weight;
    } else {
      warn_of_key();
    }
  }

  /// A name has room for 20 bytes here, but no more of it counts than anywhere else.
  void ik_key() {
    constexpr std::size_t room = 20;
    const auto frame = read<std::uint32_t>();
    take(1);  // Whether the model is shown.
    for (std::size_t left = count("switches", room + 1); left > 0; --left) {
      auto& keys = motion_.ik[name(room).substr(0, vmd_name_size)];
      keys[frame] = read<std::uint8_t>() != 0;
    }
  }

  Diagnostics& diagnostics_;
  VmdMotion motion_;
  bool has_warned_ = false;
};

}  // namespace

bool is_vmd(const std::filesystem::path& file, std::string_view bytes) {
  return bytes.starts_with(vmd_signature) || lower_case_extension(file) == ".vmd";
}

VmdMotion parse_vmd(std::string_view bytes, Diagnostics& diagnostics) {
  return VmdParser(bytes, diagnostics).parse();
}

}  // namespace flounce
