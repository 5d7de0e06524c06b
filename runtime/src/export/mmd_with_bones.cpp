#include "export/mmd_with_bones.hpp"

#include <utf8.h>

#include <algorithm>
#include <map>

#include "assets/mmd/mmd.hpp"
#include "assets/mmd/pmx_parts.hpp"
#include "assets/mmd/shift_jis.hpp"
#include "bake/figure_file.hpp"
#include "io/source_file.hpp"
#include "model/bone_frame.hpp"

namespace flounce::exporting {
namespace {

/// Little-endian, as ByteReader has them.
template <typename... Values>
std::string packed(const Values&... values) {
  return (std::string(reinterpret_cast<const char*>(&values), sizeof(Values)) + ...);
}

/// A bone in the file's terms.
struct MmdBone {
  std::string name;
  glm::vec3 position;
  Index parent;
  Index tip;  ///< The bone that it is drawn toward, or no_index.
};

/// A vertex's bones by the file's indices, the heaviest first; and no_index where it has no more.
struct MmdBlend {
  std::array<Index, 4> bones{no_index, no_index, no_index, no_index};
  glm::vec4 weights{0.0F};
};

/// What a changed model has that its file lacks.
struct MmdAdditions {
  std::vector<MmdBone> bones;
  std::map<Index, MmdBlend> blends;  ///< By the file's vertices.
  Index bone_count = 0;              ///< With the new ones.
};

MmdAdditions additions_to(const pmx::Document& file, Index listed_bones, const ModelFile& source,
                          const Model& changed) {
  Model reread;
  Diagnostics told_at_loading;
  const pmx::BoneOrder order = pmx::add_bones(file, reread, told_at_loading);
  require_unchanged(reread.bones.size() == source.model->bones.size());
  std::vector<Index> in_file(changed.bones.size(), no_index);
  for (Index bone = 0; bone < order.places.size(); ++bone) {
    in_file[order[bone]] = bone;
  }

  MmdAdditions added{.bone_count = listed_bones};
  const std::vector<BoneFrame> rest = rest_frames(changed);
  for (auto bone = static_cast<Index>(order.places.size()); bone < changed.bones.size(); ++bone) {
    in_file[bone] = added.bone_count++;
    const Index parent = changed.bones[bone].parent;
    added.bones.push_back({changed.bones[bone].name,
                           rest[bone].position * mmd_mirror / source.metres_per_unit,
                           parent == no_index ? no_index : in_file[parent],
                           bone + 1 < changed.bones.size() ? added.bone_count : no_index});
  }
  for (const Mesh& mesh : changed.meshes) {
    for (Index vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      const std::span influences = mesh.influences_of(vertex);
      if (std::ranges::none_of(influences, [&](const Influence& each) {
            return each.weight > 0.0F && mesh.skin[each.skin_bone].bone >= reread.bones.size();
          })) {
        continue;
      }
      require_unchanged(mesh.file_vertices[vertex] < file.vertices.size());
      MmdBlend& blend = added.blends[mesh.file_vertices[vertex]];
      for (int slot = 0; slot < 4 && influences[slot].weight > 0.0F; ++slot) {
        blend.bones.at(slot) = in_file[mesh.skin[influences[slot].skin_bone].bone];
        blend.weights[slot] = influences[slot].weight;
      }
    }
  }
  return added;
}

/// Stretches of a file that are to be replaced.
class Splices {
 public:
  void replace(std::size_t start, std::size_t length, std::string bytes) {
    splices_[start] = {length, std::move(bytes)};
  }

  /// One that starts within another is left out.
  [[nodiscard]] std::string apply(std::string_view bytes) const {
    std::string result;
    std::size_t copied = 0;
    for (const auto& [start, splice] : splices_) {
      if (start >= copied) {
        result.append(bytes.substr(copied, start - copied)).append(splice.second);
        copied = start + splice.first;
      }
    }
    return result.append(bytes.substr(copied));
  }

 private:
  std::map<std::size_t, std::pair<std::size_t, std::string>> splices_;
};

class PmxPatcher {
 public:
  PmxPatcher(std::string_view bytes, const ModelFile& source, const Model& changed)
      : bytes_(bytes),
        file_(pmx::parse(bytes)),
        added_(additions_to(file_, static_cast<Index>(file_.bones.size()), source, changed)),
        width_(static_cast<std::size_t>(bytes[bone_width_offset])) {}

  std::string patch() {
    widen_indices();
    for (const auto& [vertex, blend] : added_.blends) {
      const auto [start, length] = file_.offsets.weights[vertex];
      splices_.replace(start, length, record_of(blend));
    }
    std::string bones;
    for (const MmdBone& bone : added_.bones) {
      bones += record_of(bone);
    }
    splices_.replace(file_.offsets.count, sizeof(Index), packed(added_.bone_count));
    splices_.replace(file_.offsets.end, 0, bones);
    return splices_.apply(bytes_);
  }

