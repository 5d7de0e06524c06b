#include "outfits/lengths.hpp"

#include "outfits/mannequin.hpp"

namespace flounce::tailoring {

void replace(float& length, float value) {
  constexpr double steps = 1e7;  // In a metre.
  if (std::abs(value - length) > 1e-6F) {
    length = static_cast<float>(std::round(value * steps) / steps) + 0.0F;  // Never -0.
  }
}

void replace(glm::vec3& point, const glm::vec3& value) {
  for (int axis = 0; axis < 3; ++axis) {
    replace(point[axis], value[axis]);
  }
}

void replace(Rotation& rotation, const glm::quat& value) {
  if (!is_same_turn(to_quaternion(rotation), value)) {
    rotation = is_same_turn(no_rotation, value) ? Rotation(glm::vec3(0.0F)) : glm::normalize(value);
  }
}

void replace(Placement& place, const Rigid& value) {
  replace(place.position, value.position);
  replace(place.rotation, value.rotation);
}

void scale_lengths(AxisSettings& linear, float scale) {
  for (glm::vec3* lengths : {&linear.lower, &linear.upper, &linear.equilibrium}) {
    resize(*lengths, scale);
  }
}

void scale_lengths(Tissue& tissue, float scale) {
  for (float* length : {&tissue.region.radius, &tissue.depth_range}) {
    resize(*length, scale);
  }
  for (TissueParameter* length :
       {&tissue.distance_limit, &tissue.collider_radius, &tissue.collider_depth}) {
    resize(length->value, scale);
  }
}

void scale_lengths(Strand& strand, float scale) {
  resize(strand.tip_length, scale);
  resize(strand.radius, scale);
}

void scale_lengths(BodyChain& chain, float scale) {
  for (float* length : {&chain.tip_length, &chain.radius, &chain.body.margin}) {
    resize(*length, scale);
  }
  scale_lengths(chain.constraint.linear, scale);
  for (auto& [field, values] : chain.along) {
    if (lists({"body.radius", "body.margin", "constraint.linear.lower", "constraint.linear.upper",
               "constraint.linear.equilibrium"},
              field)) {
      resize(values, scale);
    }
  }
}

void scale_lengths(Cloth& cloth, float scale) {
  resize(cloth.thickness, scale);
  resize(cloth.spacing, scale);
  resize(cloth.max_distance, scale);
  if (cloth.grid) {
    resize(cloth.grid->size.x, scale);
    resize(cloth.grid->size.y, scale);
  }
  for (Pin& pin : cloth.pins) {
    resize(pin.radius, pin.position ? scale : 1.0F);
  }
  for (BrushStroke& stroke : cloth.strokes) {
    resize(stroke.radius, scale);
    if (stroke.paints == Painted::max_distance) {
      resize(stroke.value, scale);
    }
  }
}

}  // namespace flounce::tailoring
