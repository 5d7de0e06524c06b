#include "bake/animation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "bake/nodes.hpp"
#include "flounce/skinning.hpp"
#include "model/rest_skin.hpp"

namespace flounce {
namespace {

/// A node, and one of "translation", "rotation", "scale" and "weights".
using Channel = std::pair<std::size_t, std::string>;

/// The values of one channel, frame after frame.
struct Keys {
  std::vector<float> numbers;
  std::size_t width = 0;

  [[nodiscard]] std::span<const float> at(std::size_t frame) const {
    return std::span(numbers).subspan(frame * width, width);
  }

  /// Whether every frame holds that value, but for rounding.
  [[nodiscard]] bool stays_at(std::span<const float> value) const {
    constexpr float rounding = 2e-7F;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      const float held = value[index % width];
      if (std::abs(numbers[index] - held) > rounding * std::abs(held)) {
        return false;
      }
    }
    return true;
  }
};

/// Translations, rotations and scales. Each rotation is on the near side of the one before.
std::array<Keys, 3> keys_of(std::span<const Transform> transforms, float metres_per_unit) {
  std::array keys{Keys{.width = 3}, Keys{.width = 4}, Keys{.width = 3}};
  glm::quat q = transforms.front().rotation;
  for (const Transform& transform : transforms) {
    const glm::vec3 p = transform.position / metres_per_unit;
    const glm::vec3& s = transform.scale;
    q = glm::normalize(transform.rotation) * (glm::dot(q, transform.rotation) < 0 ? -1.0F : 1.0F);
    keys[0].numbers.insert(keys[0].numbers.end(), {p.x, p.y, p.z});
    keys[1].numbers.insert(keys[1].numbers.end(), {q.x, q.y, q.z, q.w});
    keys[2].numbers.insert(keys[2].numbers.end(), {s.x, s.y, s.z});
  }
  return keys;
}

class AnimationWriter {
 public:
  AnimationWriter(FigureFile& file, const Model& model, std::span<const RecordedFrame> frames,
                  std::span<const float> times)
      : file_(file), model_(model), frames_(frames), times_(times) {
    // Some players leave a node as the last clip had it, so whatever others move is keyed here.
    for (const GltfJson& animation : list_in(file.glb.root, "animations")) {
      for (const GltfJson& channel : list_in(animation, "channels")) {
        if (const GltfJson& target = channel.at("target"); target.contains("node")) {
          always_keyed_.emplace(target.at("node"), target.at("path"));
        }
      }
    }
  }

  void write(const std::string& name, const BakedWeights& baked) {
    for (Index bone = 0; bone < model_.bones.size(); ++bone) {
      write_bone(bone);
    }
    for (const auto& [node, morphs] : file_.node_morphs) {
      const auto added = baked.find(node);
      write_weights(node, morphs,
                    added == baked.end() ? std::span<const std::vector<float>>() : added->second);
    }
    for (Index material = 0; material < model_.materials.size() && !model_.material_morphs.empty();
         ++material) {
      write_color(material);
    }
    write_root();
    if (animation_.is_null()) {  // Nothing moves, but an animation needs a channel.
      always_keyed_.emplace(file_.bone_nodes.front(), "translation");
      write_bone(0);
    }
    animation_["name"] = name;
    file_.glb.append("animations", std::move(animation_));
  }

 private:
  void write_bone(Index bone) {
    std::vector<Transform> transforms;
    for (const RecordedFrame& frame : frames_) {
      transforms.push_back(frame.pose[bone]);
    }
    write_transforms(file_.bone_nodes[bone], transforms, model_.bones[bone].rest);
  }

  void write_root() {
    std::vector<Transform> transforms;
    for (const RecordedFrame& frame : frames_) {
      transforms.push_back({frame.root.position, frame.root.rotation, frame.scale});
    }
    if (std::ranges::count(transforms, Transform()) != std::ssize(transforms)) {
      for (const std::size_t node : add_roots(file_.glb, "RootMotion")) {
        write_transforms(node, transforms, {});
      }
    }
  }

  void write_transforms(std::size_t node, std::span<const Transform> transforms,
                        const Transform& rest) {
    constexpr std::array paths{"translation", "rotation", "scale"};
    const std::array keys = keys_of(transforms, file_.metres_per_unit);
    const std::array at_rest = keys_of({&rest, 1}, file_.metres_per_unit);
    for (std::size_t part = 0; part < paths.size(); ++part) {
      write_channel({node, paths[part]}, keys[part], at_rest[part].numbers, rest);
    }
  }

  void write_weights(std::size_t node, std::span<const Index> morphs,
                     std::span<const std::vector<float>> baked) {
    Keys keys{.width = morphs.size() + baked.size()};
    if (keys.width == 0) {
      return;
    }
    for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
      for (const Index morph : morphs) {
        keys.numbers.push_back(frames_[frame].morph_weights[morph]);
      }
      for (const std::vector<float>& weights : baked) {
        keys.numbers.push_back(weights[frame]);
      }
    }
    std::vector<float> at_rest(keys.width);
    std::ranges::transform(morphs, at_rest.begin(),
                           [&](Index morph) { return model_.morphs[morph].rest_weight; });
    const auto bone = std::ranges::find(file_.bone_nodes, node);
    write_channel({node, "weights"}, keys, at_rest,
                  bone == file_.bone_nodes.end()
                      ? Transform()
                      : model_.bones[bone - file_.bone_nodes.begin()].rest);
  }

