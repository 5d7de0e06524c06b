// How the clock follows the props: which are near enough to matter, and which have jumped.
#include <algorithm>
#include <utility>

#include "character/clock.hpp"

namespace flounce {

void Clock::find_near_props(Layers& layers, double seconds) {
  constexpr std::size_t fewest = 8;  // Up to so many cost less than the search.
  const Index first_worn = layers.props().first_worn();
  const bool takes_all = first_worn <= fewest || std::isinf(seconds);
  Sphere sphere;
  if (!takes_all) {
    sphere = layers.bounding_sphere(stepped_, seconds);
    const Place moved = carried({sphere.centre}, stepped_.root.world, current_.root.world);
    sphere.radius += glm::distance(sphere.centre, moved.position);
    if (free_of_far_props_.holds(sphere) && current_.has_same_props(previous_)) {
      return;
    }
  }
  constexpr double room_to_move = 1.5;
  free_of_far_props_ = takes_all ? Sphere{} : Sphere{sphere.centre, room_to_move * sphere.radius};
  const auto is_near = [&](Index prop, const Geometry& geometry) {
    if (!layers.props().filter().passes(prop)) {
      stepped_.props[prop] = current_.props[prop];
      return false;
    }
    if (takes_all || prop >= first_worn || geometry.inside) {
      return true;
    }
    // The whole of its path lies within half its length of its middle.
    const glm::dvec3 half = (current_.props[prop].position - previous_.props[prop].position) * 0.5;
    const glm::dvec3 apart = previous_.props[prop].position + half - sphere.centre;
    const double reach = geometry.reach * layers.sizing().size + std::abs(half.x) +
                         std::abs(half.y) + std::abs(half.z);
    const auto is_beyond = [&](double radius) {
      return glm::dot(apart, apart) > (radius + reach) * (radius + reach);
    };
    if (!is_beyond(sphere.radius)) {
      return true;
    }
    if (!is_beyond(free_of_far_props_.radius)) {
      free_of_far_props_.radius = glm::length(apart) - reach;
    }
    stepped_.props[prop] = current_.props[prop];  // No step will bring it there.
    return false;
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
  prop_ids_.resize(count);
  for (Index prop = 0; prop < count; ++prop) {
    if (prop >= kept || !is_same(prop)) {
      prop_courses_[prop] = {};
      prop_ids_[prop] = 0;
    }
  }
  controls_.props_replaced = true;
  free_of_far_props_ = {};
}

void Clock::identify_prop(Index prop, std::uint64_t id) {
  if (std::exchange(prop_ids_[prop], id) != id) {
    prop_courses_[prop] = {};
    controls_.props_replaced = true;
  }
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
  if (current_.has_same_props(previous_)) {
    std::ranges::fill(prop_courses_, PropCourse{.is_new = 0});
    return;
  }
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
