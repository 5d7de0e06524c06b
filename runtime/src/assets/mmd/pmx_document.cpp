#include "assets/mmd/pmx_document.hpp"

#include <fmt/core.h>

#include <cstring>
#include <optional>

#include "assets/source_model.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "platform/transcoder.hpp"

namespace flounce::pmx {
namespace {

/// What an index points at, in the order that the header gives their widths.
enum class Of : std::uint8_t { vertex, texture, material, bone, morph, body };

enum class MorphKind : std::uint8_t { group, vertex, bone, uv, material = 8, flip, impulse };

class Parser : ByteReader {
 public:
  using ByteReader::ByteReader;

  // The numbers are the fewest bytes that an entry can take.
  Document parse() {
    Document file{.format = "PMX " + header(), .name = name(), .comment = name()};
    list("vertices", 38, [&] { file.vertices.push_back(vertex()); });
    list("face corners", width(Of::vertex), [&] { file.corners.push_back(index(Of::vertex)); });
    list("textures", 4, [&] { file.textures.push_back(text()); });
    std::size_t corners_left = file.corners.size();
    list("materials", 86, [&] { file.materials.push_back(material(corners_left)); });
    offsets_.count = offset();
    list("bones", 28, [&] { file.bones.push_back(bone()); }, check_bone_count);
    offsets_.end = offset();
    list("morphs", 14, [&] { file.morphs.push_back(morph()); });
    list("display frames", 13, [&] { skip_display_frame(); });
    list("rigid bodies", 70, [&] { file.bodies.push_back(body()); });
    list("joints", 107, [&] { file.joints.push_back(joint()); });
    if (file.format == "PMX 2.1" && !at_end()) {
      list("soft bodies", 142, [&] { file.soft_bodies.push_back(soft_body()); });
    }
    file.offsets = std::move(offsets_);
    return file;
  }

 private:
  std::uint8_t byte() { return read<std::uint8_t>(); }
  glm::vec3 vector() { return read<glm::vec3>(); }
  void skip_numbers(std::size_t numbers) { take(4 * numbers); }
  [[nodiscard]] std::size_t width(Of kind) const { return widths_.at(static_cast<int>(kind)); }

  // Only a vertex's index is unsigned.
  Index index(Of kind) {
    if (kind == Of::bone) {
      offsets_.indices.push_back(offset());
    }
    const std::size_t bytes = width(kind);
    Index value = 0;
    std::memcpy(&value, take(bytes).data(), bytes);
    return kind != Of::vertex && value >> (8 * bytes - 1) != 0 ? no_index : value;
  }

  std::string text() {
    const std::string_view bytes = take(count("bytes of text", 1));
    const std::string decoded = platform::transcode(bytes, encoding_, platform::Encoding::utf8);
    return decoded.substr(0, decoded.find('\0'));
  }

  /// The Japanese name, by which motions know a part; failing that the English one.
  std::string name() {
    const std::string japanese = text();
    const std::string english = text();
    return japanese.empty() ? english : japanese;
  }

  std::string header() {
    if (!take(4).starts_with("PMX")) {  // Some writers have another byte for its space.
      fail("this is not a PMX file: it does not begin with \"PMX \"");
    }
    std::string version = to_text(read<float>());
    if (version != "2" && version != "2.1") {
      fail(fmt::format("the version is {}; only PMX 2.0 and 2.1 are known", version));
    }
    constexpr std::size_t known_settings = 8;
    const std::size_t settings = byte();
    const std::uint8_t encoding = byte();
    extra_uvs_ = byte();
    if (settings < known_settings || encoding > 1 || extra_uvs_ > 4) {
      fail("its text encoding or vertex layout is not one of PMX's");
    }
    encoding_ = encoding == 0 ? platform::Encoding::utf16 : platform::Encoding::utf8;
    for (std::size_t& bytes : widths_) {
      bytes = byte();
      if (bytes != 1 && bytes != 2 && bytes != 4) {
        fail(fmt::format("an index takes 1, 2 or 4 bytes, not {}", bytes));
      }
    }
    take(settings - known_settings);
    return version == "2" ? "2.0" : version;
  }

