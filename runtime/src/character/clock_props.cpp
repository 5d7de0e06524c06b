// How the clock follows the props: which are near enough to matter, and which have jumped.
#include <algorithm>
#include <utility>

#include "character/clock.hpp"

namespace flounce {

void Clock::find_near_props(Layers& layers, double seconds) {
  constexpr std::size_t fewest = 8;  // Up to so many cost less than the search.
  const std::size_t own_count = layers.props().own_count();
  const bool takes_all = own_count <= fewest || std::isinf(seconds);
  glm::dvec4 sphere(0.0);
  if (!takes_all) {
    sphere = layers.bounding_sphere(stepped_, seconds);
    const Place& root = stepped_.root.world;
    const glm::dvec3 centre(sphere);
    sphere.w += glm::distance(centre, carried({centre}, root, current_.root.world).position);
  }
  const auto is_near = [&](Index prop, const Geometry& geometry) {
    if (takes_all || prop >= own_count || geometry.inside) {
      return true;
    }
    // The whole of its path lies within half its length of its middle.
    const glm::dvec3 half = (current_.props[prop].position - previous_.props[prop].position) * 0.5;
    const glm::dvec3 apart = previous_.props[prop].position + half - glm::dvec3(sphere);
    const double reach = sphere.w + geometry.reach * layers.sizing().size + std::abs(half.x) +
                         std::abs(half.y) + std::abs(half.z);
    const bool is_far = glm::dot(apart, apart) > reach * reach;
    if (is_far) {
      stepped_.props[prop] = current_.props[prop];  // No step will bring it there.
    }
    return !is_far;
  };
  if (layers.props().choose_near(is_near)) {
    layers.move_world(stepped_);
  }
}

void Clock::set_prop_count(std::size_t kept, std::size_t count,
                           const std::function<bool(Index)>& is_same) {
  for (InputSample* sample : {&stepped_, &earlier_, &previous_, &current_}) {
    sample->props.resize(kept);
    sample->props.resize(count);
  }
  prop_courses_.resize(count);
  for (Index prop = 0; prop < count; ++prop) {
    if (prop >= kept || !is_same(prop)) {
      prop_courses_[prop] = {};
    }
  }
  controls_.props_replaced = true;
}

void Clock::land_new_props(Layers& layers) {
  for (std::size_t prop = 0; prop < current_.props.size(); ++prop) {
    if (std::exchange(prop_courses_[prop].is_new, 0) != 0) {
      stepped_.props[prop] = earlier_.props[prop] = previous_.props[prop] = current_.props[prop];
    }
  }
  layers.move_world(stepped_);
}

/// A prop that is put somewhere else must not sweep through the character on its way.
void Clock::land_jumping_props(Layers& layers, double seconds) {
  const double limit = layers.values().settings.teleport_distance *
                       std::max(layers.sizing().size, 1.0) * std::max(seconds / jump_time, 1.0);
  const auto per_second = static_cast<float>(1.0 / seconds);
  bool jumped = false;
  for (std::size_t prop = 0; prop < current_.props.size(); ++prop) {
    const Place& place = current_.props[prop];
    const glm::vec3 shift = place.position - previous_.props[prop].position;
    const glm::vec3 last = std::exchange(prop_courses_[prop].velocity, shift * per_second);
    if (length_squared(shift) > limit * limit &&
        glm::distance(shift, last * static_cast<float>(seconds)) > limit) {
      stepped_.props[prop] = earlier_.props[prop] = previous_.props[prop] = place;
      jumped = true;
    }
  }
  if (jumped) {
    layers.move_world(stepped_);
  }
}

}  // namespace flounce
