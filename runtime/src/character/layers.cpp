#include "character/layers.hpp"

#include <algorithm>
#include <utility>

#include "base/stopwatch.hpp"
#include "flounce/bone_rules.hpp"

namespace flounce {

Layers::Layers(Blueprint blueprint, Solver solver)
    : blueprint_(std::move(blueprint)),
      data_(blueprint_.data()),
      skeleton_(data_),
      weights_(data_),
      lead_in_(data_),
      bodies_(*data_.model, data_.topology, solver),
      strands_(data_.strands),
      tissues_(data_.tissues.blueprint),
      cloths_(data_.cloths, *data_.model, data_.topology.bodies.size()),
      swung_locals_(data_.strands.ridden.empty() ? 0 : data_.rest.size()) {
  set_props({});
  prepare();
  start(Moment(*data_.model), {});
}

RigValues& Layers::edit_values() {
  if (!edited_) {
    edited_ = data_.values;
  }
  ++edits_;
  needs_tuning_ = true;
  return *edited_;
}

void Layers::set_props(Props props) {
  props_ = std::move(props);
  props_.resize(sizing_);
  const std::size_t count = data_.topology.bodies.size() + props_.count();
  lead_in_.set_worn_count(props_.worn_bodies().size());
  bodies_.set_prop_count(props_.count());
  strands_.set_collider_count(count);
  tissues_.set_collider_count(count);
  cloths_.set_collider_count(count);
  impulses_.resize(count);
  shown_.resize(data_.topology.bodies.size());
  shown_.resize(count);
  posed_colliders_.resize(has_strands() || cloth_count() > 0 ? count : 0);
}

Layers::Tuning Layers::tune(const Moment& moment, const Sizing& sizing) {
  const bool resized = sizing != sizing_;
  if (resized) {
    sizing_ = sizing;
    props_.resize(sizing);
    needs_tuning_ = needs_tuning_ || std::ranges::count(data_.topology.bodies, Follows::world,
                                                        &BodyPlan::follows) > 0;
  }
  if (!needs_tuning_ && !skeleton_.differs(moment.locals, sizing.stretch)) {
    return {.has_changed = resized};
  }
  needs_tuning_ = false;
  const bool reveals = skeleton_.reveals(moment.locals);
  skeleton_.take(moment.locals, sizing.stretch);
  derive();
  return {.has_changed = true, .reveals = reveals};
}

void Layers::derive() {
  const RigValues& live = values();
  const ScaledRest rest = skeleton_.rest(home_scale());
  Settings settings = live.settings;
  settings.step_rate = step_rate();
  bodies_.tune(live.bodies, live.constraints, rest, 1.0F / settings.step_rate);
  const std::span at_rest = std::span(shown_).first(live.bodies.size());
  for (std::size_t body = 0; body < at_rest.size(); ++body) {
    at_rest[body] = bodies_.state().colliders[body];
    at_rest[body].pose = bodies_.parameters().bodies[body].rest;
  }
  if (has_strands()) {
    strands_.tune(live.strands, settings, {rest.plain, rest.scaled, skeleton_.scales(), at_rest});
  }
  tissues_.tune(live.tissues, rest.scaled, at_rest);
  cloths_.tune(live.cloths, {.bones = rest.scaled, .colliders = at_rest, .root = rest.root},
               bodies_.parameters().step);
}

double Layers::pace() const {
  return values().settings.scaling == Scaling::physical ? 1.0 / std::sqrt(sizing_.size) : 1.0;
}

void Layers::start(const Moment& moment, const Sizing& sizing) {
  wake();
  budget_.arrive();
  show_presence();
  travels_when_off_ = {};
  home_ = moment.root.world;
  home_sizing_ = sizing;
  needs_tuning_ = true;
  tune(moment, sizing);
  std::ranges::fill(impulses_, Impulse{});
  strands_.forget_swings();
  bodies_.reset(animated(moment));
  bodies_.put_props(props_.place(moment.props, space(moment)));
  if (has_strands()) {
    strands_.reset(strand_input(moment));
  }
  const LayerInput input = tissue_input(moment);
  for (Index tissue = 0; tissue < tissue_count(); ++tissue) {
    tissues_.reset(tissue, input);
  }
  if (cloth_count() > 0) {
    cloths_.reset(cloth_input(moment));
  }
}

void Layers::carry(const Moment& moment) {
  wake();
  bodies_.carry(animated(moment));
  bodies_.put_props(props_.place(moment.props, space(moment)));
  if (has_strands()) {
    strands_.carry(strand_input(moment));
  }
  tissues_.carry(tissue_input(moment));
  if (cloth_count() > 0) {
    cloths_.carry(cloth_input(moment));
  }
}

void Layers::move_world(const Moment& moment) {
  wake();
  const std::span<const Collider> props = props_.place(moment.props, space(moment));
  bodies_.put_props(props);
  strands_.put_colliders(props, data_.topology.bodies.size());
  cloths_.put_colliders(props, data_.topology.bodies.size());
}

void Layers::adopt(const Layers& other, LayerSet taken, std::span<const Index> twins,
                   Moment& moment, Counters& counters) {
  start(moment, other.sizing_);
  home_ = other.home_;
  home_sizing_ = other.home_sizing_;
  needs_tuning_ = true;
  tune(moment, sizing_);
  hold_rest_pose(moment, {});
  lead_in(moment, counters);

  budget_ = other.budget_;
  show_presence();
  travels_when_off_ = other.travels_when_off_;
  needs_tuning_ = true;
  tune(moment, sizing_);
  const auto takes = [&](PartKind kind) { return taken[layer_of(kind)]; };
  if (takes(PartKind::body)) {
    adopt_bodies(other);
  }
  if (takes(PartKind::strand)) {
    strands_.adopt(other.strands_, twins);
  }
  for (Index tissue = 0; tissue < tissue_count(); ++tissue) {
    if (const auto twin = other.blueprint_.find(PartKind::tissue, values().tissues[tissue].name)) {
      tissues_.adopt(tissue, other.tissues_, *twin);
    }
  }
  carry(moment);
  // Last, for a cloth's particles are copied to where they are, on bones that are by now the same.
  for (Index cloth = 0; cloth < cloth_count() && takes(PartKind::cloth); ++cloth) {
    if (const auto twin = other.blueprint_.find(PartKind::cloth, values().cloths[cloth].name)) {
      cloths_.adopt(cloth, other.cloths_, *twin);
    }
  }
}

void Layers::adopt_bodies(const Layers& other) {
  const auto name_of_parent = [](const Layers& layers, Index body) {
    const Index parent = layers.data_.topology.bodies[body].parent;
    return parent == no_index ? "" : std::string_view(layers.values().bodies[parent].name);
  };
  for (Index body = 0; body < data_.topology.body_count(); ++body) {
    const auto twin = other.blueprint_.find(PartKind::body, values().bodies[body].name);
    if (twin && name_of_parent(*this, body) == name_of_parent(other, *twin) &&
        data_.topology.is_dynamic(body) == other.data_.topology.is_dynamic(*twin)) {
      bodies_.adopt(body, other.bodies_, *twin);
    }
  }
}

void Layers::shift_origin(const glm::vec3& shift) {
  bodies_.shift_origin(shift);
  strands_.shift_origin(shift);
  tissues_.shift_origin(shift);
  cloths_.shift_origin(shift);
}

void Layers::step(const Moment& moment, Counters& counters) {
  const Space now = space(moment);
  pull_held(now);
  take_flow(moment, now);

  Stopwatch watch;
  const AnimatedPose pose = animated(moment);
  step_bodies(moment, pose, now, counters);
  timings_.bodies += watch.lap();

  if (has_strands() && runs(PartKind::strand)) {
    bodies_.pose_as_shown(data_.strand_step_order, pose, 0.0F);
    if (const StrandInput input = strand_input(moment, pose, now.world_axes());
        !strands_.step(input)) {
      recover_strands(input, counters);
    }
    timings_.strands += watch.lap();
  }

  if (tissue_count() > 0 && runs(PartKind::tissue)) {
    if (!runs(PartKind::body)) {
      bodies_.carry(animated(moment));  // Tissue meets the bodies where the solver has them.
    }
    const LayerInput input = tissue_input(moment);
    for (Index tissue = 0; tissue < tissue_count(); ++tissue) {
      if (!tissues_.step(tissue, input, bodies_.parameters().step, impulses_)) {
        recover({PartKind::tissue, tissue}, input, counters);
      }
    }
    timings_.tissue += watch.lap();
  }

  if (cloth_count() > 0 && runs(PartKind::cloth)) {
    step_cloths(cloth_input(moment), counters);
    timings_.cloth += watch.lap();
  }
  ++counters.steps;
}

void Layers::step_bodies(const Moment& moment, const AnimatedPose& pose, const Space& now,
                         Counters& counters) {
  const std::span<const Collider> props = props_.place(moment.props, now);
  if (runs(PartKind::body)) {
    const glm::mat3 world_axes = now.world_axes();
    bodies_.step(pose, props,
                 {world_axes * values().settings.gravity, world_axes, impulses_, &flow_});
  } else {
    bodies_.hold(pose, props);
  }
  std::ranges::fill(impulses_, Impulse{});
  recover_islands(moment, counters);
}

void Layers::step_cloths(const LayerInput& input, Counters& counters) {
  cloths_.begin_step(input);
  for (Index cloth = 0; cloth < cloth_count(); ++cloth) {
    if (!cloths_.step(cloth, input, flow_)) {
      recover({PartKind::cloth, cloth}, input, counters);
    }
  }
}

void Layers::look_ahead(const Moment& moment, float share) {
  if (has_strands() && runs(PartKind::strand)) {
    Stopwatch watch;
    take_flow(moment, space(moment));
    strands_.look_ahead(strand_input(moment, share), share);
    timings_.strands += watch.lap();
  }
}

void Layers::show(const Moment& moment, float share, std::span<Transform> pose) {
  Stopwatch watch;
  std::ranges::copy(moment.locals, pose.begin());
  if (weights_.refresh()) {
    strands_.set_weights(weights_.shown(PartKind::strand));
  }
  strands_.show(pose);
  std::ranges::copy(pose.first(swung_locals_.size()), swung_locals_.begin());
  bodies_.show(pose_of(moment, swung_locals_.empty() ? moment.locals : swung_locals_), share,
               weights_.shown(PartKind::body), pose);
  place_colliders(moment, shown_);
  if (data_.model->bone_rules) {
    apply_rules_after_physics(*data_.model->bone_rules, pose);
  }
  timings_.pose = watch.lap();
  if (tissue_count() > 0 || cloth_count() > 0) {
    const LayerInput input = layer_input(moment, shown_);
    tissues_.write_output(input, share, weights_.shown(PartKind::tissue));
    cloths_.write_output(input, share, weights_.shown(PartKind::cloth));
    timings_.skin = watch.lap();
  }
}

Part Layers::part_of(Index collider) const {
  const Index bodies = data_.topology.body_count();
  return collider < bodies ? Part{PartKind::body, collider}
                           : Part{PartKind::prop, collider - bodies};
}

LineKind Layers::kind_of(Index collider) const {
  if (collider >= data_.topology.body_count()) {
    return LineKind::prop;
  }
  return data_.topology.is_dynamic(collider) ? LineKind::dynamic_body : LineKind::kinematic_body;
}

}  // namespace flounce