 private:
  static constexpr std::size_t encoding_offset = 9;
  static constexpr std::size_t bone_width_offset = 14;

  /// A bone's index is signed, so one byte numbers only 128 of them.
  void widen_indices() {
    const std::size_t old = width_;
    while (added_.bone_count > 1U << (8 * width_ - 1)) {
      width_ *= 2;
    }
    if (width_ == old) {
      return;
    }
    splices_.replace(bone_width_offset, 1, packed(static_cast<std::uint8_t>(width_)));
    for (const std::size_t start : file_.offsets.indices) {
      std::string wider(bytes_.substr(start, old));
      wider.resize(width_, static_cast<signed char>(wider.back()) < 0 ? '\xFF' : '\0');
      splices_.replace(start, old, std::move(wider));
    }
  }

  [[nodiscard]] std::string index(Index bone) const { return packed(bone).substr(0, width_); }

  [[nodiscard]] std::string text(std::string name) const {
    if (bytes_[encoding_offset] == 0) {
      const std::u16string wide = utf8::utf8to16(name);
      name.assign(reinterpret_cast<const char*>(wide.data()), wide.size() * sizeof(char16_t));
    }
    return packed(static_cast<std::int32_t>(name.size())) + name;
  }

  [[nodiscard]] std::string record_of(const MmdBlend& blend) const {
    const std::string first_two = index(blend.bones[0]) + index(blend.bones[1]);
    if (blend.bones[1] == no_index) {
      return packed(pmx::Skinning::one_bone) + index(blend.bones[0]);
    }
    if (blend.bones[2] == no_index) {
      return packed(pmx::Skinning::two_bones) + first_two + packed(blend.weights[0]);
    }
    return packed(pmx::Skinning::four_bones) + first_two + index(blend.bones[2]) +
           index(blend.bones[3]) + packed(blend.weights);
  }

  /// The chain deforms when the bone that holds it does, or MMD would leave it a frame behind.
  [[nodiscard]] std::string record_of(const MmdBone& bone) const {
    const Index root = added_.bones.front().parent;
    const pmx::Bone holder = root == no_index ? pmx::Bone{} : file_.bones[root];
    const auto flags =
        static_cast<std::uint16_t>(pmx::bone_flag::tip_is_bone | pmx::bone_flag::turned_by_user |
                                   (holder.after_physics ? pmx::bone_flag::after_physics : 0));
    return text(bone.name) + text(bone.name) + packed(bone.position) + index(bone.parent) +
           packed(holder.layer, flags) + index(bone.tip);
  }

  std::string_view bytes_;
  pmx::Document file_;
  MmdAdditions added_;
  std::size_t width_;  ///< Of a bone's index; bytes.
  Splices splices_;
};

/// A PMD's vertex has two bones, and its weight is a whole percentage.
std::string patch_pmd(std::string_view bytes, const ModelFile& source, const Model& changed) {
  const pmx::Document file = pmx::parse_pmd(bytes);
  const pmx::BoneOffsets& offsets = file.offsets;
  const Index listed = ByteReader(bytes.substr(offsets.count)).read<std::uint16_t>();
  const MmdAdditions added = additions_to(file, listed, source, changed);
  const auto index = [](Index bone) { return static_cast<std::uint16_t>(bone); };
  Splices splices;
  for (const auto& [vertex, blend] : added.blends) {
    const auto [start, length] = offsets.weights[vertex];
    const auto percent = static_cast<std::uint8_t>(
        std::lround(100.0F * blend.weights[0] / (blend.weights[0] + blend.weights[1])));
    const Index second = blend.bones[1] == no_index ? blend.bones[0] : blend.bones[1];
    splices.replace(start, length, packed(index(blend.bones[0]), index(second), percent));
  }
  std::string bones;
  std::string names;
  for (const MmdBone& bone : added.bones) {
    std::string name = to_shift_jis(bone.name);
    if (name.size() > pmx::pmd_name_size || from_shift_jis(name) != bone.name) {
      throw BadFile("a PMD cannot hold a bone named " + in_quotes(bone.name));
    }
    name.resize(pmx::pmd_name_size);
    names += name;
    // Zero is no tip, a bone that only turns, and no IK.
    bones += name + packed(index(bone.parent), index(bone.tip == no_index ? 0 : bone.tip),
                           std::uint8_t{0}, index(0), bone.position);
  }
  splices.replace(offsets.count, sizeof(std::uint16_t), packed(index(added.bone_count)));
  splices.replace(offsets.end, 0, bones);
  if (offsets.english_end != 0) {
    splices.replace(offsets.english_end, 0, names);
  }
  return splices.apply(bytes);
}

}  // namespace

std::string mmd_with_bones(std::string_view bytes, const ModelFile& source, const Model& changed) {
  check_bone_count(changed.bones.size());
  return source.format == "PMD" ? patch_pmd(bytes, source, changed)
                                : PmxPatcher(bytes, source, changed).patch();
}

}  // namespace flounce::exporting
