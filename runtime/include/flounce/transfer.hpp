#pragma once

#include <string>
#include <vector>

#include "flounce/blueprint.hpp"
#include "flounce/model_file.hpp"

// Carrying a rig to another model, in the library flounce::assets. Results are the caller's. The
// function keeps no argument, and may run on any threads at once.
namespace flounce {

struct TransferredRig {
  Rig rig;  ///< It compiles for the new model, and names no model.
  /// What went where, and what could not be carried; a sentence each, for people.
  std::vector<std::string> findings;
};

/// Rewrites the rig of a blueprint, whose model is that of `source`, for another avatar or for the
/// same one with other bone names, axes or units. It is an error if no part can be carried.
[[nodiscard]] Result<TransferredRig> transfer_rig(const Blueprint& blueprint,
                                                  const ModelFile& source, const ModelFile& target);

}  // namespace flounce
