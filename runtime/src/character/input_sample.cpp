#include "character/input_sample.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "base/same_bits.hpp"

namespace flounce {
namespace {

/// Beyond this, squares and products of a pose's numbers would overflow.
constexpr float largest = 1e9F;

bool is_valid(const glm::vec3& vector) { return length_squared(vector) < largest * largest; }

bool is_valid(const glm::quat& rotation) {
  const float squared = glm::dot(rotation, rotation);
  return squared > 1e-12F && squared < largest;
}

bool is_valid(const WorldTransform& transform) {
  constexpr double furthest = 1e15;  // m.
  return glm::dot(transform.position, transform.position) < furthest * furthest &&
         is_valid(transform.rotation);
}

template <typename Item>
bool same_items(const std::vector<Item>& first, const std::vector<Item>& second) {
  return first.empty() ||
         std::memcmp(first.data(), second.data(), std::span(first).size_bytes()) == 0;
}

void read_bones(std::span<const Transform> pose, const Model& model,
                std::span<const glm::vec3> bone_scales, InputSample& sample, InputFaults& faults) {
  constexpr glm::vec3 unscaled(1.0F);
  const std::span<Transform> locals = sample.locals;
  std::ranges::fill(faults.bones, 0);
  for (std::size_t bone = 0; bone < locals.size(); ++bone) {
    const Transform& given = bone < pose.size() ? pose[bone] : model.bones[bone].rest;
    if (same_bits(given, locals[bone]) && same_bits(bone_scales[bone], unscaled)) {
      continue;
    }
    if (!is_valid(given.position) || !is_valid(given.rotation) || !is_valid(given.scale)) {
      faults.any = true;
      faults.bones[bone] = 1;
      continue;
    }
    locals[bone] = {given.position, given.rotation, given.scale * bone_scales[bone]};
    // A unit rotation passes through to the bit.
    if (std::abs(glm::dot(given.rotation, given.rotation) - 1.0F) > 1e-6F) {
      locals[bone].rotation = glm::normalize(given.rotation);
    }
  }
  for (std::size_t bone = 0; faults.any && bone < locals.size(); ++bone) {
    if (const Index parent = model.bones[bone].parent; parent != no_index) {
      faults.bones[bone] |= faults.bones[parent];
    }
  }
}

}  // namespace

InputSample::InputSample(const Model& model)
    : locals(rest_pose(model)), morph_weights(model.morphs.size()) {
  std::ranges::transform(model.morphs, morph_weights.begin(), &Morph::rest_weight);
}

bool InputSample::has_same_input(const InputSample& other) const {
  return root.world == other.root.world && wind == other.wind && same_items(locals, other.locals) &&
         same_items(morph_weights, other.morph_weights) && has_same_props(other);
}

bool InputSample::has_same_props(const InputSample& other) const {
  return same_items(props, other.props);
}

void InputSample::transfer(Archive& archive) {
  archive(locals, morph_weights, root, props, wind, time);
  archive.require(is_valid(root.world) && is_valid(root.simulated) && is_valid(wind) &&
                  std::isfinite(time));
  for (const Transform& local : locals) {
    archive.require(is_valid(local.position) && is_valid(local.rotation) && is_finite(local.scale));
  }
  for (const float weight : morph_weights) {
    archive.require(std::abs(weight) < largest);
  }
  for (const Place& prop : props) {
    archive.require(is_valid(prop));
  }
}

void read_input(const FrameInput& input, const Model& model, std::span<const glm::vec3> bone_scales,
                InputSample& sample, InputFaults& faults) {
  faults.any = faults.root = !is_valid(input.root);
  if (!faults.root) {
    sample.root.world = to_place(input.root);
  }
  if (is_valid(input.wind)) {
    sample.wind = input.wind;
  } else {
    faults.any = true;
  }
  if (input.time && std::isfinite(*input.time)) {
    sample.time = *input.time;
  } else if (input.time) {
    faults.any = true;
  }
  read_bones(input.pose, model, bone_scales, sample, faults);
  for (std::size_t morph = 0; morph < model.morphs.size(); ++morph) {
    const float weight = morph < input.morph_weights.size() ? input.morph_weights[morph]
                                                            : model.morphs[morph].rest_weight;
    if (std::abs(weight) < largest) {
      sample.morph_weights[morph] = weight;
    } else {
      faults.any = true;
    }
  }
  for (std::size_t prop = 0; prop < std::min(input.props.size(), sample.props.size()); ++prop) {
    if (same_bits(input.props[prop].position, sample.props[prop].position) &&
        same_bits(input.props[prop].rotation, glm::quat(sample.props[prop].rotation))) {
      continue;
    }
    if (is_valid(input.props[prop])) {
      sample.props[prop] = to_place(input.props[prop]);
    } else {
      faults.any = true;
    }
  }
}

void blend(const InputSample& from, const InputSample& to, double fraction,
           std::span<const Index> bones, std::span<const Index> props, InputSample& between) {
  assert(from.locals.size() == to.locals.size() && from.props.size() == to.props.size());
  const auto part = static_cast<float>(fraction);
  for (const Index bone : bones) {
    const Transform& first = from.locals[bone];
    const Transform& last = to.locals[bone];
    between.locals[bone] = {first.position + (last.position - first.position) * part,
                            first.rotation == last.rotation
                                ? last.rotation
                                : blend(first.rotation, last.rotation, part),
                            last.scale};
  }
  for (std::size_t morph = 0; morph < to.morph_weights.size(); ++morph) {
    between.morph_weights[morph] =
        std::lerp(from.morph_weights[morph], to.morph_weights[morph], part);
  }
  between.wind = from.wind + (to.wind - from.wind) * part;
  between.time = from.time + (to.time - from.time) * fraction;
  between.root = {blend(from.root.world, to.root.world, fraction),
                  blend(from.root.simulated, to.root.simulated, fraction)};
  for (const Index prop : props) {
    between.props[prop] = blend(from.props[prop], to.props[prop], fraction);
  }
}

}  // namespace flounce
