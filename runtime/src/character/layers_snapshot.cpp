// What the layers put in a snapshot.
#include "character/layers.hpp"

namespace flounce {

void Layers::transfer(Archive& archive, const Moment& stepped) {
  Sizing sizing = sizing_;
  bool untuned = needs_tuning_;
  std::uint64_t edits = edits_;
  for (Sizing* each : {&sizing, &home_sizing_}) {
    archive(each->size, each->mirror, each->stretch);
  }
  archive(home_, untuned, edits);
  skeleton_.transfer(archive);
  budget_.transfer(archive);
  lead_in_.transfer(archive);
  archive.require(is_sound(sizing) && is_sound(home_sizing_) && is_sound(home_));
  if (archive.has_failed()) {
    return;
  }
  if (archive.is_reading()) {
    // Parameters and shapes are not in it: they follow from the sizes. It also wakes, as the
    // world may have changed since.
    sizing_ = sizing;
    props_.resize(sizing);
    show_presence();
    derive();
    carry(stepped);
    needs_tuning_ = untuned || edits != edits_;
  }
  bodies_.transfer(archive);
  strands_.transfer(archive);
  tissues_.transfer(archive);
  cloths_.transfer(archive);
  bool holds = drag_target_.has_value();
  glm::dvec3 target = drag_target_.value_or(glm::dvec3(0.0));
  archive(impulses_, holds, target, travels_when_off_);
  drag_target_ = holds ? std::optional(target) : std::nullopt;
}

}  // namespace flounce
