#include <fmt/core.h>

#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <set>

#include "assets/gltf/gltf_parts.hpp"

namespace flounce {
namespace {

/// A sampler's keys, with `width` numbers to a value.
class Sampler {
 public:
  Sampler(const GltfDocument& document, const GltfJson& source, std::size_t accessor_width,
          std::size_t width)
      : times_(document.numbers(source.at("input"), 1)),
        numbers_(document.numbers(source.at("output"), accessor_width)),
        width_(width) {
    const std::string mode = source.value("interpolation", "LINEAR");
    interpolation_ = mode == "STEP"          ? Interpolation::step
                     : mode == "CUBICSPLINE" ? Interpolation::cubic
                                             : Interpolation::linear;
    value_count_ = times_.size() * (interpolation_ == Interpolation::cubic ? 3 : 1);
    if (numbers_.size() < value_count_ * width) {
      throw BadFile("an animation has fewer values than times");
    }
  }

  /// `make` turns the address of a value's first number into the value.
  template <typename Make>
  [[nodiscard]] auto curve(const Make& make) const {
    Curve<decltype(make(numbers_.data()))> keys{interpolation_, times_};
    keys.values.reserve(value_count_);
    for (std::size_t value = 0; value < value_count_; ++value) {
      keys.values.push_back(make(&numbers_[value * width_]));
    }
    return keys;
  }

 private:
  std::vector<float> times_;
  std::vector<float> numbers_;
  std::size_t width_;
  std::size_t value_count_ = 0;
  Interpolation interpolation_ = Interpolation::linear;
};

/// False for a path that glTF does not define.
bool read_channel(const GltfDocument& document, const GltfJson& sampler, const std::string& path,
                  const GltfNode& node, std::map<Index, BoneTrack>& tracks, Clip& clip) {
  if (path == "translation") {
    tracks[node.bone].position = Sampler(document, sampler, 3, 3).curve(glm::make_vec3<float>);
  } else if (path == "rotation") {
    tracks[node.bone].rotation = Sampler(document, sampler, 4, 4).curve(gltf_rotation);
  } else if (path == "scale") {
    tracks[node.bone].scale = Sampler(document, sampler, 3, 3).curve(glm::make_vec3<float>);
  } else if (path == "weights") {
    const Sampler keys(document, sampler, 1, node.morph_count);
    for (Index slot = 0; slot < node.morph_count; ++slot) {
      clip.morphs.push_back({node.first_morph + slot,
                             keys.curve([slot](const float* weights) { return weights[slot]; })});
    }
  } else {
    return false;
  }
  return true;
}

}  // namespace

Clip read_gltf_clip(const GltfDocument& document, std::size_t index,
                    std::span<const GltfNode> nodes, Diagnostics& diagnostics) {
  const GltfJson& animation = document.entry("animations", index);
  const GltfJson& channels = list_in(animation, "channels");
  Clip clip{.name = document.name_of("animations", index)};
  std::map<Index, BoneTrack> tracks;
  std::set<std::string> unknown_paths;
  for (std::size_t slot = 0; slot < channels.size(); ++slot) {
    const std::string place = indexed(indexed("animations", index) + ".channels", slot);
    at_place(place, [&] {
      const GltfJson& target = channels[slot].at("target");
      if (!target.contains("node")) {
        return;  // An extension's channel, for a material or the like.
      }
      const GltfNode& node = nodes[document.index_into("nodes", target.at("node"))];
      const GltfJson& sampler = animation.at("samplers").at(whole_in(channels[slot], "sampler"));
      const std::string path = target.at("path");
      if (!read_channel(document, sampler, path, node, tracks, clip) &&
          unknown_paths.insert(path).second) {
        const std::vector<std::string> known{"translation", "rotation", "scale", "weights"};
        diagnostics.warning(place + ".target.path",
                            fmt::format("the path {} is not known, so it is not played{}",
                                        in_quotes(path), did_you_mean(path, known)));
      }
    });
  }
  for (auto& [bone, track] : tracks) {
    track.bone = bone;
    clip.bones.push_back(std::move(track));
  }
  return clip;
}

}  // namespace flounce
