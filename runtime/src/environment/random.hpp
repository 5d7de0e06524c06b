#pragma once

#include <cmath>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>
#include <random>

// Random values that are the same for a seed with any standard library.
namespace flounce {

/// From 0 to 1. The standard fixes the engine's numbers but not a distribution's.
inline double next_share(std::mt19937& engine) { return static_cast<double>(engine()) / 0x1p32; }

/// Evenly among all rotations (Shoemake, Uniform Random Rotations, Graphics Gems III).
inline glm::dquat next_rotation(std::mt19937& engine) {
  const double split = next_share(engine);
  const double first = glm::two_pi<double>() * next_share(engine);
  const double second = glm::two_pi<double>() * next_share(engine);
  const double a = std::sqrt(1.0 - split);
  const double b = std::sqrt(split);
  return {a * std::sin(first), a * std::cos(first), b * std::sin(second), b * std::cos(second)};
}

}  // namespace flounce
