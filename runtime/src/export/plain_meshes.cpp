#include <fmt/core.h>

#include "assets/gltf/gltf_primitive.hpp"
#include "bake/primitives.hpp"
#include "export/new_vrm.hpp"

namespace flounce::exporting {
namespace {

class MeshUnpacker {
 public:
  MeshUnpacker(const GltfDocument& before, Glb& glb) : before_(before), glb_(glb) {}

  void unpack(const GltfJson& source, GltfJson& primitive) {
    const bool is_draco = !draco_of(source).empty();
    std::optional<GltfPrimitive> reader;
    for (const auto& [name, accessor] : source.at("attributes").items()) {
      if (!is_draco && !is_quantised(name, accessor)) {
        continue;
      }
      const auto [copy, is_new] = copies_.try_emplace({accessor, draco_of(source)});
      if (is_new) {
        const GltfPrimitive& data = reader ? *reader : reader.emplace(before_, source);
        const std::size_t width = width_of(before_, accessor);
        copy->second = add_attribute(name, data.numbers(name, width), width);
      }
      primitive["attributes"][name] = copy->second;
    }
    if (is_draco) {
      const GltfPrimitive& data = reader ? *reader : reader.emplace(before_, source);
      primitive["indices"] = glb_.add_triangles(data.triangles(), data.vertex_count());
      primitive.erase("mode");
      primitive["extensions"].erase("KHR_draco_mesh_compression");
    }
    for (std::size_t target = 0; target < list_in(source, "targets").size(); ++target) {
      for (const auto& [name, accessor] : source["targets"][target].items()) {
        if (is_quantised(name, accessor)) {
          primitive["targets"][target][name] = add_offsets(name, accessor);
        }
      }
    }
  }

  /// Leaves each vertex its four heaviest bones, which are all that apps read, with weights that
  /// add up to 1. False if any other had weight.
  bool mend_weights(const GltfJson& source, GltfJson& primitive) {
    const GltfJson& attributes = source.at("attributes");
    if (!attributes.contains("JOINTS_0") || !attributes.contains("WEIGHTS_0")) {
      return true;
    }
    const auto [known, is_new] = weights_.try_emplace({attributes, draco_of(source)});
    if (is_new) {
      known->second = four_weights(GltfPrimitive(before_, source));
    }
    const Weights& mended = known->second;
    if (mended.accessors) {
      drop_weights(primitive["attributes"]);
      primitive["attributes"]["JOINTS_0"] = mended.accessors->first;
      primitive["attributes"]["WEIGHTS_0"] = mended.accessors->second;
    }
    return mended.are_all;
  }

 private:
  struct Weights {
    std::optional<std::pair<std::size_t, std::size_t>> accessors;  ///< None if they were right.
    bool are_all = true;
  };

  static std::string set_of(const char* kind, std::size_t set) {
    return fmt::format("{}_{}", kind, set);
  }

  Weights four_weights(const GltfPrimitive& data) {
    constexpr std::size_t most = 4;
    constexpr double rounding = 3e-7;
    std::vector<std::vector<std::pair<double, double>>> vertices(data.vertex_count());
    for (std::size_t set = 0; data.has(set_of("JOINTS", set)) && data.has(set_of("WEIGHTS", set));
         ++set) {
      const std::vector<double> joints = data.numbers(set_of("JOINTS", set), most);
      const std::vector<double> weights = data.numbers(set_of("WEIGHTS", set), most);
      for (std::size_t at = 0; at < weights.size(); ++at) {
        vertices[at / most].emplace_back(weights[at] > 0.0 ? weights[at] : 0.0, joints[at]);
      }
    }
    Weights mended;
    bool are_right = !data.has("JOINTS_1");
    std::vector<std::uint16_t> joints;
    std::vector<float> weights;
    for (std::vector<std::pair<double, double>>& own : vertices) {
      std::ranges::sort(own, std::greater());
      mended.are_all = mended.are_all && (own.size() == most || own[most].first == 0.0);
      const double sum = own[0].first + own[1].first + own[2].first + own[3].first;
      are_right = are_right && std::abs(sum - 1.0) < rounding;
      for (std::size_t slot = 0; slot < most; ++slot) {
        const double weight = sum > 0.0 ? own[slot].first / sum : static_cast<double>(slot == 0);
        joints.push_back(weight > 0.0 ? static_cast<std::uint16_t>(own[slot].second) : 0);
        weights.push_back(static_cast<float>(weight));
      }
    }
    if (!are_right) {
      mended.accessors = {glb_.add_joints(joints),
                          glb_.add_floats(weights, most, AccessorUse::attribute)};
    }
    return mended;
  }

