#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "bodies/topology.hpp"
#include "cloth/cloth_layout.hpp"
#include "compile/kinematic_skeleton.hpp"
#include "flounce/blueprint.hpp"
#include "strands/strand_layout.hpp"
#include "tissue/compile_tissues.hpp"

namespace flounce {

/// The values of a rig that a character may change while it runs, in the solver's order.
struct RigValues {
  Settings settings;
  std::vector<Body> bodies;
  std::vector<Constraint> constraints;
  std::vector<Strand> strands;
  std::vector<Tissue> tissues;
  std::vector<Cloth> cloths;
};

struct BlueprintData {
  std::shared_ptr<const Model> model;
  std::vector<BoneFrame> rest;
  RigValues values;
  BodyTopology topology;
  StrandLayout strands;
  CompiledTissues tissues;
  std::vector<ClothLayout> cloths;
  std::vector<PoseStep> strand_order;       ///< What the strands hang from and hit.
  std::vector<PoseStep> strand_step_order;  ///< Of that, what a step of the bodies leaves to do.
  std::vector<PoseStep> tissue_order;       ///< What the tissues' bones need.
  std::vector<PoseStep> cloth_order;        ///< What the cloths hang from and hit.
  std::vector<Index> stepped_bones;         ///< Those whose animation a step reads.
  std::vector<Index> used_bones;            ///< Those whose scale matters, parents first.
  KinematicSkeleton kinematic;
  mutable std::atomic<std::uint64_t> fingerprint = 0;  ///< Worked out for the first snapshot.
};

}  // namespace flounce
