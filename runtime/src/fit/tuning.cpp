#include "fit/tuning.hpp"

#include <algorithm>

#include "autorig/capsules.hpp"
#include "autorig/names.hpp"
#include "fit/scaling.hpp"

namespace flounce::fitting {
namespace {

using Names = std::vector<std::string>;

/// Changes the members of one subject.
class SubjectTuner {
 public:
  SubjectTuner(const Tuner& tuner, const Tuning& tuning)
      : size_(tuner.size),
        for_vrm_(tuner.for_vrm),
        genes_(tuning.genome),
        width_(rigging::to_digits(tuning.width * tuner.size, 2)),
        obstacles_(tuning.obstacles),
        groups_(tuner.skin.groups(tuning.obstacles == Obstacles::all,
                                  tuning.obstacles != Obstacles::legs)) {}

  void tune(Strand& strand) const {
    choose_colliders(strand);
    const float widest = (for_vrm_ ? 0.12F : 0.08F) * size_;
    std::ranges::for_each(strand.radius, [&](float& radius) { radius = std::max(radius, width_); });
    scale(strand.radius, 1.4F, genes_[0], widest);
    scale(strand.stiffness, 1.5F, genes_[1], 1000.0F);
    std::ranges::for_each(strand.drag, [&](float& drag) { scale_loss(drag, 1.4F, genes_[2]); });
    scale(strand.gravity_scale, 1.2F, genes_[3], 1.5F);
    if (for_vrm_) {  // Only tips collide, so they must close the gaps, which grow toward a hem.
      tilt(strand.radius, 1.5F, genes_[4], widest);
    } else {
      scale(strand.max_angle, 1.4F, genes_[4], 180.0F);
    }
  }

  void tune(Cloth& cloth) const {
    choose_colliders(cloth);
    scale(cloth.thickness, 1.4F, genes_[0], 0.04F * size_);
    scale(cloth.pose_stiffness, 1.7F, genes_[1], 1e4F);
    scale_loss(cloth.damping, 1.6F, genes_[2]);
    scale(cloth.gravity_scale, 1.3F, genes_[3], 1.0F);
    scale(cloth.bend_stiffness, 2.5F, genes_[4], 1e3F);
  }

  void tune(Body& body) const {
    if (obstacles_ != Obstacles::unchanged && body.collides_with) {
      choose_groups(*body.collides_with);
      body.margin = std::max(body.margin, rigging::to_digits(0.004F * size_, 1));
    }
    scale(body.margin, 1.8F, genes_[0], 0.04F * size_);
    scale_loss(body.linear_damping, 1.5F, genes_[2]);
    scale_loss(body.angular_damping, 1.5F, genes_[3]);
  }

  void tune(Constraint& joint) const {
    AxisSettings& angular = joint.angular;
    for (int axis = 0; axis < 3; ++axis) {
      scale(angular.stiffness[axis], 1.8F, genes_[1], 1e6F);
      if (angular.lower[axis] < angular.upper[axis]) {
        scale(angular.lower[axis], 1.35F, genes_[4], 85.0F);
        scale(angular.upper[axis], 1.35F, genes_[4], 85.0F);
      }
    }
  }

  void tune(BodyChain& chain) const {
    tune(chain.body);
    tune(chain.constraint);
  }

  [[nodiscard]] Cloth cloth_for(const Subject& subject) const {
    Cloth cloth = as_garment({.name = subject.name, .bones = subject.garment_bones}, size_);
    tune(cloth);
    return cloth;
  }

 private:
  void choose_groups(Names& names) const {
    std::erase(names, rigging::arms_group);
    if (obstacles_ == Obstacles::legs) {
      names.clear();
    }
    std::ranges::copy_if(groups_, std::back_inserter(names), [&](const std::string& group) {
      return std::ranges::count(names, group) == 0;
    });
  }

