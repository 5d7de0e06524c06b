#include "character/weights.hpp"

#include <cassert>
#include <utility>

namespace flounce {

Weights::Weights(const BlueprintData& blueprint)
    : topology_(blueprint.topology),
      own_{std::vector(blueprint.values.bodies.size(), 1.0F),
           std::vector(blueprint.values.strands.size(), 1.0F),
           std::vector(blueprint.values.tissues.size(), 1.0F),
           std::vector(blueprint.values.cloths.size(), 1.0F)},
      shown_(own_) {}

bool Weights::has(Part part) const {
  return layer_of(part.kind) < own_.size() && part.index < own_[layer_of(part.kind)].size();
}

void Weights::set(float& entry, float weight) {
  changed_ = std::exchange(entry, weight) != weight || changed_;
}

void Weights::set_whole(float weight) { set(whole_, weight); }

void Weights::set_own(Part part, float weight) {
  assert(has(part));
  set(own_[layer_of(part.kind)][part.index], weight);
}

void Weights::set_fade_weight(PartKind kind, float fade_weight) {
  set(fade_weights_[layer_of(kind)], fade_weight);
}

void Weights::refresh() {
  if (!std::exchange(changed_, false)) {
    return;
  }
  for (std::size_t layer = 0; layer < own_.size(); ++layer) {
    for (std::size_t part = 0; part < own_[layer].size(); ++part) {
      const Index parent =
          layer_kinds[layer] == PartKind::body ? topology_.bodies[part].parent : no_index;
      shown_[layer][part] = own_[layer][part] * (parent == no_index ? whole_ * fade_weights_[layer]
                                                                    : shown_[layer][parent]);
    }
  }
}

}  // namespace flounce
