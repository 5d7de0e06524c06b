// FBX keys each Euler angle apart, and turns nodes about pivots, so its curves are resampled.
#include "assets/fbx/fbx_parts.hpp"
#include "assets/fbx/fbx_take.hpp"

namespace flounce {
namespace {

/// A value that holds needs only its first and last key.
template <typename Value>
void add_sample(Curve<Value>& curve, float time, const Value& value) {
  const std::size_t count = curve.values.size();
  if (count >= 2 && curve.values[count - 1] == value && curve.values[count - 2] == value) {
    curve.times.back() = time;
  } else {
    curve.times.push_back(time);
    curve.values.push_back(value);
  }
}

void add_bone_track(FbxTake& take, std::span<const FbxNode> nodes, Index bone, Clip& clip) {
  const FbxNode& node = nodes[bone];
  const auto keys_of = [&](const FbxNode& owner, std::string_view name, double unset) {
    return take.property(owner.object(), name, owner.object().vector(name, unset));
  };
  const FbxTake::Property translation = keys_of(node, "Lcl Translation", 0.0);
  const FbxTake::Property rotation = keys_of(node, "Lcl Rotation", 0.0);
  const FbxTake::Property scaling = keys_of(node, "Lcl Scaling", 1.0);
  const FbxTake::Property parent_scaling = node.ignores_parent_scale()
                                               ? keys_of(nodes[node.parent()], "Lcl Scaling", 1.0)
                                               : FbxTake::Property();
  if (!translation.is_keyed() && !rotation.is_keyed() && !scaling.is_keyed() &&
      !parent_scaling.is_keyed()) {
    return;
  }
  BoneTrack& track = clip.bones.emplace_back(BoneTrack{bone});
  for (const float time : take.sample_times({&translation, &rotation, &scaling, &parent_scaling})) {
    const Transform pose =
        node.transform(translation.at(time), rotation.rotation_at(time, node),
                       scaling.scaling_at(time), parent_scaling.scaling_at(time));
    add_sample(track.position, time, pose.position);
    add_sample(track.rotation, time, pose.rotation);
    add_sample(track.scale, time, pose.scale);
  }
}

void add_morph_tracks(FbxDocument& document, FbxTake& take, const FbxShapeChannel& channel,
                      Clip& clip) {
  const FbxTake::Property percent =
      take.property(*channel.object, "DeformPercent", glm::dvec3(channel.rest));
  if (!percent.is_keyed()) {
    return;
  }
  const std::vector<float> times = take.sample_times({&percent});
  for (const FbxShapeChannel::Shape& shape : channel.shapes) {
    document.spend(times.size() * (channel.shapes.size() - 1));
    MorphTrack& track = clip.morphs.emplace_back(MorphTrack{shape.morph});
    for (const float time : times) {
      add_sample(track.weight, time, channel.weight_of(shape, percent.at(time).x));
    }
  }
}

}  // namespace

std::vector<Clip> read_fbx_clips(FbxDocument& document, std::span<const FbxNode> nodes,
                                 std::span<const FbxShapeChannel> shape_channels) {
  std::vector<Clip> clips;
  for (const FbxObject* stack : document.all("AnimationStack")) {
    document.spend(nodes.size() + shape_channels.size());
    FbxTake take(document, *stack);
    Clip clip{.name = stack->name, .duration = take.duration()};
    for (Index bone = 0; bone < nodes.size(); ++bone) {
      add_bone_track(take, nodes, bone, clip);
    }
    for (const FbxShapeChannel& channel : shape_channels) {
      add_morph_tracks(document, take, channel, clip);
    }
    if (!clip.bones.empty() || !clip.morphs.empty()) {
      clips.push_back(std::move(clip));
    }
  }
  return clips;
}

}  // namespace flounce
