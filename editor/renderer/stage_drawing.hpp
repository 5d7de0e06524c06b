#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "flounce/stage.hpp"
#include "renderer/camera.hpp"
#include "renderer/cloth_drawing.hpp"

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

/// What rain and snow are coloured by.
enum class ParticleColoring : std::uint8_t { kind, speed, force, age };

struct ViewOptions {
  ColliderStyle colliders = ColliderStyle::hidden;
  bool skeleton = false;
  bool constraints = false;  ///< Lines, frames and limits.
  bool strands = false;      ///< Bones, radii and links.
  bool contacts = false;
  bool ghost = false;  ///< The animation alone, beside the physics.
  JointColoring joints = JointColoring::none;
  bool cloth = false;      ///< Its particles and pins.
  bool paths = false;      ///< Those that characters and props follow, with their points.
  bool path_axes = false;  ///< The frames along them.
  ParticleColoring particles = ParticleColoring::kind;
  Background background;

  /// Of the first character. They are drawn on top, and lit, whatever the options above.
  std::vector<Part> selected_parts;
  std::vector<Part> hovered_parts;
  std::vector<Index> selected_bones;
  std::vector<Index> selected_points;  ///< Of its path.
};

/// The prop that is drawn as glass, so that its dent shows. All others are solid.
inline constexpr const char* poking_ball_name = "poking ball";

/// Turns a stage's present frame into things to draw.
class StageDrawing {
 public:
  /// Valid until the next call, or the stage's next frame.
  [[nodiscard]] DrawList& draw(const Stage& stage, const ViewOptions& options);

 private:
  void add_figures(const Stage& stage, Index character, bool with_ghost);

  DrawList list_;
  std::vector<std::vector<Transform>> ghost_poses_;
  std::deque<RigidSheet> ghost_sheets_;
};

/// A character's cloth and skin, or its bones if it has no skin, in the present frame.
[[nodiscard]] std::vector<glm::dvec3> points_of(const Stage& stage, Index character);
/// Those of every character.
[[nodiscard]] std::vector<glm::dvec3> points_of(const Stage& stage);

/// Holds the points, about the middle of their box. Its radius is 0 for one place, or none.
[[nodiscard]] Ball ball_around(std::span<const glm::dvec3> points);

/// Holds the points of every character.
[[nodiscard]] Ball bounds_of(const Stage& stage);

/// The yaw from which a camera sees the first model from the front; degrees.
[[nodiscard]] double front_of(const LoadedScene& scene);

}  // namespace flounce::editor
