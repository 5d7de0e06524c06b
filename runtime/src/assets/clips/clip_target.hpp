#pragma once

#include "assets/source_model.hpp"

namespace flounce {

/// A model that clips are read for.
struct ClipTarget {
  const ModelFile& file;
  Humanoid named;  ///< The roles that its rig names.

  /// The roles that its file declares or its bones' names tell, with the rig's in their place; or
  /// with `by_shape`, failing that, those that its shape tells. Empty if it is no upright humanoid.
  [[nodiscard]] Humanoid roles(bool by_shape) const;
};

/// The source's clips for the target: retargeted between two humanoids whose skeletons differ, and
/// else bound by name. Throws BadFile if nothing of them is left.
[[nodiscard]] std::vector<Clip> fit_clips(SourceModel source, const ClipTarget& target,
                                          Diagnostics& diagnostics);

}  // namespace flounce
