#pragma once

#include <vector>

#include "assets/clips/figure.hpp"
#include "assets/source_model.hpp"

namespace flounce {

/// The bone tracks and rules that play a clip of `source` on `target`, both given at rest.
/// `is_declared` is as for SourceMotion.
[[nodiscard]] Clip retarget_body(const Clip& clip, const Figure& source, const Figure& target,
                                 bool is_declared);

/// What a clip of the source does to the target's face: morphs by name, and VRM's expressions.
[[nodiscard]] std::vector<MorphTrack> retarget_face(const Clip& clip, const SourceModel& source,
                                                    const ModelFile& target,
                                                    Diagnostics& diagnostics);

/// For each expression by name, its weight at each of a list of times.
using ExpressionWeights = std::map<std::string, std::vector<float>>;

/// The morph tracks that show several of a model's expressions at once.
[[nodiscard]] std::vector<MorphTrack> mix_expressions(
    const ExpressionWeights& weights, const std::vector<float>& times,
    const std::map<std::string, Expression>& expressions);

/// The times at which to sample a clip so that straight lines between the samples follow it; s.
[[nodiscard]] std::vector<float> sample_times(const Clip& clip);

}  // namespace flounce
