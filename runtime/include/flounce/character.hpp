#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flounce/blueprint.hpp"
#include "flounce/controls.hpp"
#include "flounce/environment.hpp"
#include "flounce/props.hpp"
#include "flounce/readings.hpp"
#include "flounce/skinning.hpp"

namespace flounce {

/// The host's animation for one frame. The spans are read during the update, and never written.
struct FrameInput {
  /// Each bone in its parent, in the model's order. Bones past its end hold their rest pose.
  std::span<const Transform> pose;
  /// In the order of Model::morphs. Morphs past its end hold their rest weight.
  std::span<const float> morph_weights;
  /// Where the model stands: in the world, or for an accessory on its wearer's bone.
  /// Character::set_scale gives its size.
  WorldTransform root;
  /// Where each prop is, in the order of set_props. Props past its end stay where they were. A
  /// PropSet has its own places.
  std::span<const WorldTransform> props;
  /// Added to the wind of set_wind, in world axes; m/s.
  glm::vec3 wind{0.0F};
  /// The clock of turbulence and waves, so that characters share them; s. By default, the sum of
  /// this character's updates since its last reset.
  std::optional<double> time;
};

/// Calls `task(i)` for each i below `count`, on any threads, and returns when all are done.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

/// One running instance of a blueprint. Lengths are in metres and times in seconds.
///
/// Characters share nothing mutable: different ones may be used on different threads, but each by
/// one thread at a time, const functions too. Arguments are copied, and never kept. References and
/// spans that it gives are its own, and last until it is next changed. An index must be in range.
class Character {
 public:
  explicit Character(Blueprint blueprint);
  Character(Blueprint blueprint, Solver solver);
  Character(Character&&) noexcept;
  Character& operator=(Character&&) noexcept;
  Character(const Character&) = delete;
  Character& operator=(const Character&) = delete;
  ~Character();

  /// Advances by `seconds`, in fixed steps, and refreshes the output. The first update, and the
  /// first after a reset, only leads the rig in from the rest pose. With 0 seconds the motion
  /// holds. At most 0.1 s is simulated, and the rest is skipped. Never throws or logs. It allocates
  /// only to grow: the scratch memory that a thread's characters share, Bullet's for contacts, and
  /// its room for a PropSet.
  void update(const FrameInput& input, double seconds) noexcept;

  /// \name Output, valid until the next update
  /// \{
  /// The input pose with bone scales and physics worked in: each bone in its parent.
  [[nodiscard]] std::span<const Transform> pose() const;
  /// What tissue adds to one of the model's meshes.
  [[nodiscard]] VertexOffsets vertex_offsets(Index mesh) const;
  /// One entry for each vertex of Blueprint::cloth_mesh.
  [[nodiscard]] ClothVertices cloth_vertices(Index cloth) const;
  /// The weights that the last update was given, or else the morphs' own.
  [[nodiscard]] std::span<const float> morph_weights() const;
  /// Where the model stands in the world: the input's root, unless it is an accessory.
  [[nodiscard]] WorldTransform root() const;
  /// \}

  /// \name Output into the caller's buffers. One that is too short gives false, and is not written.
  /// \{
  /// Each bone in its parent.
  bool write_local_pose(std::span<Transform> bones) const;
  /// Each bone in model space. Only the matrices keep the shear that uneven scales can give.
  bool write_model_pose(std::span<Transform> bones) const;
  bool write_model_matrices(std::span<glm::mat4> bones) const;
  /// For each entry of a mesh's skin, what takes its bind space to model space.
  bool write_skinning_matrices(std::span<const SkinBone> skin, std::span<glm::mat4> matrices) const;
  /// A mesh after morphs, tissue and skinning, in model space. `normals` may be empty.
  bool write_vertices(Index mesh, std::span<glm::vec3> positions,
                      std::span<glm::vec3> normals = {}) const;
  /// \}

  /// \name The clock. These take effect in the next update.
  /// \{
  /// Starts again at rest, exactly as a new character with the same parameters would.
  void reset();
  /// The root and the pose jump in the next update. The rig keeps its velocity, and feels no more.
  void teleport(Teleport kind = Teleport::keep);
  /// Likewise for the pose alone, as when a clip loops or another takes its place.
  void cut();
  /// Simulates this long on the next update's pose, held still, so that the rig starts settled.
  /// More than max_warm_up counts as that.
  void warm_up(double seconds);
  /// A paused rig keeps its shape and rides along, and does not feel that motion afterwards.
  void set_paused(bool paused);
  [[nodiscard]] bool paused() const;
  /// 0 shows the animation alone, 1 the physics. The simulation itself is the same.
  void set_weight(float weight);
  [[nodiscard]] float weight() const;
  /// A part's own weight, which multiplies the whole's. A body's also multiplies those of the
  /// bodies that hang from it. False for a constraint, a prop or a part that does not exist.
  bool set_weight(Part part, float weight);
  [[nodiscard]] float weight(Part part) const;
  /// \}

  /// \name Cost. The motion carries on.
  /// \{
  void set_solver(Solver solver);
  [[nodiscard]] Solver solver() const;
  /// A rate out of range is refused with an error.
  Diagnostics set_detail(const Detail& detail);
  [[nodiscard]] const Detail& detail() const;
  /// Whether it was at rest in the last update, and so took no steps. Any change wakes it.
  [[nodiscard]] bool asleep() const;
  /// \}

