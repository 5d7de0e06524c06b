#include "character/layers.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/stopwatch.hpp"
#include "flounce/bone_rules.hpp"

namespace flounce {
namespace {

template <typename Value>
std::string_view name_at(std::span<const Value> values, Index index) {
  return index < values.size() ? std::string_view(values[index].name) : std::string_view();
}

}  // namespace

Layers::Layers(Blueprint blueprint, Solver solver)
    : blueprint_(std::move(blueprint)),
      data_(blueprint_.data()),
      skeleton_(data_),
      weights_(data_),
      lead_in_(data_),
      poser_(*data_.model, data_.graph),
      bodies_(*data_.model, data_.topology, poser_, solver),
      strands_(data_.strands),
      tissues_(data_.tissues),
      cloths_(data_.cloths, *data_.model, data_.topology.bodies.size()),
      cloth_set_(data_.strands.ridden.empty() ? 0 : 1),
      swung_locals_(data_.strands.ridden.empty() ? 0 : data_.rest.size()) {
  for (const PartKind kind : layer_kinds) {
    if (kind == PartKind::body || has_parts(kind)) {
      layers_.push_back(&layer(kind));
    }
  }
  set_props({});
  reserve();
  start(InputSample(*data_.model), {});
}

const Layer& Layers::layer(PartKind kind) const {
  const std::array<const Layer*, layer_kinds.size()> all{&bodies_, &strands_, &tissues_, &cloths_};
  assert(layer_of(kind) < all.size() && all[layer_of(kind)]->kind() == kind);
  return *all[layer_of(kind)];
}

double& Layers::seconds_in(PartKind kind) {
  constexpr std::array<double Timings::*, layer_kinds.size()> members{
      &Timings::bodies, &Timings::strands, &Timings::tissue, &Timings::cloth};
  return timings_.*members[layer_of(kind)];
}

RigValues& Layers::edit_values() {
  if (!edited_) {
    edited_ = data_.values;
  }
  ++edits_;
  needs_deriving_ = true;
  return *edited_;
}

void Layers::set_props(Props props) {
  props_ = std::move(props);
  props_.derive_shapes(sizing_);
  props_.number_from(data_.topology.body_count());
  const std::size_t count = data_.topology.bodies.size() + props_.count();
  lead_in_.set_worn_count(props_.worn_bodies().size());
  for (Layer* each : layers_) {
    each->set_collider_count(count);
    if (ColliderSet* set = collider_set_of(each->kind()); set != nullptr) {
      set->resize(count);
      posed_colliders_.resize(count);
    }
  }
  impulses_.resize(count);
  shown_.resize(data_.topology.bodies.size());
  shown_.resize(count);
}

Layers::ParameterChange Layers::update_parameters(const InputSample& sample, const Sizing& sizing) {
  const bool resized = sizing != sizing_;
  if (resized) {
    sizing_ = sizing;
    props_.derive_shapes(sizing);
    needs_deriving_ = needs_deriving_ || std::ranges::count(data_.topology.bodies, Follows::world,
                                                            &BodyPlan::follows) > 0;
  }
  if (!needs_deriving_ && !skeleton_.differs(sample.locals, sizing.stretch)) {
    return {.has_changed = resized};
  }
  needs_deriving_ = false;
  const bool reveals = skeleton_.reveals(sample.locals);
  skeleton_.take(sample.locals, sizing.stretch);
  derive_parameters();
  return {.has_changed = true, .reveals = reveals};
}

void Layers::derive_parameters() {
  ScaledRest rest = skeleton_.rest(home_scale());
  rest.colliders = std::span(shown_).first(data_.topology.bodies.size());
  for (Layer* each : layers_) {
    each->derive_parameters(values(), rest, step_rate());
  }
  step_ = 1.0F / step_rate();
  is_on_pose_ = false;
}

double Layers::pace() const {
  return values().settings.scaling == Scaling::physical ? 1.0 / std::sqrt(sizing_.size) : 1.0;
}

void Layers::start(const InputSample& sample, const Sizing& sizing) {
  wake();
  lod_.arrive();
  apply_fades();
  travels_when_off_ = {};
  home_ = sample.root.world;
  home_sizing_ = sizing;
  needs_deriving_ = true;
  update_parameters(sample, sizing);
  std::ranges::fill(impulses_, Impulse{});
  strands_.forget_swings();
  run({.move_colliders = &ColliderSet::reset}, sample, [&](Layer& each, const LayerInput& input) {
    each.reset(input);
    if (&each == &bodies_) {
      bodies_.teleport_props(input.props);
    }
  });
  is_on_pose_ = true;
}

void Layers::shift_origin(const glm::vec3& shift) {
  for (Layer* each : layers_) {
    each->shift_origin(shift);
  }
  for (ColliderSet& set : collider_sets_) {
    set.shift_origin(shift);
  }
  grabs_.shift_origin(shift);
}

void Layers::step(const InputSample& sample, Counters& counters) {
  assert(is_on_pose_);
  take_flow(sample);
  grabs_.advance(grab_frame(sample), step_);
  Stopwatch watch;
  const Pass pass{running().set(layer_of(PartKind::body)), &ColliderSet::advance, true};
  run(pass, sample, [&](Layer& each, const LayerInput& input) {
    if (&each == &tissues_ && !runs(PartKind::body)) {
      bodies_.teleport(input);  // Tissue meets the bodies where the solver has them.
    }
    if (runs(each.kind())) {
      each.step(input, counters);
      correct_grabs(each);
    } else {
      bodies_.hold(input);
    }
    seconds_in(each.kind()) += watch.lap();
  });
  ++counters.steps;
}

void Layers::recover(const InputFaults& faults, const InputSample& sample, Counters& counters) {
  run({}, sample,
      [&](Layer& each, const LayerInput& input) { each.recover(faults, input, counters); });
}

void Layers::look_ahead(const InputSample& sample, float fraction) {
  assert(is_on_pose_ && fraction >= 0.0F && fraction <= 1.0F);
  if (!has_parts(PartKind::strand) || !runs(PartKind::strand)) {
    return;
  }
  Stopwatch watch;
  take_flow(sample);
  LayerInput input = input_at(sample);
  input.pose.locals = swung(input.locals);
  pose_as_shown(data_.strand_order, input.pose, fraction);
  input.shapes =
      collider_sets_[0].predict(place_colliders(input, posed_colliders_), 1.0F - fraction);
  input.grabs = grabs_.predict(grab_frame(sample), (1.0F - fraction) * step_);
  strands_.look_ahead(input, fraction);
  timings_.strands += watch.lap();
}

// Strands are written first, as bodies may ride them. Vertices are skinned to the finished bones.
void Layers::show(const InputSample& sample, float fraction, std::span<Transform> pose) {
  assert(is_on_pose_ && pose.size() == sample.locals.size());
  Stopwatch watch;
  weights_.refresh();
  LayerInput input = input_at(sample);
  std::ranges::copy(sample.locals, pose.begin());
  strands_.write_bones(input, fraction, weights_.shown(PartKind::strand), pose);
  if (!swung_locals_.empty()) {
    std::ranges::copy(pose, swung_locals_.begin());
    input.pose.locals = swung_locals_;
  }
  bodies_.write_bones(input, fraction, weights_.shown(PartKind::body), pose);
  input.colliders = place_colliders(input, shown_).all;
  if (data_.model->bone_rules) {
    apply_rules_after_physics(*data_.model->bone_rules, pose);
  }
  timings_.pose = watch.lap();
  if (has_parts(PartKind::tissue) || has_parts(PartKind::cloth)) {
    input.vertex_offsets = tissues_.vertex_offsets();
    for (Layer* each : layers_) {
      each->write_vertices(input, fraction, weights_.shown(each->kind()));
    }
    timings_.skin = watch.lap();
  }
}

void Layers::read_contacts(Part part, std::vector<ContactReport>& contacts) const {
  assert(weights_.has(part));
  layer(part.kind).read_contacts(part.index, collider_sets_[cloth_set_].shapes(), contacts);
}

std::string_view Layers::name_of(Part part) const {
  switch (part.kind) {
    case PartKind::body:
      return name_at(blueprint_.bodies(), part.index);
    case PartKind::constraint:
      return name_at(blueprint_.constraints(), part.index);
    case PartKind::strand:
      return name_at(blueprint_.strands(), part.index);
    case PartKind::tissue:
      return name_at(blueprint_.tissues(), part.index);
    case PartKind::cloth:
      return name_at(blueprint_.cloths(), part.index);
    case PartKind::prop:
      break;
  }
  return props_.name_of(part.index);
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
