#include <algorithm>
#include <map>

#include "assets/byte_reader.hpp"
#include "assets/clip_binding.hpp"
#include "assets/mmd.hpp"
#include "assets/transcoder.hpp"
#include "base/math.hpp"
#include "flounce/bone_rules.hpp"
#include "loading/source_file.hpp"
#include "model/bone_frame.hpp"

namespace flounce {
namespace {

constexpr std::string_view vmd_signature = "Vocaloid Motion Data ";
constexpr double vmd_frame_rate = 30.0;
constexpr std::size_t vmd_name_size = 15;
constexpr std::size_t vmd_ik_name_size = 20;

struct VmdBoneKey {
  glm::vec3 offset{0.0F};  ///< From rest, in the model's axes and the file's units.
  glm::quat rotation = no_rotation;
  std::array<Easing, 4> easings;  ///< X, Y, Z and rotation.
};

/// By Shift-JIS name, then by frame. Keys come in any order, and a later one replaces its twin.
template <typename Key>
using VmdTracks = std::map<std::string, std::map<std::uint32_t, Key>>;

struct VmdMotion {
  VmdTracks<VmdBoneKey> bones;
  VmdTracks<float> morphs;
  VmdTracks<bool> ik;
};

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
      const auto share = [&](std::size_t at) {
        return std::min(static_cast<float>(static_cast<unsigned char>(row[at])) / 127.0F, 1.0F);
      };
      easing = {{share(0), share(4)}, {share(8), share(12)}};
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

/// Finds a model's parts by their names as a VMD has them: in Shift-JIS, cut at `size` bytes.
class CutNames {
 public:
  // A whole name comes before a cut one, and the first part before the rest. MMD cuts through a
  // character, and other tools before it.
  template <typename Named>
  CutNames(const std::vector<Named>& parts, std::size_t size) {
    Transcoder encode(Encoding::utf8, Encoding::shift_jis);
    std::vector<std::string> names;
    for (const Named& part : parts) {
      names.push_back(encode(part.name));
      parts_.emplace(names.back(), static_cast<Index>(names.size() - 1));
    }
    for (const std::size_t cut : {size, size - 1}) {
      for (Index part = 0; part < names.size(); ++part) {
        if (names[part].size() > size) {
          parts_.emplace(names[part].substr(0, cut), part);
        }
      }
    }
  }

  [[nodiscard]] Index find(const std::string& name) const {
    const auto found = parts_.find(name);
    return found == parts_.end() ? no_index : found->second;
  }

 private:
  std::map<std::string, Index> parts_;
};

float seconds_at(std::uint32_t frame) { return static_cast<float>(frame / vmd_frame_rate); }

template <typename Key>
Curve<float> curve_of(const std::map<std::uint32_t, Key>& keys, Interpolation interpolation) {
  Curve<float> curve{interpolation};
  for (const auto& [frame, value] : keys) {
    curve.times.push_back(seconds_at(frame));
    curve.values.push_back(static_cast<float>(value));
  }
  return curve;
}

class VmdBinder {
 public:
  VmdBinder(const Model& model, float metres_per_unit)
      : model_(model), metres_per_unit_(metres_per_unit), rest_(rest_frames(model)) {}

  Clip bind(const VmdMotion& motion, Diagnostics& diagnostics) {
    add_bones(motion.bones);
    add_morphs(motion.morphs);
    report_unmatched(!clip_.bones.empty() || !clip_.morphs.empty(), lost_bones_, lost_morphs_,
                     diagnostics);
    if (model_.bone_rules) {
      add_rules(motion.ik);
    }
    return std::move(clip_);
  }

 private:
  // A PMX's bones are unturned at rest, but those of a model converted from one may not be.
  [[nodiscard]] BoneTrack track_of(Index bone,
                                   const std::map<std::uint32_t, VmdBoneKey>& keys) const {
    const Bone& own = model_.bones[bone];
    const BoneFrame parent = own.parent == no_index ? BoneFrame{} : rest_[own.parent];
    const glm::quat back = glm::conjugate(parent.rotation);
    BoneTrack track{bone};
    for (const auto& [frame, key] : keys) {
      track.position.times.push_back(seconds_at(frame));
      track.position.values.push_back(own.rest.position +
                                      to_bone_units(parent, back * key.offset * metres_per_unit_));
      track.position.easings.insert(track.position.easings.end(), key.easings.begin(),
                                    key.easings.end() - 1);
      track.rotation.values.push_back(back * key.rotation * parent.rotation * own.rest.rotation);
      track.rotation.easings.push_back(key.easings.back());
    }
    track.rotation.times = track.position.times;
    return track;
  }

  // MMD saves a key for every part of the model that a motion was made on. Only those that move
  // are missed.
  void add_bones(const VmdTracks<VmdBoneKey>& tracks) {
    const CutNames names(model_.bones, vmd_name_size);
    const auto moves = [](const auto& key) {
      return key.second.offset != glm::vec3(0.0F) || std::abs(key.second.rotation.w) < 1.0F;
    };
    for (const auto& [name, keys] : tracks) {
      if (const Index bone = names.find(name); bone != no_index) {
        clip_.bones.push_back(track_of(bone, keys));
      } else if (std::ranges::any_of(keys, moves)) {
        lost_bones_.insert(decode_(name));
      }
    }
  }

  void add_morphs(const VmdTracks<float>& tracks) {
    const CutNames names(model_.morphs, vmd_name_size);
    for (const auto& [name, keys] : tracks) {
      if (const Index morph = names.find(name); morph != no_index) {
        clip_.morphs.push_back({morph, curve_of(keys, Interpolation::linear)});
      } else if (std::ranges::any_of(keys, [](const auto& key) { return key.second != 0.0F; })) {
        lost_morphs_.insert(decode_(name));
      }
    }
  }

  // Rules add to a pose, so each bone that they change needs a key to start from.
  void add_rules(const VmdTracks<bool>& switches) {
    clip_.bone_rules = model_.bone_rules;
    std::vector<bool> keyed(model_.bones.size());
    for (const BoneTrack& track : clip_.bones) {
      keyed[track.bone] = true;
    }
    for (const Index bone : bones_ruled_before_physics(*model_.bone_rules)) {
      if (!keyed[bone]) {
        clip_.bones.push_back(track_of(bone, {{0, VmdBoneKey{}}}));
      }
    }
    const CutNames names(model_.bones, vmd_ik_name_size);
    for (auto [name, keys] : switches) {
      if (const Index goal = names.find(name); goal != no_index) {
        keys.emplace(0, true);
        clip_.ik.push_back({goal, curve_of(keys, Interpolation::step)});
      }
    }
  }

  const Model& model_;
  float metres_per_unit_;
  std::vector<BoneFrame> rest_;
  Transcoder decode_{Encoding::shift_jis, Encoding::utf8};
  std::set<std::string> lost_bones_;
  std::set<std::string> lost_morphs_;
  Clip clip_;
};

}  // namespace

bool is_vmd(const std::filesystem::path& file) { return lower_case_extension(file) == ".vmd"; }

Clip read_vmd(const std::filesystem::path& file, const Model& model, float metres_per_unit,
              Diagnostics& diagnostics) {
  const std::string bytes = read_bytes(file);
  const VmdMotion motion = VmdParser(bytes).parse();
  if (motion.bones.empty() && motion.morphs.empty()) {
    throw BadFile("it has no keys for bones or morphs; it may be a camera's motion");
  }
  Clip clip = VmdBinder(model, metres_per_unit).bind(motion, diagnostics);
  clip.name = name_as_utf8(to_utf8(file.stem()));
  return clip;
}

}  // namespace flounce
