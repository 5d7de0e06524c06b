// Puts parts that are no longer finite back on the animation, and leaves the others running.
#include <algorithm>

#include "character/layers.hpp"

namespace flounce {

void Layers::recover(Index strand, const StrandInput& input, Counters& counters) {
  strands_.reset(strand, input);
  ++counters.recoveries;
  counters.last_recovered = {PartKind::strand, strand};
}

void Layers::recover(const Island& island, const Moment& moment, Counters& counters) {
  bodies_.reset(island, animated(moment));
  ++counters.recoveries;
  counters.last_recovered = {PartKind::body, island.bodies.begin};
}

void Layers::recover(Part part, const LayerInput& input, Counters& counters) {
  if (part.kind == PartKind::tissue) {
    tissues_.reset(part.index, input);
    std::ranges::fill(impulses_,
                      Impulse{});  // The bodies that it touched must not diverge with it.
  } else {
    cloths_.reset(part.index, input);
  }
  ++counters.recoveries;
  counters.last_recovered = part;
}

void Layers::recover_islands(const Moment& moment, Counters& counters) {
  for (const Island& island : data_.topology.islands) {
    if (bodies_.has_diverged(island)) {
      recover(island, moment, counters);
    }
  }
}

void Layers::recover_strands(const StrandInput& input, Counters& counters) {
  for (Index strand = 0; strand < data_.strands.strands.size(); ++strand) {
    if (strands_.has_diverged(strand)) {
      recover(strand, input, counters);
    }
  }
}

void Layers::recover(const InputFaults& faults, const Moment& moment, Counters& counters) {
  const auto is_bad = [&](Index bone) {
    return faults.root || (bone != no_index && faults.bones[bone] != 0);
  };
  const std::vector<BodyPlan>& plans = data_.topology.bodies;
  for (const Island& island : data_.topology.islands) {
    if (std::ranges::any_of(island.bodies.indices(), [&](Index body) {
          const Index parent = plans[body].parent;
          return is_bad(plans[body].carrier) ||
                 (parent != no_index && is_bad(plans[parent].carrier));
        })) {
      recover(island, moment, counters);
    }
  }
  for (Index strand = 0; strand < data_.strands.strands.size(); ++strand) {
    if (std::ranges::any_of(data_.strands.strands[strand].joints, [&](Index joint) {
          return is_bad(data_.strands.joints[joint].bone);
        })) {
      recover(strand, strand_input(moment), counters);
    }
  }
  for (Index tissue = 0; tissue < tissue_count(); ++tissue) {
    if (std::ranges::any_of(data_.tissues.bones[tissue], is_bad)) {
      recover({PartKind::tissue, tissue}, tissue_input(moment), counters);
    }
  }
  for (Index cloth = 0; cloth < cloth_count(); ++cloth) {
    if (std::ranges::any_of(data_.cloths[cloth].bones, is_bad, &BoundBone::bone)) {
      recover({PartKind::cloth, cloth}, cloth_input(moment), counters);
    }
  }
}

}  // namespace flounce
