#include "tracking/vmc_face.hpp"

#include <algorithm>

#include "tracking/humanoid_face.hpp"

namespace flounce {

VmcFace::VmcFace(const VmcOptions& options)
    : weights_(most_names), stream_(std::vector(most_names, Signal::weight), options) {
  slots_.reserve(most_names);
}

std::optional<std::size_t> VmcFace::slot_for(std::string_view name) {
  const auto is_named = [&](const Slot& slot) {
    return slot.length == name.size() && !AnyCase()(name, slot.name()) &&
           !AnyCase()(slot.name(), name);
  };
  if (const auto found = std::ranges::find_if(slots_, is_named); found != slots_.end()) {
    return found - slots_.begin();
  }
  Slot fresh;
  fresh.length = name.copy(fresh.letters.data(), fresh.letters.size());
  if (name.empty() || fresh.length < name.size()) {
    return std::nullopt;
  }
  if (slots_.size() < most_names) {
    slots_.push_back(fresh);
    return slots_.size() - 1;
  }
  for (std::size_t tried = 0; tried < most_names; ++tried) {
    last_slot_ = (last_slot_ + 1) % most_names;
    if (!slots_[last_slot_].is_wanted) {
      slots_[last_slot_] = fresh;
      return last_slot_;
    }
  }
  return std::nullopt;
}

bool VmcFace::set(std::string_view name, float weight) {
  const std::optional<std::size_t> slot = slot_for(name);
  if (slot) {
    weights_[*slot].x = std::clamp(weight, 0.0F, 1.0F);
  }
  return slot.has_value();
}

void VmcFace::commit(double time) {
  for (Slot& slot : slots_) {
    slot.is_committed = true;
  }
  stream_.put(time, weights_);
}

void VmcFace::apply(double time, HumanoidPoser& poser) {
  const std::span shown = stream_.at(time);
  // Those at 0 go first, since a sender may have two names for one expression and use only one.
  for (const bool is_shown : {false, true}) {
    for (std::size_t i = 0; i < std::min(slots_.size(), shown.size()); ++i) {
      if (Slot& slot = slots_[i]; slot.is_committed && (shown[i].x > 0.0) == is_shown) {
        slot.is_wanted |= poser.set_expression(slot.name(), static_cast<float>(shown[i].x));
      }
    }
  }
}

}  // namespace flounce
