#pragma once

#include <string>
#include <vector>

#include "outfits/bone_match.hpp"

// The parts of a rig that have nothing to stand on in another model.
namespace flounce::tailoring {

/// Takes out the parts that swing, or sit on, bones that have no twin. Joined dynamic bodies go
/// together or not at all.
[[nodiscard]] Rig take_strays(Rig& rig, const Mannequin& source, const Mannequin& target,
                              const BoneMatch& match);

/// Takes out what does not compile for the model, with a finding for each, and every mention of
/// what is gone. Gives the errors that no part is to blame for.
[[nodiscard]] Diagnostics prune(Rig& rig, const std::shared_ptr<const Model>& model,
                                std::vector<std::string>& findings);

}  // namespace flounce::tailoring
