#include "mmd_files.hpp"

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"

namespace flounce::testing {
namespace {

class ByteWriter {
 public:
  std::string bytes;

  template <typename... Values>
  void put(const Values&... values) {
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
  }
  void byte(int value) { bytes += static_cast<char>(value); }
  void zeros(std::size_t count) { bytes.append(count, '\0'); }
  void count(std::size_t value) { put(static_cast<std::uint32_t>(value)); }
  void rotation(const glm::quat& value) { put(value.x, value.y, value.z, value.w); }

  /// As MMD does it: cut, or ended by a zero and padded with rubbish.
  void fixed(std::string text, std::size_t size) {
    text += '\0';
    text.resize(size, '\xFD');
    bytes += text;
  }

  template <typename Item, typename Write>
  void list(const std::vector<Item>& items, const Write& write) {
    count(items.size());
    for (const Item& item : items) {
      write(item);
    }
  }
};

class PmxWriter : public ByteWriter {
 public:
  explicit PmxWriter(const PmxLayout& layout) : layout_(layout) {}

  void write(const pmx::Document& file) {
    bytes = "PMX ";
    put(file.format == "PMX 2.1" ? 2.1F : 2.0F);
    byte(8);
    byte(layout_.utf16 ? 0 : 1);
    byte(layout_.extra_uvs);
    bytes.append(6, static_cast<char>(layout_.index_bytes));
    name("model");
    name("a comment");
    list(file.vertices, [&](const pmx::Vertex& item) { vertex(item); });
    list(file.corners, [&](Index corner) { index(corner); });
    list(file.textures, [&](const std::string& path) { text(path); });
    list(file.materials, [&](const pmx::Material& item) { material(item); });
    list(file.bones, [&](const pmx::Bone& item) { bone(item); });
    list(file.morphs, [&](const pmx::Morph& item) { morph(item); });
    count(1);
    name("display frame");
    byte(1);
    count(1);
    zeros(1 + layout_.index_bytes);
    list(file.bodies, [&](const pmx::Body& body) {
      name(body.name);
      index(body.bone);
      put(body.group, body.mask, body.shape, body.size, body.position, body.angles, body.mass,
          body.linear_damping, body.angular_damping, body.restitution, body.friction, body.mode);
    });
    list(file.joints, [&](const pmx::Joint& joint) {
      name(joint.name);
      put(joint.kind);
      index(joint.a);
      index(joint.b);
      put(joint.position, joint.angles, joint.linear_lower, joint.linear_upper, joint.angular_lower,
          joint.angular_upper, joint.linear_spring, joint.angular_spring);
    });
    if (file.format == "PMX 2.1") {
      list(file.soft_bodies, [&](const std::string& own_name) {
        name(own_name);
        zeros(5 + layout_.index_bytes + 4 * (5 + 12 + 6 + 4 + 3));
        count(1);
        zeros(2 * layout_.index_bytes + 1);
        count(1);
        index(0);
      });
    }
  }

 private:
  void index(Index value) { bytes.append(reinterpret_cast<char*>(&value), layout_.index_bytes); }

  void text(const std::string& utf8) {
    const std::u16string wide = from_utf8(utf8).u16string();
    const std::string_view raw =
        layout_.utf16
            ? std::string_view(reinterpret_cast<const char*>(wide.data()), 2 * wide.size())
            : utf8;
    count(raw.size());
    bytes += raw;
  }

  void name(const std::string& japanese) {
    text(japanese);
    text("");
  }

  void vertex(const pmx::Vertex& item) {
    put(item.position, item.normal, item.uv);
    zeros(16 * layout_.extra_uvs);
    byte(layout_.weight_kind);
    const int bones = std::array{1, 2, 4, 2, 4}.at(layout_.weight_kind);
    for (int i = 0; i < bones; ++i) {
      index(item.bones.at(i));
    }
    for (int i = 0; i < (bones == 4 ? 4 : bones - 1); ++i) {
      put(item.weights[i]);
    }
    if (layout_.weight_kind == 3) {
      put(item.spherical);
    }
    put(item.outline_width);
  }

  void material(const pmx::Material& item) {
    name(item.name);
    const MmdShading& shading = item.shading;
    const MmdColors& colors = shading.colors;
    put(colors.diffuse, colors.specular, colors.shininess, colors.ambient);
    byte((item.double_sided ? 1 : 0) | (shading.has_outline ? 0x10 : 0));
    put(colors.outline_color, colors.outline_width);
    index(item.texture);
    index(shading.sphere_texture);
    put(shading.sphere_map, shading.shared_toon > 0);
    if (shading.shared_toon > 0) {
      byte(shading.shared_toon - 1);
    } else {
      index(shading.toon_texture);
    }
    text("memo");
    count(item.corner_count);
  }