  template <typename StrandOrCloth>
  void choose_colliders(StrandOrCloth& part) const {
    if (obstacles_ != Obstacles::unchanged) {
      part.colliders = part.colliders.value_or(Names());
      choose_groups(*part.colliders);
      part.allow_overlap = true;
    }
  }

  float size_;
  bool for_vrm_;
  Genome genes_;
  float width_;  ///< m.
  Obstacles obstacles_;
  Names groups_;
};

}  // namespace

void remove_strands(std::span<const Index> indices, Rig& rig) {
  std::vector<Strand> kept;
  for (Index index = 0; index < rig.strands.size(); ++index) {
    if (std::ranges::count(indices, index) == 0) {
      kept.push_back(std::move(rig.strands[index]));
    }
  }
  for (Strand& strand : kept) {
    std::erase_if(strand.over, [&](const std::string& name) {
      return std::ranges::any_of(indices,
                                 [&](Index gone) { return rig.strands[gone].name == name; });
    });
  }
  rig.strands = std::move(kept);
}

// Slippery, so that a leg does not drag it up, and drawn toward the shape that was modelled.
Cloth as_garment(Cloth cloth, float size) {
  cloth.bend_stiffness = 0.3F;
  cloth.thickness = rigging::to_digits(0.009F * size, 2);
  cloth.friction = 0.05F;
  cloth.gravity_scale = 0.5F;
  cloth.pose_stiffness = 100.0F;
  return cloth;
}

Rig Tuner::rig_for(std::span<const Tuning> tunings) const {
  Rig rig = original;
  if (std::ranges::count(tunings, Obstacles::unchanged, &Tuning::obstacles) < std::ssize(tunings)) {
    skin.add_to(rig);
  }
  std::vector<Index> replaced;
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    const Subject& subject = subjects[index];
    const SubjectTuner tuner(*this, tunings[index]);
    if (tunings[index].as_cloth) {  // Bodies stay under it, and lend it their motion.
      rigging::add_named(rig.cloths, tuner.cloth_for(subject));
      std::ranges::copy(subject.strands, std::back_inserter(replaced));
      continue;
    }
    const auto tune_each = [&](auto& list, std::span<const Index> members) {
      std::ranges::for_each(members, [&](Index member) { tuner.tune(list[member]); });
    };
    tune_each(rig.strands, subject.strands);
    tune_each(rig.cloths, subject.cloths);
    tune_each(rig.bodies, subject.bodies);
    tune_each(rig.constraints, subject.constraints);
    tune_each(rig.body_chains, subject.body_chains);
  }
  remove_strands(replaced, rig);
  return rig;
}

void Tuner::keep_layers(std::span<Tuning> tunings) const {
  std::vector<Index> waiting;  // Strands that become cloth.
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    if (tunings[index].as_cloth) {
      std::ranges::copy(subjects[index].strands, std::back_inserter(waiting));
    }
  }
  while (!waiting.empty()) {
    const std::string& name = original.strands[waiting.back()].name;
    waiting.pop_back();
    const auto lies_over = [&](Index strand) {
      return std::ranges::count(original.strands[strand].over, name) > 0;
    };
    for (std::size_t index = 0; index < subjects.size(); ++index) {
      const Subject& subject = subjects[index];
      if (!tunings[index].as_cloth && !subject.garment_bones.empty() &&
          std::ranges::any_of(subject.strands, lies_over)) {
        tunings[index] = {Obstacles::all, true};
        std::ranges::copy(subject.strands, std::back_inserter(waiting));
      }
    }
  }
}

std::string Tuner::describe(const Tuning& tuning) const {
  std::string text = tuning.as_cloth ? "as cloth" : "with new values";
  if (!tuning.as_cloth && tuning.obstacles != Obstacles::unchanged && skin.are_new()) {
    text = "with colliders that hold the skin";
  }
  if (tuning.obstacles == Obstacles::legs) {
    return text + ", hitting only the legs";
  }
  return tuning.obstacles == Obstacles::all_but_arms ? text + ", leaving out the arms" : text;
}

}  // namespace flounce::fitting
