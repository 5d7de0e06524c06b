#pragma once

#include <cstdint>
#include <vector>

#include "flounce/stage.hpp"
#include "renderer/camera.hpp"
#include "renderer/draw_list.hpp"

namespace flounce::editor {

enum class ColliderStyle : std::uint8_t { hidden, wireframe, solid_on_top };

/// What soft joints are coloured by.
enum class JointColoring : std::uint8_t {
  none,  ///< They are not drawn.
  depth,
  distortion,
  spring,
  damper,
  mass,
  distance_limit,
  pressure_multiplier,
  collider_radius,
  collider_depth,
  collider_friction,
};

struct ViewOptions {
  ColliderStyle colliders = ColliderStyle::hidden;
  bool skeleton = false;
  bool constraints = false;  ///< Lines, frames and limits.
  bool strands = false;      ///< Bones, radii and links.
  bool contacts = false;
  bool ghost = false;  ///< The animation alone, beside the physics.
  JointColoring joints = JointColoring::none;

  /// Of the character `subject`. They are drawn on top, and lit, whatever the options above.
  Index subject = 0;
  std::vector<Part> selected_parts;
  std::vector<Part> hovered_parts;
  std::vector<Index> selected_bones;
};

/// Turns a stage's present frame into things to draw. Props are always drawn solid.
class StageDrawing {
 public:
  /// Valid until the next call, or the stage's next frame.
  [[nodiscard]] DrawList& draw(const Stage& stage, const ViewOptions& options);

 private:
  void add_figures(const Stage& stage, Index character, bool with_ghost);

  DrawList list_;
  std::vector<std::vector<Transform>> ghost_poses_;
};

/// Every character's skin, or its bones if it has none, in the present frame.
[[nodiscard]] std::vector<glm::dvec3> points_of(const Stage& stage);

/// Holds every character's skin, or its bones if it has none, in the present frame.
[[nodiscard]] Ball bounds_of(const Stage& stage);

/// The yaw from which a camera sees the first model from the front; degrees.
[[nodiscard]] double front_of(const LoadedScene& scene);

}  // namespace flounce::editor
