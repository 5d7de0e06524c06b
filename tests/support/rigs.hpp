#pragma once

#include <string>

#include "support/player.hpp"

// Small models and rigs that many tests share.
namespace flounce::testing {

Index add_bone(Model& model, std::string name, Index parent, const glm::vec3& position);

/// Adds an open cylinder of skin, from a bone's origin to `reach`.
void add_tube(Model& model, Index bone, const glm::vec3& reach, float radius);

/// Adds bones `<prefix>0` to `<prefix><links>`, each `step` from the last.
void add_chain(Model& model, const std::string& prefix, Index parent, const glm::vec3& start,
               const glm::vec3& step, int links);

/// Adds `cells` × `cells` quads from `corner`, row by row. Its first `held_rows` rows are on the
/// first bone, and the rest on `bone`. The mesh is bound to all the model's bones, which are
/// unturned.
void add_panel(const Model& model, Mesh& mesh, const glm::vec3& corner, const glm::vec3& across,
               const glm::vec3& down, Index cells, Index bone, Index held_rows = 0);

Shape sphere(float radius);
Shape tapered_capsule(float radius, float end_radius, float height);
Shape box(const glm::vec3& size);

/// Limits of ±`limit` on every axis.
AxisSettings within(float limit);
AxisSettings free_axes();

/// `Base` at the origin, and `Tip` at `arm` from it.
Model arm_model(const glm::vec3& arm);

/// An undamped ball `tip` on a free joint at the kinematic `base`.
Rig pendulum_rig(const Shape& shape);

/// `Root`, `Head` 1.5 m above it, and 8 links of 5 cm from `Hair0` down to `Hair8`.
Model chain_model();

/// Those links as the body chain `hair`, damped enough not to be chaotic.
Rig chain_rig();

/// Those links as the strand `hair`.
Rig strand_rig();

/// Moves the root in straight lines, at up to 1.2 m/s, with a corner every third of a second.
WorldTransform zigzag(double time);

/// The chain, on the zigzag.
Player zigzag_chain(const Rig& rig = chain_rig());

}  // namespace flounce::testing
