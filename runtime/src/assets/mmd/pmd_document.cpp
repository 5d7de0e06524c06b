// PMD, MMD's first format, read into the terms of PMX as MMD's editors convert it.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "assets/byte_reader.hpp"
#include "assets/mmd/pmx_document.hpp"
#include "assets/mmd/shift_jis.hpp"
#include "assets/source_model.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace flounce::pmx {
namespace {

enum class PmdBone : std::uint8_t { follows = 5, twist = 8, follows_in_part = 9 };

constexpr std::size_t pmd_comment_size = 256;
constexpr std::size_t pmd_group_name_size = 50;

class PmdParser : ByteReader {
 public:
  using ByteReader::ByteReader;

  // The numbers are the fewest bytes that an entry can take. Each version of MMD added parts, so a
  // file may end after any of the later ones.
  Document parse() {
    if (take(3) != "Pmd") {
      fail("this is not a PMD file: it does not begin with \"Pmd\"");
    }
    take(4);  // Its version.
    file_ = {.format = "PMD", .name = text(pmd_name_size), .comment = text(pmd_comment_size)};
    list("vertices", 38, [&] { vertex(); });
    list("face corners", 2, [&] { file_.corners.push_back(read<std::uint16_t>()); });
    std::size_t corners_left = file_.corners.size();
    list("materials", 70, [&] { material(corners_left); });
    file_.offsets.count = offset();
    list<std::uint16_t>("bones", 39, [&] { bone(); });
    file_.offsets.end = offset();
    listed_bones_ = file_.bones.size();
    aim_twist_bones();
    list<std::uint16_t>("IK chains", 11, [&] { ik_chain(); });
    check_bone_count(file_.bones.size());
    list<std::uint16_t>("morphs", 25, [&] { morph(); });
    skip_display_names();
    if (!only_padding_is_left()) {
      toon_ramps();
    }
    if (!only_padding_is_left()) {
      list("rigid bodies", 83, [&] { body(); });
    }
    if (!only_padding_is_left()) {
      list("joints", 124, [&] { joint(); });
    }
    return std::move(file_);
  }

 private:
  std::uint8_t byte() { return read<std::uint8_t>(); }
  glm::vec3 vector() { return read<glm::vec3>(); }
  std::string text(std::size_t size) { return from_shift_jis(fixed_text(size)); }

  Index bone_index() {
    const Index bone = read<std::uint16_t>();
    return bone == UINT16_MAX ? no_index : bone;
  }

  glm::vec3 position() {
    const glm::vec3 point = vector();
    if (!is_finite(point)) {
      fail("its position is not finite");
    }
    return point;
  }

  Index texture(const std::string& name) {
    return index_or_add(textures_, name, file_.textures, [&] { return name; });
  }

  void vertex() {
    file_.offsets.weights.emplace_back(offset() + 32, 5);  // After eight floats.
    Vertex out{
        position(), vector(), read<glm::vec2>(), {bone_index(), bone_index(), no_index, no_index}};
    out.weights[0] = std::min(static_cast<float>(byte()) / 100.0F, 1.0F);
    out.weights[1] = 1.0F - out.weights[0];
    out.outline_width = byte() == 0 ? 1.0F : 0.0F;
    file_.vertices.push_back(out);
  }

  void material(std::size_t& corners_left) {
    Material& out = file_.materials.emplace_back();
    MmdColors& colors = out.shading.colors;
    colors.diffuse = read<glm::vec4>();
    colors.shininess = read<float>();
    colors.specular = vector();
    colors.ambient = vector();
    colors.outline_color = {0.0F, 0.0F, 0.0F, 1.0F};
    colors.outline_width = 1.0F;
    out.double_sided = colors.diffuse.a < 1.0F;
    const int ramp = byte();
    out.shading.shared_toon = ramp < 10 ? ramp + 1 : 0;
    out.shading.has_outline = byte() != 0;
    out.corner_count = read_corner_count(*this, corners_left);
    // An image, a sphere map, or both with a star between them.
    const std::string names = text(pmd_name_size);
    const std::size_t star = std::min(names.find('*'), names.size());
    add_image(names.substr(0, star), false, out);
    add_image(names.substr(std::min(star + 1, names.size())), true, out);
  }

  void add_image(const std::string& name, bool is_second, Material& out) {
    if (name.empty()) {
      return;
    }
    const std::string lower = lower_case(name);
    if (is_second || lower.ends_with(".sph") || lower.ends_with(".spa")) {
      out.shading.sphere_map = lower.ends_with(".spa") ? SphereMap::add : SphereMap::multiply;
      out.shading.sphere_texture = texture(name);
    } else {
      out.texture = texture(name);
    }
  }

