#pragma once

#include <map>
#include <string>

#include "bake/figure_file.hpp"
#include "bake/recording.hpp"

namespace flounce {

/// For each node that has baked targets, each target's weight in each frame.
using BakedWeights = std::map<std::size_t, std::vector<std::vector<float>>>;

/// Adds the frames as an animation. A root that leaves the origin or is scaled gets a node of its
/// own, above the model's.
void add_animation(FigureFile& file, const Model& model, std::span<const RecordedFrame> frames,
                   const BakedWeights& weights, double fps, const std::string& name);

/// Adds one of the model's own clips, whose curves are linear, with every key that it has.
void add_clip(FigureFile& file, const Model& model, const Clip& clip);

}  // namespace flounce
