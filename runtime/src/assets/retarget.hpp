#pragma once

#include <optional>
#include <vector>

#include "assets/source_model.hpp"

namespace flounce {

/// The source's clips for another humanoid, or nothing where they should be bound by name: the two
/// share a skeleton, or one is no humanoid.
[[nodiscard]] std::optional<std::vector<Clip>> retarget_clips(const SourceModel& source,
                                                              const ModelFile& target,
                                                              Diagnostics& diagnostics);

/// The times at which to sample a clip so that straight lines between the samples follow it; s.
[[nodiscard]] std::vector<float> sample_times(const Clip& clip);

/// What a clip of the source does to the target's face: morphs by name, and VRM's expressions.
[[nodiscard]] std::vector<MorphTrack> retarget_face(const Clip& clip, const SourceModel& source,
                                                    const ModelFile& target,
                                                    Diagnostics& diagnostics);

}  // namespace flounce