  void bone(const pmx::Bone& item) {
    const Inheritance rule = item.inheritance.value_or(Inheritance{});
    name(item.name);
    put(item.position);
    index(item.parent);
    put(item.layer, static_cast<std::uint16_t>(0x2800 | (item.fixed_axis ? 0x400 : 0) |
                                               (item.ik ? 0x20 : 0) | (rule.in_model ? 0x80 : 0) |
                                               (rule.rotation_share != 0.0F ? 0x100 : 0) |
                                               (rule.translation_share != 0.0F ? 0x200 : 0) |
                                               (item.after_physics ? 0x1000 : 0)));
    zeros(12);
    if (item.inheritance) {
      index(rule.source);
      put(rule.rotation_share != 0.0F ? rule.rotation_share : rule.translation_share);
    }
    if (item.fixed_axis) {
      put(*item.fixed_axis);
    }
    zeros(24 + 4);  // Local axes and an outside parent.
    if (item.ik) {
      index(item.ik->end);
      put(item.ik->iterations, item.ik->greatest_turn);
      list(item.ik->links, [&](const IkLink& link) {
        index(link.bone);
        byte(link.bounds ? 1 : 0);
        if (link.bounds) {
          put(link.bounds->lower, link.bounds->upper);
        }
      });
    }
  }

  void morph(const pmx::Morph& item) {
    name(item.name);
    byte(4);
    if (!item.members.empty()) {
      byte(0);
      list(item.members, [&](const pmx::MorphMember& member) {
        index(member.morph);
        put(member.weight);
      });
    } else if (!item.vertices.empty() || !item.bones.empty()) {
      byte(item.bones.empty() ? 1 : 2);
      list(item.bones.empty() ? item.vertices : item.bones, [&](const pmx::MorphOffset& offset) {
        index(offset.subject);
        put(offset.translation);
        if (!item.bones.empty()) {
          rotation(offset.rotation);
        }
      });
    } else if (!item.uvs.empty()) {
      byte(3);
      list(item.uvs, [&](const pmx::UvOffset& uv) {
        index(uv.vertex);
        put(uv.offset, glm::vec2(0.0F));
      });
    } else if (item.pushes_bodies) {
      byte(10);
      count(1);
      zeros(layout_.index_bytes + 1 + 4 * 6);
    } else {
      byte(8);
      list(item.materials, [&](const MaterialMorph& change) {
        index(change.material);
        put(!change.multiplies, change.colors);
      });
    }
  }

  PmxLayout layout_;
};

/// The same 16 bytes four times, each a byte further on; MMD keeps flags in two of the first.
void write_easing(const Vmd::BoneKey& key, ByteWriter& out) {
  for (int row = 0; row < 4; ++row) {
    for (int at = row; at < row + 16; ++at) {
      const bool is_flag = row == 0 && (at == 2 || at == 3);
      const int flag = key.has_physics ? 0 : (at == 2 ? 0x63 : 0x0F);
      out.byte(is_flag ? flag : (at < 16 ? key.curves.at(at % 4)[at / 4] : 0));
    }
  }
}

class PmdWriter : public ByteWriter {
 public:
  explicit PmdWriter(const pmx::Document& file) : file_(file) {}

  void write(bool has_english) {
    bytes = "Pmd";
    put(1.0F);
    fixed("model", 20);
    fixed("a comment", 256);
    list(file_.vertices, [&](const pmx::Vertex& vertex) {
      put(vertex.position, vertex.normal, vertex.uv, word(vertex.bones[0]), word(vertex.bones[1]));
      byte(static_cast<int>(100.0F * vertex.weights[0]));
      byte(0);
    });
    list(file_.corners, [&](Index corner) { put(word(corner)); });
    list(file_.materials, [&](const pmx::Material& item) { material(item); });
    bones();
    morphs();
    zeros(1 + 1 + 4);  // No display names.
    put(has_english);
    if (has_english) {
      zeros(256 + 20 * (1 + file_.bones.size() + file_.morphs.size()));
    }
    for (int ramp = 1; ramp <= 10; ++ramp) {
      fixed((ramp < 10 ? "toon0" : "toon") + std::to_string(ramp) + ".bmp", 100);
    }
    list(file_.bodies, [&](const pmx::Body& body) {
      fixed(body.name, 20);
      put(word(body.bone), body.group, body.mask, body.shape, body.size,
          body.position - file_.bones.at(body.bone).position, body.angles, body.mass,
          body.linear_damping, body.angular_damping, body.restitution, body.friction, body.mode);
    });
    list(file_.joints, [&](const pmx::Joint& joint) {
      fixed(joint.name, 20);
      put(joint.a, joint.b, joint.position, joint.angles, joint.linear_lower, joint.linear_upper,
          joint.angular_lower, joint.angular_upper, joint.linear_spring, joint.angular_spring);
    });
  }

 private:
  static std::uint16_t word(std::size_t value) { return static_cast<std::uint16_t>(value); }

  void material(const pmx::Material& item) {
    const MmdColors& colors = item.shading.colors;
    put(colors.diffuse, colors.shininess, colors.specular, colors.ambient);
    byte(item.shading.shared_toon - 1);
    put(item.shading.has_outline);
    count(item.corner_count);
    fixed(item.texture != no_index ? file_.textures.at(item.texture) : "", 20);
  }

