#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "bodies/compile/compile_bodies.hpp"
#include "cloth/cloth_layout.hpp"
#include "compile/kinematic_skeleton.hpp"
#include "flounce/blueprint.hpp"
#include "layer/rig_values.hpp"
#include "strands/strand_layout.hpp"
#include "tissue/tissue_blueprint.hpp"

namespace flounce {

struct BlueprintData {
  std::shared_ptr<const Model> model;
  Rig rig;
  std::vector<WornOutfit> outfits;
  std::vector<BoneFrame> rest;
  RigValues values;
  BodyTopology topology;
  PoseGraph graph;
  RestBodies rest_bodies;
  StrandLayout strands;
  TissueBlueprint tissues;
  std::vector<ClothLayout> cloths;
  PoseOrder strand_order;            ///< What the strands hang from, and the collider set.
  PoseOrder strand_step_order;       ///< Of that, what a step of the bodies leaves to do.
  PoseOrder tissue_order;            ///< What the tissues' bones need.
  PoseOrder cloth_order;             ///< What the cloths hang from and hit.
  std::vector<Index> stepped_bones;  ///< Those whose animation a step reads.
  std::vector<Index> used_bones;     ///< Those whose scale matters, parents first.
  std::vector<Index> limb_bones;     ///< Of those, the ones whose place sets a collider's length.
  KinematicSkeleton kinematic;
  mutable std::atomic<std::uint64_t> fingerprint = 0;  ///< Worked out for the first snapshot.
  mutable std::once_flag has_surface_colliders;
  mutable std::vector<Index> surface_colliders;  ///< See surface_colliders.hpp.
};

/// As compile, for a model that wears `outfits`.
[[nodiscard]] Result<Blueprint> compile_dressed(const Rig& rig, std::shared_ptr<const Model> model,
                                                std::vector<WornOutfit> outfits);

}  // namespace flounce
