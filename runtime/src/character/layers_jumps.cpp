// Takes the layers across a change of pose that they must not feel as motion.
#include <cassert>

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

void Layers::teleport(const InputSample& sample) {
  wake();
  grabs_.teleport(grab_frame(sample));
  run({.move_colliders = &ColliderSet::teleport}, sample,
      [&](Layer& each, const LayerInput& input) {
        each.teleport(input);
        if (&each == &bodies_) {
          bodies_.teleport_props(input.props);
        }
      });
  is_on_pose_ = true;
}

void Layers::move_world(const InputSample& sample) {
  wake();
  const std::span<const Collider> props = props_.place(sample.props, space(sample));
  bodies_.teleport_props(props);
  for (ColliderSet& set : collider_sets_) {
    set.teleport_last(props);
  }
}

void Layers::hold_pose(const InputSample& sample) { lead_in_.hold(LayerSet().set(), sample); }

LayerSet Layers::fitting(const InputSample& sample) const {
  LayerSet layers;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    layers[layer] = !lead_in_.holds(layer) || lead_in_.steps_to(layer, sample, sizing_.size) == 0;
  }
  return layers;
}

void Layers::lead_in(InputSample& sample, Counters& counters) {
  const LayerSet on = running();
  lead_in_.hold(~on, sample);
  for (LayerSet led; (led = lead_in_.release(on, sample)).any();) {
    std::size_t layer = 0;
    while (!led[layer]) {
      ++layer;
    }
    const int steps = lead_in_.steps_to(layer, sample, sizing_.size);
    if (steps == 0) {
      continue;
    }
    lead_in_.pose(layer, 0.0F, sample);
    teleport(sample);
    for (int step = 1; step <= steps; ++step) {
      lead_in_.pose(layer, static_cast<float>(step) / static_cast<float>(steps), sample);
      step_quasi_static(led, sample, counters);
    }
    teleport(sample);
    if (led[layer_of(PartKind::strand)] || led[layer_of(PartKind::cloth)]) {
      collider_sets_[0].stop();  // Or the strands would look ahead at the speed of the lead-in.
    }
  }
}

void Layers::step_quasi_static(LayerSet led, const InputSample& sample, Counters& counters) {
  Stopwatch watch;
  run({led, &ColliderSet::advance}, sample, [&](Layer& each, LayerInput input) {
    input.grabs = {};
    if (&each == &strands_) {
      // Strands are put on each new pose at once, so to them the colliders stand still there.
      input.shapes = collider_sets_[0].predict(
          {posed_colliders_, data_.topology.body_count(), input.near_props}, 0.0F);
    }
    each.step_quasi_static(input, counters);
    seconds_in(each.kind()) += watch.lap();
  });
}

void Layers::match_velocities(const InputSample& earlier) {
  assert(is_on_pose_);
  run({running()}, earlier,
      [](Layer& each, const LayerInput& input) { each.match_velocities(input); });
}

void Layers::adopt(const Layers& other, LayerSet taken, std::span<const Index> twins,
                   const InputSample& earlier, InputSample& sample, Counters& counters) {
  start(sample, other.sizing_);
  home_ = other.home_;
  home_sizing_ = other.home_sizing_;
  needs_deriving_ = true;
  update_parameters(sample, sizing_);
  hold_rest_pose(sample, {});
  lead_in(sample, counters);
  lod_ = other.lod_;
  apply_fades();
  travels_when_off_ = other.travels_when_off_;
  needs_deriving_ = true;
  update_parameters(sample, sizing_);
  teleport(sample);
  match_velocities(earlier);
  taken.set(layer_of(PartKind::tissue));  // It needs no lead-in, so it suits any pose.
  run({taken}, sample, [&](Layer& each, const LayerInput& input) {
    std::vector<Index> parts;
    for (Part part{each.kind(), 0}; weights_.has(part); ++part.index) {
      parts.push_back(other.blueprint_.find(part.kind, name_of(part)).value_or(no_index));
    }
    each.adopt(other.layer(each.kind()), {twins, parts}, input);
  });
  teleport(sample);
}

}  // namespace flounce
