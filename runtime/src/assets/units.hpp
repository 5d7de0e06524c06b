#pragma once

#include <string>

#include "assets/source_model.hpp"

namespace flounce {

/// From FBX's UnitScaleFactor, UpAxis and UpAxisSign.
void set_fbx_units(SourceModel& source, double centimetres, double up_axis, double up_sign);

/// Multiplies every length, so that no bone has to carry the unit as a scale.
void scale_lengths(SourceModel& source, float factor);

/// Turns the topmost bones and their keys, so that the file's up axis becomes +Y.
void turn_upright(SourceModel& source);

/// Such as "+Z".
[[nodiscard]] std::string axis_name(const glm::vec3& axis);

/// Takes a matrix apart. A mirror goes into the X scale, and shear is lost.
[[nodiscard]] Transform to_transform(const glm::mat4& matrix);

}  // namespace flounce
