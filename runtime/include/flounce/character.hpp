#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flounce/blueprint.hpp"
#include "flounce/environment.hpp"
#include "flounce/readings.hpp"
#include "flounce/skinning.hpp"

namespace flounce {

/// A kinematic shape of the world, which every layer collides with. The ground is a plane.
struct Prop {
  std::string name;
  Shape shape;  ///< In world metres, whatever the character's scale.
};

/// The host's animation for one frame. The spans are read during the update, and never written.
struct FrameInput {
  /// Each bone in its parent, in the model's order. Bones past its end hold their rest pose.
  std::span<const Transform> pose;
  /// In the order of Model::morphs. Morphs past its end hold their rest weight.
  std::span<const float> morph_weights;
  /// Where the model stands. Character::set_scale gives its size.
  WorldTransform root;
  /// Where each prop is, in the order of set_props. Props past its end stay where they were.
  std::span<const WorldTransform> props;
  /// Added to the wind of set_wind, in world axes; m/s.
  glm::vec3 wind{0.0F};
  /// The clock of turbulence and waves, so that characters share them; s. By default, the sum of
  /// this character's updates since its last reset.
  std::optional<double> time;
};

enum class Teleport : std::uint8_t {
  keep,   ///< The motion carries on as if the root had not moved.
  reset,  ///< The rig starts again at rest.
};

/// One running instance of a blueprint. Characters share nothing mutable: different ones may be
/// used on different threads, but each by one thread at a time. An index must be in range.
class Character {
 public:
  explicit Character(Blueprint blueprint);
  Character(Character&&) noexcept;
  Character& operator=(Character&&) noexcept;
  Character(const Character&) = delete;
  Character& operator=(const Character&) = delete;
  ~Character();

  /// Advances by `seconds`, in fixed steps, and refreshes the output. The first update, and the
  /// first after a reset, only places the rig on the pose. With 0 seconds the motion holds. At most
  /// 0.1 s is simulated, and the rest is skipped. Never throws, logs or allocates.
  void update(const FrameInput& input, double seconds) noexcept;

  /// \name Output, valid until the next update
  /// \{
  /// The input pose with bone scales and physics worked in: each bone in its parent.
  [[nodiscard]] std::span<const Transform> pose() const;
  /// What tissue adds to one of the model's meshes.
  [[nodiscard]] VertexOffsets vertex_offsets(Index mesh) const;
  /// One entry for each vertex of Blueprint::cloth_mesh.
  [[nodiscard]] ClothVertices cloth_vertices(Index cloth) const;
  /// \}

  /// \name The clock. These take effect in the next update.
  /// \{
  /// Starts again at rest, exactly as a new character with the same parameters would.
  void reset();
  /// Discards the root's motion in the next update.
  void teleport(Teleport kind = Teleport::keep);
  /// Simulates this long on the next update's pose, held still, so that the rig starts settled.
  void warm_up(double seconds);
  /// A paused rig keeps its shape and rides along, and does not feel that motion afterwards.
  void set_paused(bool paused);
  [[nodiscard]] bool paused() const;
  /// 0 shows the animation alone, 1 the physics. The simulation itself is the same.
  void set_weight(float weight);
  [[nodiscard]] float weight() const;
  /// \}

  /// \name Size. A change gives the rig no kick. Numbers that are not finite are ignored.
  /// \{
  /// The scale at which the host draws the model; a negative axis mirrors. It is not in pose().
  void set_scale(const glm::vec3& scale);
  [[nodiscard]] glm::vec3 scale() const;
  /// Scales a bone and all below it, on top of the animation. It is in pose().
  void set_bone_scale(Index bone, const glm::vec3& scale);
  [[nodiscard]] glm::vec3 bone_scale(Index bone) const;
  /// \}

  /// \name Live parameters. The motion carries on. A value out of range, or a change of structure
  /// (names, bones, shape type, groups, regions, kinematic or not), is refused with an error.
  /// \{
  [[nodiscard]] const Settings& settings() const;
  [[nodiscard]] const Body& body(Index body) const;
  [[nodiscard]] const Constraint& constraint(Index constraint) const;
  [[nodiscard]] const Strand& strand(Index strand) const;
  [[nodiscard]] const Tissue& tissue(Index tissue) const;
  [[nodiscard]] const Cloth& cloth(Index cloth) const;
  Diagnostics set_settings(const Settings& settings);
  Diagnostics set_body(Index body, const Body& value);
  Diagnostics set_constraint(Index constraint, const Constraint& value);
  Diagnostics set_strand(Index strand, const Strand& value);
  Diagnostics set_tissue(Index tissue, const Tissue& value);
  Diagnostics set_cloth(Index cloth, const Cloth& value);
  /// \}

  [[nodiscard]] const Blueprint& blueprint() const;
  /// Changes to another compile of the rig. Parts that keep their names keep their motion, if the
  /// skeleton is the same. Live parameters give way to the new blueprint's.
  void set_blueprint(Blueprint blueprint);

  /// \name The world. On an error nothing changes.
  /// \{
  Diagnostics set_props(std::span<const Prop> props);
  Diagnostics set_wind(const Wind& wind);
  /// Air, until it is set.
  Diagnostics set_medium(const Medium& medium);
  /// \}

  /// \name Grabbing, in world space. One part is held at a time.
  /// \{
  /// Takes hold of a dynamic body, or the nearest point of a strand, a tissue or a cloth. False
  /// for the rest.
  bool grab(Part part, const glm::dvec3& point);
  /// Pulls the held point toward `target` with a spring.
  void drag(const glm::dvec3& target);
  void release();
  /// \}

  /// \name Readings. Those that take a vector replace its contents.
  /// \{
  [[nodiscard]] BodyState body_state(Index body) const;
  [[nodiscard]] ConstraintState constraint_state(Index constraint) const;
  void strand_joints(Index strand, std::vector<StrandJointState>& joints) const;
  void soft_joints(Index tissue, std::vector<SoftJointState>& joints) const;
  /// Where morphs and skinning alone would put each of a cloth's vertices, in model space.
  void cloth_targets(Index cloth, std::vector<glm::vec3>& targets) const;
  void contacts(std::vector<Contact>& contacts) const;
  void debug_lines(std::vector<DebugLine>& lines) const;
  void debug_triangles(std::vector<DebugTriangle>& triangles) const;
  [[nodiscard]] const Counters& counters() const;
  [[nodiscard]] const Timings& timings() const;
  /// Empty for a part that does not exist.
  [[nodiscard]] std::string_view name_of(Part part) const;
  /// \}

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Calls `task(i)` for each i below `count`, on any threads, and returns when all are done.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

/// Updates each character with the input of the same index, on the host's threads, or on this one
/// if `parallel_for` is empty. The result is the same for any number of threads.
void update_all(std::span<Character> characters, std::span<const FrameInput> inputs, double seconds,
                const ParallelFor& parallel_for = {});

}  // namespace flounce
