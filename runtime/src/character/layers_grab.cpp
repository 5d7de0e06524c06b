// Holding one part and dragging it, whichever layer it is in.
#include "character/layers.hpp"

namespace flounce {

bool Layers::grab(Part part, const glm::dvec3& point, const Moment& moment) {
  release();
  const glm::vec3 simulated = space(moment).from_world(point);
  if (!is_finite(simulated)) {
    return false;
  }
  if (part.kind == PartKind::body && data_.topology.is_dynamic(part.index)) {
    bodies_.grab() = {part.index, inverse(shown_[part.index].pose) * simulated, simulated};
  } else if (part.kind == PartKind::strand && part.index < data_.strands.strands.size()) {
    strands_.grab(part.index, simulated);
  } else if (part.kind == PartKind::tissue && part.index < tissue_count()) {
    tissues_.grab(part.index, simulated);
  } else if (part.kind == PartKind::cloth && part.index < cloth_count()) {
    cloths_.grab(part.index, simulated);
  } else {
    return false;
  }
  held_ = part.kind;
  drag_target_ = point;
  return true;
}

void Layers::pull_held(const Space& now) {
  if (held_ == PartKind::body) {
    bodies_.grab().target = now.from_world(drag_target_);
  } else if (held_ == PartKind::strand) {
    strands_.drag(now.from_world(drag_target_));
  } else if (held_ == PartKind::tissue) {
    tissues_.drag(now.from_world(drag_target_));
  } else if (held_ == PartKind::cloth) {
    cloths_.drag(now.from_world(drag_target_));
  }
}

void Layers::release() {
  held_.reset();
  bodies_.grab() = {};
  strands_.release();
  tissues_.release();
  cloths_.release();
}

}  // namespace flounce
