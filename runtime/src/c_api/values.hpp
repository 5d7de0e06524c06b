#pragma once

#include <bit>
#include <cstddef>
#include <ranges>

#include "c_api/call.hpp"
#include "flounce/model.hpp"

// The C structs that never grow are laid out as their C++ twins are, so arrays cross uncopied.
namespace flounce::c_api {

/// Only declared: the return type of `twin_of` pairs each type with its twin.
#define FLOUNCE_TWINS(CType, CppType)                                                    \
  static_assert(sizeof(CType) == sizeof(CppType) && alignof(CType) == alignof(CppType)); \
  CppType twin_of(const CType&);                                                         \
  CType twin_of(const CppType&)

FLOUNCE_TWINS(FlounceVec2, glm::vec2);
FLOUNCE_TWINS(FlounceVec3, glm::vec3);
FLOUNCE_TWINS(FlounceVec4, glm::vec4);
FLOUNCE_TWINS(FlouncePoint, glm::dvec3);
FLOUNCE_TWINS(FlounceMat4, glm::mat4);
FLOUNCE_TWINS(FlounceTriangle, glm::uvec3);
FLOUNCE_TWINS(FlounceTransform, Transform);
FLOUNCE_TWINS(FlounceWorldTransform, WorldTransform);
FLOUNCE_TWINS(FlounceSkinBone, SkinBone);
FLOUNCE_TWINS(FlounceInfluence, Influence);
FLOUNCE_TWINS(FlounceOffset, SparseVector<glm::vec3>::Entry);
#undef FLOUNCE_TWINS

static_assert(offsetof(glm::quat, w) == offsetof(FlounceQuat, w));
static_assert(offsetof(Transform, rotation) == offsetof(FlounceTransform, rotation));
static_assert(offsetof(Transform, scale) == offsetof(FlounceTransform, scale));
static_assert(offsetof(WorldTransform, rotation) == offsetof(FlounceWorldTransform, rotation));
static_assert(offsetof(SkinBone, inverse_bind) == offsetof(FlounceSkinBone, inverse_bind));
static_assert(offsetof(Influence, weight) == offsetof(FlounceInfluence, weight));
static_assert(no_index == FLOUNCE_NO_INDEX);

/// The other language's type, as const as this one.
template <typename Value, typename Bare = decltype(twin_of(std::declval<Value>()))>
using Twin = std::conditional_t<std::is_const_v<Value>, const Bare, Bare>;

template <typename Value>
[[nodiscard]] Twin<Value> twin(const Value& value) {
  return std::bit_cast<Twin<Value>>(value);
}

/// An array as the other language sees it. An empty one has null data.
template <std::ranges::contiguous_range Range>
[[nodiscard]] auto twins(const Range& range) {
  using Item = Twin<std::remove_pointer_t<decltype(range.data())>>;
  return range.empty() ? std::span<Item>()
                       : std::span(reinterpret_cast<Item*>(range.data()), range.size());
}

template <typename Value>
[[nodiscard]] std::vector<Twin<Value>> copy_array(const Value* items, std::size_t count,
                                                  const char* name) {
  const auto array = twins(need(items, count, name));
  return {array.begin(), array.end()};
}

/// A field that the caller left all zeros means no rotation.
[[nodiscard]] inline glm::quat or_unturned(const glm::quat& rotation) {
  return rotation == glm::quat(0.0F, 0.0F, 0.0F, 0.0F) ? Transform{}.rotation : rotation;
}

[[nodiscard]] inline WorldTransform or_unturned(const WorldTransform& place) {
  return {place.position, or_unturned(place.rotation)};
}

}  // namespace flounce::c_api
