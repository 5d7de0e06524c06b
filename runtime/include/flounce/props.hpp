#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "flounce/diagnostics.hpp"
#include "flounce/index.hpp"
#include "flounce/shape.hpp"
#include "flounce/transform.hpp"

namespace flounce {

/// One bit for each of 32 collision groups, whose meaning is the host's.
using PropGroups = std::uint32_t;
inline constexpr PropGroups world_group = 1U;      ///< Props are in it by default,
inline constexpr PropGroups character_group = 2U;  ///< and other characters' colliders in this.
inline constexpr PropGroups all_groups = 0xFFFFFFFFU;

/// A kinematic shape of the world, which every layer collides with. The ground is a plane.
struct Prop {
  std::string name;
  Shape shape;                      ///< In world metres, whatever the character's scale.
  PropGroups groups = world_group;  ///< See Character::set_prop_mask.

  bool operator==(const Prop&) const = default;
};

struct PropShapes;

/// The host's colliders, checked and with their hulls built once. It never changes, and copies
/// share their data, so any number of characters and threads may use it.
class SharedProps {
 public:
  /// Copies the props. There is a value only if none has an error.
  [[nodiscard]] static Result<SharedProps> make(std::span<const Prop> props);

  /// Valid as long as any copy lives.
  [[nodiscard]] std::span<const Prop> list() const;

  /// For the library's own use.
  [[nodiscard]] const std::shared_ptr<const PropShapes>& shapes() const { return shapes_; }

 private:
  explicit SharedProps(std::shared_ptr<const PropShapes> shapes) : shapes_(std::move(shapes)) {}

  std::shared_ptr<const PropShapes> shapes_;
};

/// Names a prop of a PropSet. Once that is removed it names none, even if its index is used again.
struct PropHandle {
  Index index = no_index;  ///< As a Part has it, in contacts and debug shapes.
  std::uint32_t generation = 0;

  bool operator==(const PropHandle&) const = default;
};

struct PropSlots;

/// Props that come, go, move and change while characters run. Copies are the same set. Characters
/// read it in their updates, on any threads, so change it only between those. `add` and `set`
/// allocate.
class PropSet {
 public:
  PropSet();

  /// There is a handle only if the prop has no error.
  [[nodiscard]] Result<PropHandle> add(const Prop& prop, const WorldTransform& place = {});

  /// Gives it another shape, size, name or groups. On an error nothing changes.
  Diagnostics set(PropHandle handle, const Prop& prop);

  /// \name False for a handle that names no prop, or a place that is not finite.
  /// \{
  /// It sweeps there in the next update.
  bool move(PropHandle handle, const WorldTransform& place);
  /// It is there at once, and hits nothing on the way.
  bool teleport(PropHandle handle, const WorldTransform& place);
  bool remove(PropHandle handle);
  /// \}

  /// Null for a handle that names no prop. Valid until the set next changes.
  [[nodiscard]] const Prop* find(PropHandle handle) const;

  /// The prop that has this index now, or a handle that names none.
  [[nodiscard]] PropHandle handle_at(Index index) const;

  /// For the library's own use.
  [[nodiscard]] std::shared_ptr<const PropSlots> data() const { return slots_; }

 private:
  std::shared_ptr<PropSlots> slots_;
};

}  // namespace flounce