  void bone() {
    Bone out{.name = text(pmd_name_size), .parent = bone_index()};
    const Index tail = bone_index();
    const auto kind = read<PmdBone>();
    const auto other = read<std::int16_t>();
    out.position = position();
    if (kind == PmdBone::follows) {
      out.inheritance = {.source = static_cast<Index>(other), .rotation_share = 1.0F};
    } else if (kind == PmdBone::follows_in_part) {
      out.inheritance = {.source = tail, .rotation_share = static_cast<float>(other) / 100.0F};
    } else if (kind == PmdBone::twist) {
      twist_tails_[static_cast<Index>(file_.bones.size())] = tail;
    }
    out.layer = out.inheritance ? INT32_MAX : 0;  // After all IK.
    file_.bones.push_back(std::move(out));
  }

  void aim_twist_bones() {
    for (const auto& [bone, tail] : twist_tails_) {
      if (tail < file_.bones.size()) {
        file_.bones[bone].fixed_axis = file_.bones[tail].position - file_.bones[bone].position;
      }
    }
  }

  /// Chains run in the order listed, and a knee is known by its name.
  void ik_chain() {
    constexpr AngleBounds knee{{-pi, 0.0F, 0.0F}, {-0.5F * pi / 180.0F, 0.0F, 0.0F}};
    Index goal = bone_index();
    IkChain chain{.end = bone_index()};
    chain.links.resize(byte());
    chain.iterations = read<std::uint16_t>();
    chain.greatest_turn = 4.0F * read<float>();
    for (IkLink& link : chain.links) {
      link.bone = bone_index();
      if (link.bone < file_.bones.size() && file_.bones[link.bone].name.ends_with("ひざ")) {
        link.bounds = knee;
      }
    }
    if (goal >= file_.bones.size()) {
      return;
    }
    if (const Bone& own = file_.bones[goal]; own.ik) {  // A bone of PMX has only one chain.
      file_.bones.push_back({own.name + "+", own.position, goal});
      goal = static_cast<Index>(file_.bones.size() - 1);
    }
    file_.bones[goal].ik = std::move(chain);
    file_.bones[goal].layer = ++chain_count_;
  }

  /// The first is no morph: it lists the vertices that the others count into.
  void morph() {
    Morph out{text(pmd_name_size)};
    out.vertices.resize(count("offsets", 16));
    byte();  // Its panel in MMD's window.
    for (MorphOffset& offset : out.vertices) {
      offset = {read<Index>(), vector()};
    }
    if (!base_) {
      base_ = std::move(out.vertices);
      return;
    }
    for (MorphOffset& offset : out.vertices) {
      offset.subject = offset.subject < base_->size() ? (*base_)[offset.subject].subject : no_index;
    }
    file_.morphs.push_back(std::move(out));
  }

  void skip_display_names() {
    if (only_padding_is_left()) {
      return;
    }
    list<std::uint8_t>("listed morphs", 2, [&] { take(2); });
    const std::size_t groups = byte();
    take(groups * pmd_group_name_size);
    list("listed bones", 3, [&] { take(3); });
    if (!at_end() && byte() != 0) {  // The same in English.
      take(pmd_comment_size + pmd_name_size * (1 + listed_bones_));
      file_.offsets.english_end = offset();
      take(pmd_name_size * file_.morphs.size() + groups * pmd_group_name_size);
    }
  }

  /// Ten names, of which those that MMD has itself stay shared.
  void toon_ramps() {
    std::array<std::string, 10> names;
    std::ranges::generate(names, [&] { return text(100); });
    for (Material& material : file_.materials) {
      MmdShading& shading = material.shading;
      if (shading.shared_toon == 0) {
        continue;
      }
      const std::string& name = names.at(std::exchange(shading.shared_toon, 0) - 1);
      for (int ramp = 1; ramp <= 10; ++ramp) {
        if (lower_case(name) == fmt::format("toon{:02}.bmp", ramp)) {
          shading.shared_toon = ramp;
        }
      }
      if (shading.shared_toon == 0 && !name.empty()) {
        shading.toon_texture = texture(name);
      }
    }
  }

  /// Its position is from its bone, or with none from the first.
  void body() {
    Body out{text(pmd_name_size), bone_index(),    byte(),        read<std::uint16_t>(),
             read<BodyShape>(),   vector(),        vector(),      vector(),
             read<float>(),       read<float>(),   read<float>(), read<float>(),
             read<float>(),       read<BodyMode>()};
    if (const Index bone = out.bone == no_index ? 0 : out.bone; bone < file_.bones.size()) {
      out.position += file_.bones[bone].position;
    }
    file_.bodies.push_back(std::move(out));
  }

  void joint() {
    file_.joints.push_back({text(pmd_name_size), JointKind::sprung_six_dof, read<Index>(),
                            read<Index>(), vector(), vector(), vector(), vector(), vector(),
                            vector(), vector(), vector()});
  }

  Document file_;
  std::map<std::string, Index> textures_;
  std::map<Index, Index> twist_tails_;
  std::optional<std::vector<MorphOffset>> base_;
  std::size_t listed_bones_ = 0;  ///< Without those that are added for IK.
  std::int32_t chain_count_ = 0;
};

}  // namespace

Document parse_pmd(std::string_view bytes) { return PmdParser(bytes).parse(); }

}  // namespace flounce::pmx
