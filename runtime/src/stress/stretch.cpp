#include "stress/stretch.hpp"

#include <algorithm>

namespace flounce::stress {
namespace {

// Fractions of the model's size.
constexpr float widest_opening = 0.02F;
constexpr float furthest_slide = 0.5F;
constexpr float shortest_line = 0.002F;

/// A fraction of the length at rest. Cloth's diagonals gain 41% from shear alone.
float most_strain(PartKind kind) { return kind == PartKind::strand ? 0.25F : 0.5F; }

}  // namespace

StretchWatch::StretchWatch(const Character& character, const Outlines& outlines, double size)
    : character_(&character), outlines_(&outlines), size_(static_cast<float>(size)) {
  for (Index constraint = 0; constraint < character.blueprint().constraints().size();
       ++constraint) {
    rest_offsets_.push_back(offset_of(constraint));
  }
}

glm::vec3 StretchWatch::offset_of(Index constraint) const {
  const auto [a, b] = character_->constraint_state(constraint);
  return glm::conjugate(a.rotation) * glm::vec3(b.position - a.position);
}

/// Its amount is how far the constraint is past its linear limits; m.
Finding StretchWatch::opening_of(Index constraint) const {
  Finding opening{StressFault::stretch, {PartKind::constraint, constraint}};
  const Constraint& value = character_->constraint(constraint);
  glm::vec3 offset = offset_of(constraint);
  if (value.type == ConstraintType::cone_twist) {
    opening.amount = glm::length(offset);
    return opening;
  }
  const bool is_tie = value.type == ConstraintType::distance;
  if (is_tie) {
    offset = {glm::length(offset) - glm::length(rest_offsets_[constraint]), 0.0F, 0.0F};
  }
  glm::vec3 excess(0.0F);
  for (int axis = 0; axis < (is_tie ? 1 : 3); ++axis) {
    const float lower = value.linear.lower[axis];
    const float upper = value.linear.upper[axis];
    if (lower <= upper) {
      excess[axis] = offset[axis] - std::clamp(offset[axis], lower, upper);
    } else if (std::abs(offset[axis]) > furthest_slide * size_) {
      excess[axis] = offset[axis];
      opening.slid = true;
    }
  }
  opening.amount = glm::length(excess);
  return opening;
}

float StretchWatch::strain_of_lines(const Outline& outline) {
  const bool is_cloth = outline.part.kind == PartKind::cloth;
  if (is_cloth) {
    character_->cloth_targets(outline.part.index, targets_);
  }
  float most = 0.0F;
  for (const glm::uvec2& line : outline.lines) {
    const auto length_in = [&](const std::vector<glm::vec3>& points) {
      return glm::distance(points[line.x], points[line.y]);
    };
    // What skinning alone stretches is no fault of the rig's.
    const float length = std::max({length_in(outline.rest_points),
                                   is_cloth ? length_in(targets_) : 0.0F, shortest_line * size_});
    most = std::max(most, length_in(outline.points) / length - 1.0F);
  }
  return most;
}

float StretchWatch::strain_of_tissue(Index tissue) {
  character_->soft_joints(tissue, joints_);
  float most = 0.0F;
  for (const SoftJointState& joint : joints_) {
    most = std::max(most, joint.distortion);
  }
  return most * character_->tissue(tissue).distortion_range;
}

void StretchWatch::observe(Findings& findings) {
  for (Index constraint = 0; constraint < rest_offsets_.size(); ++constraint) {
    if (const Finding opening = opening_of(constraint); opening.amount > widest_opening * size_) {
      findings.push_back(opening);
    }
  }
  for (const Outline& outline : outlines_->parts()) {
    const auto [kind, index] = outline.part;
    if (kind == PartKind::body || outline.loose) {
      continue;
    }
    const float strain =
        kind == PartKind::tissue ? strain_of_tissue(index) : strain_of_lines(outline);
    if (strain > most_strain(kind)) {
      findings.push_back({StressFault::stretch, outline.part, strain});
    }
  }
}

}  // namespace flounce::stress