  Vertex vertex() {
    Vertex out{vector(), vector(), read<glm::vec2>()};
    if (!is_finite(out.position)) {
      fail("its position is not finite");
    }
    skip_numbers(4 * extra_uvs_);
    const std::size_t weights_start = offset();
    const auto skinning = out.skinning = read<Skinning>();
    if (skinning > Skinning::dual_quaternion) {
      fail("there is no kind of weight " + to_text(static_cast<int>(skinning)));
    }
    out.bones[0] = index(Of::bone);
    if (skinning == Skinning::one_bone) {
      out.weights[0] = 1.0F;
    } else if (skinning == Skinning::two_bones || skinning == Skinning::spherical) {
      out.bones[1] = index(Of::bone);
      out.weights[0] = read<float>();
      out.weights[1] = 1.0F - out.weights[0];
      if (skinning == Skinning::spherical) {
        out.spherical = {vector(), vector(), vector()};
      }
    } else {
      out.bones = {out.bones[0], index(Of::bone), index(Of::bone), index(Of::bone)};
      out.weights = read<glm::vec4>();
    }
    offsets_.weights.emplace_back(weights_start, offset() - weights_start);
    out.outline_width = read<float>();
    return out;
  }

  Material material(std::size_t& corners_left) {
    constexpr unsigned both_sides = 0x1;
    constexpr unsigned outlined = 0x10;
    constexpr unsigned points_or_lines = 0xC0;
    Material out{name(), {{read<glm::vec4>(), vector(), read<float>(), vector()}}};
    MmdShading& shading = out.shading;
    const unsigned flags = byte();
    out.double_sided = (flags & both_sides) != 0;
    out.has_faces = (flags & points_or_lines) == 0;
    shading.has_outline = (flags & outlined) != 0;
    shading.colors.outline_color = read<glm::vec4>();
    shading.colors.outline_width = read<float>();
    out.texture = index(Of::texture);
    const Index sphere = index(Of::texture);
    // A further mode takes a second set of UVs, which is not kept.
    if (const auto mode = read<SphereMap>(); mode != SphereMap::none && mode <= SphereMap::add) {
      shading.sphere_map = mode;
      shading.sphere_texture = sphere;
    }
    if (byte() == 0) {
      shading.toon_texture = index(Of::texture);
    } else if (const int ramp = byte(); ramp < 10) {
      shading.shared_toon = ramp + 1;
    }
    text();
    out.corner_count = read_corner_count(*this, corners_left);
    return out;
  }

  Bone bone() {
    Bone out{name(), vector(), index(Of::bone), read<std::int32_t>()};
    if (!is_finite(out.position)) {
      fail("its position is not finite");
    }
    const auto has = [flags = read<std::uint16_t>()](unsigned flag) { return (flags & flag) != 0; };
    out.after_physics = has(bone_flag::after_physics);
    if (has(bone_flag::tip_is_bone)) {
      index(Of::bone);
    } else {
      vector();
    }
    if (has(bone_flag::inherits_rotation | bone_flag::inherits_translation)) {
      const Index source = index(Of::bone);
      const auto weight = read<float>();
      out.inheritance =
          Inheritance{.source = source,
                      .rotation_share = has(bone_flag::inherits_rotation) ? weight : 0.0F,
                      .translation_share = has(bone_flag::inherits_translation) ? weight : 0.0F,
                      .in_model = has(bone_flag::inherits_in_model)};
    }
    if (has(bone_flag::fixed_axis)) {
      out.fixed_axis = vector();
    }
    skip_numbers((has(bone_flag::local_axes) ? 6 : 0) + (has(bone_flag::outside_parent) ? 1 : 0));
    if (has(bone_flag::ik)) {
      out.ik = ik_chain();
    }
    return out;
  }

