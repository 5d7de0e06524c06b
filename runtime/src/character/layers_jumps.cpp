// Takes the layers across a change of pose that they must not feel as motion.
#include "base/stopwatch.hpp"
#include "character/layers.hpp"

namespace flounce {

LayerSet Layers::running() const {
  LayerSet layers;
  for (const PartKind kind : layer_kinds) {
    layers[layer_of(kind)] = runs(kind);
  }
  return layers;
}

void Layers::hold_pose(const Moment& moment) { lead_in_.hold(LayerSet().set(), moment); }

LayerSet Layers::fitting(const Moment& moment) const {
  LayerSet layers;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    layers[layer] = !lead_in_.holds(layer) || lead_in_.steps_to(layer, moment, sizing_.size) == 0;
  }
  return layers;
}

void Layers::lead_in(Moment& moment, Counters& counters) {
  const LayerSet on = running();
  lead_in_.hold(~on, moment);
  for (LayerSet led; (led = lead_in_.release(on, moment)).any();) {
    std::size_t layer = 0;
    while (!led[layer]) {
      ++layer;
    }
    const int steps = lead_in_.steps_to(layer, moment, sizing_.size);
    if (steps == 0) {
      continue;
    }
    lead_in_.pose(layer, 0.0F, moment);
    carry(moment);
    for (int step = 1; step <= steps; ++step) {
      lead_in_.pose(layer, static_cast<float>(step) / static_cast<float>(steps), moment);
      make_way(led, moment, counters);
    }
    carry(moment);
  }
}

// Tissue is never on the wrong side of a collider, so it only rides along.
void Layers::make_way(LayerSet led, const Moment& moment, Counters& counters) {
  Stopwatch watch;
  if (led[layer_of(PartKind::body)]) {
    const Space now = space(moment);
    bodies_.make_way(animated(moment), props_.place(moment.props, now),
                     now.world_axes() * values().settings.gravity, now.world_axes());
    recover_islands(moment, counters);
    timings_.bodies += watch.lap();
  }
  if (has_strands() && led[layer_of(PartKind::strand)]) {
    const StrandInput input = strand_input(moment);
    if (!strands_.make_way(input)) {
      recover_strands(input, counters);
    }
    timings_.strands += watch.lap();
  }
  if (cloth_count() > 0 && led[layer_of(PartKind::cloth)]) {
    const LayerInput input = cloth_input(moment);
    cloths_.begin_step(input);
    for (Index cloth = 0; cloth < cloth_count(); ++cloth) {
      if (!cloths_.make_way(cloth, input)) {
        recover({PartKind::cloth, cloth}, input, counters);
      }
    }
    timings_.cloth += watch.lap();
  }
}

void Layers::match_velocities(const Moment& earlier) {
  if (runs(PartKind::body)) {
    bodies_.match_velocities(animated(earlier));
  }
  if (has_strands() && runs(PartKind::strand)) {
    strands_.match_velocities(strand_input(earlier));
  }
  if (runs(PartKind::tissue)) {
    tissues_.match_velocities(tissue_input(earlier), bodies_.parameters().step);
  }
  if (cloth_count() > 0 && runs(PartKind::cloth)) {
    cloths_.match_velocities(cloth_input(earlier));
  }
}

}  // namespace flounce
