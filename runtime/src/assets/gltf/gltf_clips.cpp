#include <fmt/core.h>

#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <ranges>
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

/// What a channel animates.
struct ChannelTarget {
  std::size_t node = 0;
  std::string path;
  std::optional<std::size_t> morph;  ///< One of the node's weights alone.
};

/// Nothing for a pointer to anything but a node.
std::optional<ChannelTarget> follow_pointer(const GltfDocument& document, const std::string& text) {
  std::vector<std::string> steps;
  for (const auto& step : std::views::split(text, '/')) {
    steps.emplace_back(step.begin(), step.end());
  }
  if (steps.size() < 4 || steps.size() > 5 || steps[1] != "nodes") {
    return std::nullopt;
  }
  const auto number_in = [](const std::string& step) {
    return GltfJson(parse_number(step).value_or(-1.0));
  };
  ChannelTarget target{document.index_into("nodes", number_in(steps[2])), steps[3]};
  if (steps.size() == 5) {
    target.morph = index_below(number_in(steps[4]), SIZE_MAX);
  }
  return steps.size() == 4 || (target.morph && target.path == "weights") ? std::optional(target)
                                                                         : std::nullopt;
}

class ClipReader {
 public:
  ClipReader(const GltfDocument& document, std::span<const GltfNode> nodes,
             Diagnostics& diagnostics)
      : document_(document), nodes_(nodes), diagnostics_(diagnostics) {}

  Clip read(std::size_t index) {
    const GltfJson& animation = document_.entry("animations", index);
    const GltfJson& channels = list_in(animation, "channels");
    clip_.name = document_.name_of("animations", index);
    for (std::size_t slot = 0; slot < channels.size(); ++slot) {
      place_ = indexed(indexed("animations", index) + ".channels", slot);
      try {
        read_channel(animation, channels[slot]);
      } catch (const BadFile& fault) {
        warn_once("damage", "", fmt::format("{}; such channels are not played", fault.what()));
      } catch (const GltfJson::exception& fault) {
        warn_once("damage", "", explain(fault) + "; such channels are not played");
      }
    }
    for (auto& [bone, track] : tracks_) {
      track.bone = bone;
      clip_.bones.push_back(std::move(track));
    }
    return std::move(clip_);
  }

 private:
  void warn_once(const std::string& kind, const char* member, std::string message) {
    if (warned_.insert(kind).second) {
      diagnostics_.warning(place_ + member, std::move(message));
    }
  }

  void read_channel(const GltfJson& animation, const GltfJson& channel) {
    const GltfJson& target = channel.at("target");
    const GltfJson& sampler = animation.at("samplers").at(whole_in(channel, "sampler"));
    const std::string pointer = extension_in(target, "KHR_animation_pointer").value("pointer", "");
    if (target.contains("node")) {
      read_keys(sampler, {document_.index_into("nodes", target.at("node")), target.at("path")});
    } else if (const std::optional<ChannelTarget> found = follow_pointer(document_, pointer)) {
      read_keys(sampler, *found);
    } else if (!pointer.empty()) {
      warn_once("pointer", ".target",
                in_quotes(pointer) + " is not played: only a node's transform and weights are");
    }
  }

  void read_keys(const GltfJson& sampler, const ChannelTarget& target) {
    const GltfNode& node = nodes_[target.node];
    const std::string& path = target.path;
    if (path == "translation" || path == "scale") {
      Curve<glm::vec3> keys = Sampler(document_, sampler, 3, 3).curve(glm::make_vec3<float>);
      (path == "scale" ? tracks_[node.bone].scale : tracks_[node.bone].position) = std::move(keys);
    } else if (path == "rotation") {
      tracks_[node.bone].rotation = Sampler(document_, sampler, 4, 4).curve(gltf_rotation);
    } else if (path == "weights") {
      const std::size_t first = target.morph.value_or(0);
      const std::size_t count =
          target.morph ? std::size_t{first < node.morph_count} : node.morph_count;
      const Sampler keys(document_, sampler, 1, count);
      for (std::size_t slot = 0; slot < count; ++slot) {
        clip_.morphs.push_back(
            {static_cast<Index>(node.first_morph + first + slot),
             keys.curve([slot](const float* weights) { return weights[slot]; })});
      }
    } else {
      const std::vector<std::string> known{"translation", "rotation", "scale", "weights"};
      warn_once("path " + path, ".target.path",
                fmt::format("the path {} is not known, so it is not played{}", in_quotes(path),
                            did_you_mean(path, known)));
    }
  }

  const GltfDocument& document_;
  std::span<const GltfNode> nodes_;
  Diagnostics& diagnostics_;
  std::string place_;
  std::set<std::string> warned_;
  std::map<Index, BoneTrack> tracks_;
  Clip clip_;
};

}  // namespace

Clip read_gltf_clip(const GltfDocument& document, std::size_t index,
                    std::span<const GltfNode> nodes, Diagnostics& diagnostics) {
  return ClipReader(document, nodes, diagnostics).read(index);
}

}  // namespace flounce
