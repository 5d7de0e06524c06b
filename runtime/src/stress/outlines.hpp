#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "collision/collider.hpp"
#include "flounce/character.hpp"

// A character as its audience sees it, in terms that every layer shares. All is in model space.
namespace flounce::stress {

/// A dynamic body, a strand, a tissue or a cloth, as points and the straight lines between them.
struct Outline {
  Part part;
  std::vector<glm::vec3> points;
  std::vector<glm::vec3> rest_points;
  std::vector<bool> pinned;       ///< The points that something else carries.
  std::vector<glm::uvec2> lines;  ///< A lone point is a line to itself.
  std::vector<glm::uvec2> links;  ///< Lines that may stretch as far as they must.
  std::vector<Index> bones;       ///< Those that it moves.
  bool loose = false;             ///< Nothing holds it, so it is expected to fall away.
};

/// A shaped body that parts should stay out of.
struct Obstacle {
  Index body = 0;
  Collider collider;
  Rigid rest_pose;
  float centre_depth = 0.0F;  ///< Infinite for a plane or a container; m.
};

class Outlines {
 public:
  /// The character must have had its first update, in the rest pose, and must outlive this.
  explicit Outlines(const Character& character);

  /// Call after each update.
  void refresh();

  [[nodiscard]] const std::vector<Outline>& parts() const { return parts_; }
  [[nodiscard]] const std::vector<Obstacle>& obstacles() const { return obstacles_; }

 private:
  void add_body(Index body);
  void add_strand(Index strand);
  void add_tissue(Index tissue);
  void add_cloth(Index cloth);
  void read_points(Outline& outline);
  [[nodiscard]] Rigid stepped_pose(Index body) const;
  [[nodiscard]] Rigid shown_pose(Index body) const;
  [[nodiscard]] glm::vec3 in_model(const glm::dvec3& point) const;

  const Character* character_;
  std::vector<Outline> parts_;
  std::vector<Obstacle> obstacles_;
  std::vector<Rigid> bone_offsets_;  ///< Of each body on its bone.
  std::vector<Transform> bones_;
  WorldTransform root_;

  // Scratch, kept between frames.
  std::vector<StrandJointState> strand_joints_;
  std::vector<SoftJointState> soft_joints_;
};

}  // namespace flounce::stress
