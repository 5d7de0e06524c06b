#pragma once

// The GLM types that cross the API. The library is compiled with GLM's defaults, so this refuses a
// host's settings that would lay those types out, or pass them, in another way.
#include <cstddef>
#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <type_traits>

#ifdef GLM_FORCE_QUAT_DATA_XYZW
#error "Flounce cannot be used with GLM_FORCE_QUAT_DATA_XYZW: it builds quaternions with w first"
#endif

#if GLM_CONFIG_SWIZZLE == GLM_SWIZZLE_OPERATOR
#error \
    "Flounce cannot be used with GLM_FORCE_SWIZZLE and intrinsics: vectors would pass another way"
#endif

// Such a file emits a std::isfinite that is always true, which the linker may give to Flounce too.
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__ && !defined(__OPTIMIZE__)
#error "Flounce cannot be used with -ffast-math unoptimised: add -O1, or -fno-finite-math-only"
#endif

static_assert(offsetof(glm::quat, x) == 0,
              "Flounce cannot be used with GLM_FORCE_QUAT_DATA_WXYZ: it stores w last");
static_assert(glm::defaultp == glm::packed_highp,
              "Flounce cannot be used with GLM_FORCE_DEFAULT_ALIGNED_GENTYPES: it packs vectors");
static_assert(std::is_same_v<glm::length_t, int>,
              "Flounce cannot be used with GLM_FORCE_SIZE_T_LENGTH: vectors would be other types");
static_assert(std::is_trivially_copyable_v<glm::vec3>,
              "Flounce cannot be used with GLM_FORCE_CTOR_INIT: vectors would pass another way");