  /// `rest` takes the place of the node's matrix, which an animated node may not have.
  void write_channel(const Channel& channel, const Keys& keys, std::span<const float> at_rest,
                     const Transform& rest) {
    if (keys.stays_at(at_rest) && !always_keyed_.contains(channel)) {
      return;
    }
    const auto& [node, path] = channel;
    if (file_.node(node).contains("matrix")) {
      set_transform(file_.node(node), rest, file_.metres_per_unit);
    }
    write_keys({{"node", node}, {"path", path}}, keys, path == "weights" ? 1 : keys.width);
  }

  /// A player that lacks the extension shows the colour at rest.
  void write_color(Index material) {
    Keys keys{.width = 4};
    bool fades = false;
    for (const RecordedFrame& frame : frames_) {
      const glm::vec4 color = morphed_material(model_, material, frame.morph_weights).base_color;
      keys.numbers.insert(keys.numbers.end(), {color.r, color.g, color.b, color.a});
      fades = fades || color.a < 1.0F;
    }
    if (keys.stays_at({glm::value_ptr(model_.materials[material].base_color), 4})) {
      return;
    }
    if (fades) {
      file_.glb.root["materials"][material]["alphaMode"] = "BLEND";
      file_.glb.root["materials"][material].erase("alphaCutoff");
    }
    constexpr const char* extension = "KHR_animation_pointer";
    file_.glb.declare(extension);
    const std::string pointer =
        fmt::format("/materials/{}/pbrMetallicRoughness/baseColorFactor", material);
    write_keys({{"path", "pointer"}, {"extensions", {{extension, {{"pointer", pointer}}}}}}, keys,
               4);
  }

  /// `element` is how many numbers the accessor has in each of its own.
  void write_keys(const GltfJson& target, const Keys& keys, std::size_t element) {
    const bool ends_only = frames_.size() > 2 && keys.stays_at(keys.at(0));
    const std::span numbers =
        std::span(keys.numbers).first((ends_only ? 2 : frames_.size()) * keys.width);
    const std::size_t output = file_.glb.add_floats(numbers, element, AccessorUse::other);
    animation_["channels"].push_back(
        {{"sampler", animation_["samplers"].size()}, {"target", target}});
    animation_["samplers"].push_back(
        {{"input", times(ends_only ? frames_.size() - 1 : 1)}, {"output", output}});
  }

  /// The accessor of the times of frames that are `stride` apart.
  std::size_t times(std::size_t stride) {
    const auto [accessor, is_new] = times_by_stride_.try_emplace(stride);
    if (is_new) {
      std::vector<float> seconds;
      for (std::size_t frame = 0; frame < frames_.size(); frame += stride) {
        seconds.push_back(times_[frame]);
      }
      accessor->second = file_.glb.add_elements(seconds, AccessorUse::times);
    }
    return accessor->second;
  }

  FigureFile& file_;
  const Model& model_;
  std::span<const RecordedFrame> frames_;
  std::span<const float> times_;  ///< Of the frames; s.
  std::set<Channel> always_keyed_;
  std::map<std::size_t, std::size_t> times_by_stride_;
  GltfJson animation_;
};

/// Every time at which a curve has a key, and the ends. Where a curve jumps, so is the moment
/// before.
std::vector<float> key_times_of(const Clip& clip) {
  std::set times{0.0F, static_cast<float>(clip.duration)};
  const auto add = [&](std::span<const float> keys) {
    for (std::size_t key = 0; key < keys.size(); ++key) {
      times.insert(keys[key]);
      if (key > 0 && keys[key] == keys[key - 1]) {
        times.insert(std::nextafter(keys[key], 0.0F));
      }
    }
  };
  for (const BoneTrack& track : clip.bones) {
    add(track.position.times);
    add(track.rotation.times);
    add(track.scale.times);
  }
  for (const MorphTrack& track : clip.morphs) {
    add(track.weight.times);
  }
  return {times.find(0.0F), times.end()};
}

}  // namespace

void add_animation(FigureFile& file, const Model& model, std::span<const RecordedFrame> frames,
                   const BakedWeights& weights, double fps, const std::string& name) {
  std::vector<float> times(frames.size());
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    times[frame] = static_cast<float>(static_cast<double>(frame) / fps);
  }
  AnimationWriter(file, model, frames, times).write(name, weights);
}

void add_clip(FigureFile& file, const Model& model, const Clip& clip) {
  const std::vector<float> times = key_times_of(clip);
  const RecordedFrame rest{.pose = rest_pose(model), .morph_weights = rest_morph_weights(model)};
  std::vector frames(times.size(), rest);
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    sample_clip(clip, times[frame], frames[frame].pose, frames[frame].morph_weights);
  }
  AnimationWriter(file, model, frames, times).write(clip.name, {});
}

}  // namespace flounce
