#pragma once

#include "fit/evolution.hpp"
#include "fit/skin_colliders.hpp"
#include "fit/subjects.hpp"

namespace flounce::fitting {

/// The skin's colliders that a subject hits. An arm can push cloth into a leg, so a garment may do
/// better without them.
enum class Obstacles : std::uint8_t { unchanged, all, all_but_arms, legs };

/// One way to change a subject. By default it changes nothing.
struct Tuning {
  Obstacles obstacles = Obstacles::unchanged;
  bool as_cloth = false;
  Genome genome{};  ///< At 0, values are as in the rig.
  /// A strand's least radius before the genome's change, as a fraction of the model's size.
  float width = 0.0F;

  bool operator==(const Tuning&) const = default;
};

/// With the values that a garment starts from, on a model of this size in metres.
[[nodiscard]] Cloth as_garment(Cloth cloth, float size);

/// Other strands no longer name them in `over`.
void remove_strands(std::span<const Index> indices, Rig& rig);

/// Makes the rigs that are tried.
struct Tuner {
  const Rig& original;
  std::span<const Subject> subjects;
  SkinColliders skin;
  float size = 1.0F;     ///< Of the model; m.
  bool for_vrm = false;  ///< Its strands have no limits to tune.

  /// Takes a tuning for each subject.
  [[nodiscard]] Rig rig_for(std::span<const Tuning> tunings) const;

  /// Strands do not collide with cloth, so a garment that lies over one that becomes cloth must
  /// too.
  void keep_layers(std::span<Tuning> tunings) const;

  /// As FitChange::what.
  [[nodiscard]] std::string describe(const Tuning& tuning) const;
};

}  // namespace flounce::fitting
