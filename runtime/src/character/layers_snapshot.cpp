// What the layers put in a snapshot.
#include "character/layers.hpp"

namespace flounce {

void Layers::transfer(Archive& archive, const InputSample& stepped) {
  Sizing sizing = sizing_;
  bool needs_deriving = needs_deriving_;
  std::uint64_t edits = edits_;
  for (Sizing* each : {&sizing, &home_sizing_}) {
    archive(each->size, each->mirror, each->stretch);
  }
  archive(home_, needs_deriving, edits);
  skeleton_.transfer(archive);
  lod_.transfer(archive);
  lead_in_.transfer(archive);
  archive.require(is_valid(sizing) && is_valid(home_sizing_) && is_valid(home_));
  if (archive.has_failed()) {
    return;
  }
  if (archive.is_reading()) {
    // Parameters and shapes are not in it: they follow from the sizes. It also wakes, as the
    // world may have changed since.
    sizing_ = sizing;
    props_.derive_shapes(sizing);
    apply_fades();
    derive_parameters();
    teleport(stepped);
    needs_deriving_ = needs_deriving || edits != edits_;
  }
  props_.transfer(archive);
  for (Layer* each : layers_) {
    each->transfer(archive);
  }
  for (ColliderSet& set : collider_sets_) {
    set.transfer(archive);
  }
  archive(impulses_, travels_when_off_);
  transfer_grabs(archive);
}

}  // namespace flounce