  void bones() {
    put(word(file_.bones.size()));
    for (const pmx::Bone& bone : file_.bones) {
      fixed(bone.name, 20);
      const Inheritance rule = bone.inheritance.value_or(Inheritance{.source = 0});
      put(word(bone.parent), word(rule.source));
      byte(bone.inheritance ? 9 : 1);
      put(static_cast<std::int16_t>(100.0F * rule.rotation_share), bone.position);
    }
    put(word(std::ranges::count_if(file_.bones,
                                   [](const pmx::Bone& bone) { return bone.ik.has_value(); })));
    for (Index goal = 0; goal < file_.bones.size(); ++goal) {
      if (const std::optional<IkChain>& chain = file_.bones[goal].ik) {
        put(word(goal), word(chain->end), static_cast<std::uint8_t>(chain->links.size()),
            word(chain->iterations), chain->greatest_turn / 4.0F);
        for (const IkLink& link : chain->links) {
          put(word(link.bone));
        }
      }
    }
  }

  /// The base lists every vertex, from the last to the first.
  void morphs() {
    const auto last = static_cast<Index>(file_.vertices.size() - 1);
    put(word(file_.morphs.size() + 1));
    fixed("base", 20);
    count(file_.vertices.size());
    byte(0);
    for (Index vertex = 0; vertex < file_.vertices.size(); ++vertex) {
      put(last - vertex, file_.vertices[last - vertex].position);
    }
    for (const pmx::Morph& morph : file_.morphs) {
      fixed(morph.name, 20);
      count(morph.vertices.size());
      byte(1);
      for (const pmx::MorphOffset& offset : morph.vertices) {
        put(last - offset.subject, offset.translation);
      }
    }
  }

  const pmx::Document& file_;
};

}  // namespace

std::string pmd_bytes(const pmx::Document& file, bool has_english) {
  PmdWriter writer(file);
  writer.write(has_english);
  return writer.bytes;
}

std::string pmx_bytes(const pmx::Document& file, const PmxLayout& layout) {
  PmxWriter writer(layout);
  writer.write(file);
  return writer.bytes;
}

Result<ModelFile> load_pmx(const pmx::Document& file, const PmxLayout& layout,
                           const LoadOptions& options) {
  return load_model(ScratchFolder().write("model.pmx", pmx_bytes(file, layout)), options);
}

std::string vmd_bytes(const Vmd& motion) {
  ByteWriter out;
  out.fixed("Vocaloid Motion Data 0002", 30);
  out.fixed("model", 20);
  out.list(motion.bones, [&](const Vmd::BoneKey& key) {
    out.fixed(key.name, 15);
    out.put(key.frame, key.offset);
    out.rotation(key.rotation);
    write_easing(key, out);
  });
  out.list(motion.morphs, [&](const Vmd::ValueKey& key) {
    out.fixed(key.name, 15);
    out.put(key.frame, key.value);
  });
  for (const std::size_t size : {61, 28, 9}) {  // A key each for the camera, light and shadow.
    out.count(1);
    out.zeros(size);
  }
  out.list(motion.ik, [&](const Vmd::ValueKey& key) {
    out.put(key.frame, true);
    out.count(1);
    out.fixed(key.name, 20);
    out.put(key.value != 0.0F);
  });
  return out.bytes;
}

Result<std::vector<Clip>> load_vmd(const Vmd& motion, const Model& model) {
  return load_clips(ScratchFolder().write("motion.vmd", vmd_bytes(motion)), model);
}

pmx::Document triangle_pmx() {
  pmx::Document file{.corners = {0, 1, 2},
                     .materials = {{.name = "肌", .corner_count = 3}},
                     .bones = {{"センター", {0, 1, 2}}, {"先", {0, 6, 2}, 0}}};
  // Clockwise as seen from -Z, which is its front.
  for (const glm::vec3& position : {glm::vec3(0, 0, 1), glm::vec3(0, 5, 1), glm::vec3(5, 0, 1)}) {
    file.vertices.push_back({position, {0, 0, -1}, {0.25F, 0.75F}, {1, 0, 0, 0}, {1, 0, 0, 0}});
  }
  return file;
}

pmx::Document pendulum_pmx() {
  return {.bones = {{"root"}, {"arm", {0, 10, 0}, 0}, {"tip", {0, 6, 0}, 1}},
          .bodies =
              {{.name = "anchor", .bone = 0, .size = {1, 0, 0}, .position = {0, 12, 0}, .mass = 5},
               {.name = "ball",
                .bone = 1,
                .size = {1, 0, 0},
                .position = {0, 6, 0},
                .mass = 2,
                .linear_damping = 0.99F,
                .angular_damping = 0.99F,
                .mode = pmx::BodyMode::drives_bone}},
          .joints = {{.name = "joint", .a = 0, .b = 1, .position = {0, 10, 0}}}};
}

}  // namespace flounce::testing