  [[nodiscard]] bool is_quantised(const std::string& name, const GltfJson& accessor) const {
    return (name == "POSITION" || name == "NORMAL" || name == "TANGENT" ||
            name.starts_with("TEXCOORD_")) &&
           whole_in(before_.entry("accessors", accessor), "componentType") != float_code;
  }

  static AccessorUse use_of(const std::string& name) {
    return name == "POSITION" ? AccessorUse::positions : AccessorUse::attribute;
  }

  std::size_t add_attribute(const std::string& name, const std::vector<double>& numbers,
                            std::size_t width) {
    if (name.starts_with("JOINTS_")) {
      return glb_.add_joints(std::vector<std::uint16_t>(numbers.begin(), numbers.end()));
    }
    std::vector<float> floats(numbers.begin(), numbers.end());
    if (name.starts_with("COLOR_")) {  // Draco rounds them past the ends.
      std::ranges::for_each(floats, [](float& part) { part = std::clamp(part, 0.0F, 1.0F); });
    }
    // Floats are held to unit length more strictly.
    const bool is_direction = (name == "NORMAL" || name == "TANGENT") && width >= 3;
    for (std::size_t at = 0; is_direction && at < floats.size(); at += width) {
      const glm::vec3 unit =
          direction_or({floats[at], floats[at + 1], floats[at + 2]}, {0.0F, 1.0F, 0.0F});
      std::ranges::copy(std::array{unit.x, unit.y, unit.z}, &floats[at]);
    }
    return glb_.add_floats(floats, width, use_of(name));
  }

  std::size_t add_offsets(const std::string& name, const GltfJson& accessor) {
    const auto [copy, is_new] = copies_.try_emplace({accessor, "offsets"});
    if (bool is_finite = true; is_new) {
      const std::size_t width = width_of(before_, accessor);
      copy->second =
          width == 3
              ? glb_.add_offsets(before_.offsets<3>(accessor, is_finite).dense(), use_of(name))
              : glb_.add_floats(before_.numbers(accessor, width), width, use_of(name));
    }
    return copy->second;
  }

  const GltfDocument& before_;
  Glb& glb_;
  std::map<std::pair<GltfJson, GltfJson>, std::size_t> copies_;  ///< Primitives share accessors.
  std::map<std::pair<GltfJson, GltfJson>, Weights> weights_;
};

}  // namespace

void unpack_meshes(const GltfDocument& before, Glb& glb, Losses& losses) {
  MeshUnpacker unpacker(before, glb);
  const GltfJson& meshes = list_in(before.root(), "meshes");
  for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
    const GltfJson& primitives = list_in(meshes[mesh], "primitives");
    for (std::size_t index = 0; index < primitives.size(); ++index) {
      at_place(indexed("meshes", mesh), [&] {
        GltfJson& primitive = glb.root["meshes"][mesh]["primitives"][index];
        unpacker.unpack(primitives[index], primitive);
        if (!unpacker.mend_weights(primitives[index], primitive)) {
          losses.add("apps read four bones for a vertex, so the lightest are left out",
                     before.name_of("meshes", mesh));
        }
      });
    }
  }
  // The document has decoded meshopt by itself.
  for (const char* extension : {"KHR_draco_mesh_compression", "KHR_mesh_quantization",
                                "EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    glb.undeclare(extension);
  }
}

}  // namespace flounce::exporting