  /// \name Size. A change gives the rig no kick. A scale that is not finite, or is longer than a
  /// million, is ignored.
  /// \{
  /// The scale at which the host draws the model; a negative axis mirrors. It is not in pose().
  void set_scale(const glm::vec3& scale);
  /// For an accessory, that times the scale of its wearer and of the bone.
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
  /// Switches a dynamic body's physics off, or on again. While it is off the body keeps the pose
  /// that the animation gives it, from the body that it hangs from, and what hangs from it still
  /// swings. False for a change to a body that hangs from nothing.
  bool set_kinematic(Index body, bool kinematic);
  [[nodiscard]] bool is_kinematic(Index body) const;
  /// \}

  [[nodiscard]] const Blueprint& blueprint() const;
  /// Changes to another compile of the rig. Parts that keep their names keep their motion, and
  /// bones their scales, on another skeleton too. Live parameters give way to the new blueprint's.
  void set_blueprint(Blueprint blueprint);

  /// \name The world. On an error nothing changes.
  /// \{
  /// A prop that keeps its index, name and type of shape keeps its motion.
  Diagnostics set_props(std::span<const Prop> props);
  /// Likewise, with shapes that other characters use too.
  void share_props(const SharedProps& props);
  /// In place of those, follows a set as it changes, and keeps it alive.
  void share_props(const PropSet& props);
  Diagnostics set_wind(const Wind& wind);
  /// Air, until it is set.
  Diagnostics set_medium(const Medium& medium);
  /// \}

  /// \name Collision groups
  /// \{
  /// It meets only the props, and the other characters, that are in one of these groups.
  void set_prop_mask(PropGroups mask);
  [[nodiscard]] PropGroups prop_mask() const;
  /// Narrows that for one part, and for the bodies that hang from a body. False for a constraint, a
  /// prop or a part that does not exist.
  bool set_prop_mask(Part part, PropGroups mask);
  [[nodiscard]] PropGroups prop_mask(Part part) const;
  /// The groups that its own colliders are in, for share_colliders. With 0 nobody feels it.
  void set_collider_groups(PropGroups groups);
  [[nodiscard]] PropGroups collider_groups() const;
  /// \}

  /// \name Accessories
  /// \{
  /// Makes this character ride a bone of `wearer`, and follow its teleports and resets. It hits the
  /// wearer's shaped bodies, which count as props after the host's own, and pushes nothing back.
  ///
  /// An update then reads the wearer: update that first, and not at the same time, as update_all
  /// does. The wearer is not kept alive; once it is gone, this stays where it was. The update after
  /// a wearer's set_blueprint allocates. A bone out of range, or a ring of wearers, is an error.
  Diagnostics attach(const Character& wearer, Index bone);
  /// The input's root is in the world again.
  void detach();
  /// \}

  /// \name Impulses, in world space, felt in the next step. False where nothing can take one, or a
  /// number is not finite.
  /// \{
  /// Strikes a dynamic body at a point; N·s. A body is as heavy at any scale.
  bool add_impulse(Index body, const glm::vec3& impulse, const glm::dvec3& point);
  bool add_kick(const Kick& kick);
  /// \}

  /// \name Snapshots, for rollback and scrubbing
  /// \{
  /// Replaces `bytes` with the motion, the last input, the clock, the scales, the pause and the
  /// grabs. Live parameters, weights, detail and the world are the host's, and are not in it.
  void snapshot(std::vector<std::byte>& bytes) const;
  /// Goes back to a snapshot, and refreshes the output. One that is damaged, or of another rig,
  /// model, solver, number of props or build of the library, is an error and changes nothing.
  Diagnostics restore(std::span<const std::byte> bytes);
  /// \}

  /// \name Grabbing, in world space. Each hand, from 0 to max_hands - 1, holds one point.
  /// \{
  /// Lets go of what the hand held, and takes hold of a dynamic body, or the nearest point of a
  /// strand, a tissue or a cloth. False for the rest. It takes up a pose of that part within 10 cm.
  bool grab(Part part, const glm::dvec3& point, Index hand = 0);
  /// Takes the held point to `target`, as far as lengths, limits and colliders allow.
  void drag(const glm::dvec3& target, Index hand = 0);
  void release(Index hand = 0);
  /// Frees the hand, and leaves the point where it is on the bone that the part hangs from. False
  /// if the hand is empty, or there are max_poses already.
  bool leave_posed(Index hand = 0);
  /// Lets go of every pose of a part.
  void unpose(Part part);
  /// \}

  /// \name Readings. Those that take a vector replace its contents.
  /// \{
  [[nodiscard]] BodyState body_state(Index body) const;
  [[nodiscard]] ConstraintState constraint_state(Index constraint) const;
  [[nodiscard]] StrandState strand_state(Index strand) const;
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
  friend void update_all(std::span<Character> characters, std::span<const FrameInput> inputs,
                         double seconds, const ParallelFor& parallel_for);
  friend class ColliderExchange;

  std::shared_ptr<Impl> impl_;  ///< Its accessories watch it.
};

/// Updates each character with the input of the same index, on the host's threads, or on this one
/// if `parallel_for` is empty. Wearers go before their accessories. The result is the same for any
/// number of threads.
void update_all(std::span<Character> characters, std::span<const FrameInput> inputs, double seconds,
                const ParallelFor& parallel_for = {});

/// Lets the characters feel one another in their next update: call it before each frame's. Each one
/// meets the kinematic bodies of those near it as props, where they were last shown, and pushes
/// nothing back. So the updates stay independent, and the same on any number of threads. It
/// allocates only when a character has more about it than ever before.
void share_colliders(std::span<Character> characters);
void share_colliders(std::span<Character* const> characters);

}  // namespace flounce
