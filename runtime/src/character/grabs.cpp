#include "character/grabs.hpp"

#include <algorithm>
#include <bitset>
#include <cassert>
#include <utility>

namespace flounce {

BoneFrame Grabs::Frame::of(Index bone) const {
  return bone == no_index ? frame_at(sample.root.simulated, sizing.stretch)
                          : of(model.bones[bone].parent).child(sample.locals[bone]);
}

std::size_t Grabs::count_poses() const {
  return std::ranges::count(drivers_, no_hand, &Driver::hand);
}

void Grabs::reserve() {
  grabs_.reserve(max_grabs);
  drivers_.reserve(max_grabs);
  predicted_.reserve(max_grabs);
}

void Grabs::add(const Grab& grab, const Driver& driver) {
  assert(grabs_.size() < max_grabs);
  reserve();
  const auto order = [](const Grab& each) { return std::pair(each.hold.point, each.hold.t); };
  const auto place = std::ranges::upper_bound(grabs_, order(grab), {}, order);
  drivers_.insert(drivers_.begin() + (place - grabs_.begin()), driver);
  grabs_.insert(place, grab);
}

void Grabs::drag(Index hand, const glm::dvec3& target) {
  if (const auto found = std::ranges::find(drivers_, hand, &Driver::hand);
      found != drivers_.end()) {
    found->to = target;
  }
}

bool Grabs::leave_posed(Index hand, const Frame& frame) {
  const auto found = std::ranges::find(drivers_, hand, &Driver::hand);
  if (found == drivers_.end() || count_poses() == max_poses) {
    return false;
  }
  const std::size_t index = found - drivers_.begin();
  found->on_bone = seen_from(frame.of(grabs_[index].hold.bone), goal_of(index, frame, 1.0));
  found->hand = no_hand;
  return true;
}

void Grabs::finish_frame() {
  progress_ = 1.0;
  for (Driver& driver : drivers_) {
    driver.from = driver.to;
  }
}

glm::vec3 Grabs::goal_of(std::size_t grab, const Frame& frame, double progress) const {
  const Driver& driver = drivers_[grab];
  const Hold& hold = grabs_[grab].hold;
  if (driver.hand == no_hand) {
    return frame.of(hold.bone).point(driver.on_bone);
  }
  const glm::dvec3 hand = driver.from + (driver.to - driver.from) * progress;
  return glm::vec3(Space(frame.sample.root, frame.sizing).from_world(hand)) + hold.offset;
}

void Grabs::advance(const Frame& frame, float step) {
  for (std::size_t index = 0; index < grabs_.size(); ++index) {
    Driver& driver = drivers_[index];
    const glm::vec3 last = std::exchange(driver.goal, goal_of(index, frame, progress_));
    grabs_[index].velocity = (driver.goal - last) / step;
    grabs_[index].target = driver.goal + driver.bias;
  }
}

void Grabs::teleport(const Frame& frame) {
  for (std::size_t index = 0; index < grabs_.size(); ++index) {
    drivers_[index].goal = goal_of(index, frame, 0.0);
  }
}

std::span<const Grab> Grabs::predict(const Frame& frame, float seconds) {
  predicted_ = grabs_;
  for (std::size_t index = 0; index < grabs_.size(); ++index) {
    predicted_[index].target =
        goal_of(index, frame, 1.0) + grabs_[index].velocity * seconds + drivers_[index].bias;
  }
  return predicted_;
}

void Grabs::shift_origin(const glm::vec3& shift) {
  for (Driver& driver : drivers_) {
    driver.goal += shift;
  }
}

void Grabs::correct(std::size_t grab, const glm::vec3& held_point, float step) {
  constexpr float quickness = 10.0F;  // 1/s.
  // Against wind-up, while the point is still on its way or cannot get there; m.
  constexpr float largest_error = 0.02F;
  constexpr float largest_bias = 0.04F;
  Driver& driver = drivers_[grab];
  const glm::vec3 error = clamp_length(driver.goal - held_point, largest_error);
  if (is_finite(error)) {
    driver.bias =
        clamp_length(driver.bias + error * std::min(quickness * step, 0.3F), largest_bias);
  }
}

void Grabs::transfer(Archive& archive) {
  bool has_any = !grabs_.empty();
  archive(has_any);
  if (has_any) {
    reserve();
  }
  archive.list(grabs_, [&](Grab& grab) {
    archive(grab.part.kind, grab.part.index, grab.hold, grab.target, grab.velocity);
    archive.require(grab.hold.t >= 0.0F && grab.hold.t <= 1.0F);
  });
  drivers_.resize(grabs_.size());
  std::bitset<max_hands> hands;
  for (Driver& each : drivers_) {
    archive(each.hand, each.from, each.to, each.on_bone, each.goal, each.bias);
    if (each.hand != no_hand) {
      archive.require(each.hand < max_hands && !hands[each.hand]);
      hands[each.hand % max_hands] = true;
    }
  }
  archive.require(count_poses() <= max_poses);
}

}  // namespace flounce