  IkChain ik_chain() {
    IkChain chain{.end = index(Of::bone),
                  .iterations = read<std::uint32_t>(),
                  .greatest_turn = read<float>()};
    chain.links.resize(count("IK links", width(Of::bone) + 1));
    for (IkLink& link : chain.links) {
      link.bone = index(Of::bone);
      if (byte() != 0) {
        link.bounds = AngleBounds{vector(), vector()};
      }
    }
    return chain;
  }

  /// The bytes in each of a morph's entries.
  std::size_t entry_size(MorphKind kind) {
    switch (kind) {
      case MorphKind::group:
      case MorphKind::flip:
        return width(Of::morph) + 4;
      case MorphKind::vertex:
        return width(Of::vertex) + 12;
      case MorphKind::bone:
        return width(Of::bone) + 28;
      case MorphKind::material:
        return width(Of::material) + 113;
      case MorphKind::impulse:
        return width(Of::body) + 25;
      default:  // The five kinds from `uv` on are alike.
        if (kind > MorphKind::impulse) {
          fail("there is no kind of morph " + to_text(static_cast<int>(kind)));
        }
        return width(Of::vertex) + 16;
    }
  }

  MmdColors morph_colors() {
    const auto color = [&] { return read<glm::vec4>(); };
    return {color(),       vector(), read<float>(), vector(), color(),
            read<float>(), color(),  color(),       color()};
  }

  Morph morph() {
    Morph out{name()};
    byte();  // Its panel in MMD's window.
    const auto kind = read<MorphKind>();
    const std::size_t size = entry_size(kind);
    out.pushes_bodies = kind == MorphKind::impulse;
    for (std::size_t left = count("offsets", size); left > 0; --left) {
      if (kind == MorphKind::group) {
        out.members.push_back({index(Of::morph), read<float>()});
      } else if (kind == MorphKind::vertex) {
        out.vertices.push_back({index(Of::vertex), vector()});
      } else if (kind == MorphKind::bone) {
        out.bones.push_back({index(Of::bone), vector(), rotation()});
      } else if (kind == MorphKind::uv) {
        out.uvs.push_back({index(Of::vertex), read<glm::vec4>()});
      } else if (kind == MorphKind::material) {
        out.materials.push_back({0, index(Of::material), byte() == 0, morph_colors()});
      } else {
        take(size);
      }
    }
    return out;
  }

  void skip_display_frame() {
    name();
    byte();
    for (std::size_t left = count("entries", 2); left > 0; --left) {
      index(byte() == 0 ? Of::bone : Of::morph);
    }
  }

  // Braces read their members in order.
  Body body() {
    return {name(),        index(Of::bone), byte(),        read<std::uint16_t>(), read<BodyShape>(),
            vector(),      vector(),        vector(),      read<float>(),         read<float>(),
            read<float>(), read<float>(),   read<float>(), read<BodyMode>()};
  }

  Joint joint() {
    return {name(),   read<JointKind>(), index(Of::body), index(Of::body), vector(), vector(),
            vector(), vector(),          vector(),        vector(),        vector(), vector()};
  }

  std::string soft_body() {
    std::string own_name = name();
    take(width(Of::material) + 125);
    const std::size_t anchor_size = width(Of::body) + width(Of::vertex) + 1;
    take(count("anchors", anchor_size) * anchor_size);
    take(count("pins", width(Of::vertex)) * width(Of::vertex));
    return own_name;
  }

  platform::Encoding encoding_ = platform::Encoding::utf8;
  std::size_t extra_uvs_ = 0;
  std::array<std::size_t, 6> widths_{};
  BoneOffsets offsets_;
};

}  // namespace

std::size_t read_corner_count(ByteReader& reader, std::size_t& corners_left) {
  const std::size_t count = reader.read<std::uint32_t>();
  if (count > corners_left || count % 3 != 0) {
    reader.fail(
        fmt::format("it claims {} face corners, which must be whole triangles out of the {} left",
                    count, corners_left));
  }
  corners_left -= count;
  return count;
}

Document parse(std::string_view bytes) { return Parser(bytes).parse(); }

}  // namespace flounce::pmx
