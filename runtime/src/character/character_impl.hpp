#pragma once

#include <memory>

#include "character/clock.hpp"
#include "character/collider_exchange.hpp"

namespace flounce {

struct Character::Impl {
  /// What an accessory knows of its wearer.
  struct Mount {
    std::weak_ptr<const Impl> wearer;
    std::string bone_name;
    std::vector<Index> ancestry;     ///< From a root down to the bone.
    std::vector<Place> bodies;       ///< Those that it hits, in the world.
    std::vector<Place> rest_bodies;  ///< The same, were the wearer at rest about that bone.
    Clock::Wearer seen;              ///< In the last ride.
  };

  Impl(Blueprint blueprint, Solver solver)
      : layers(std::make_unique<Layers>(std::move(blueprint), solver)),
        clock(layers->blueprint().data()) {}

  [[nodiscard]] BoneFrame shown_root() const {
    return frame_at(clock.shown().root.simulated, layers->sizing().stretch);
  }

  /// Every bone of the output pose, in simulation space; valid until the next call.
  [[nodiscard]] std::span<const BoneFrame> shown_frames();

  /// Every bone of the output pose in model space; valid until the next call.
  [[nodiscard]] std::span<const glm::mat4> shown_matrices();

  /// As it was last shown.
  [[nodiscard]] std::pair<Geometry, Place> body_in_world(Index body) const;

  /// \name Props
  /// \{
  /// For a change in their number. These three allocate.
  void set_props(Props props);
  void set_own_props(std::shared_ptr<const PropShapes> shapes, std::size_t count);
  void set_guest_room(std::size_t count);
  /// For a change in their shapes or groups.
  void reshape_props();
  void follow_prop_set();
  /// Vacates their slots, from this one on.
  void dismiss_guests(Index first);
  /// \}

  /// \name Of an accessory
  /// \{
  [[nodiscard]] std::shared_ptr<const Impl> wearer() const {
    return mount ? mount->wearer.lock() : nullptr;
  }
  /// How many wearers are above it.
  [[nodiscard]] std::size_t depth() const;
  void mount_on(const Impl& wearer, Index bone);
  /// Reads the wearer, and gives the input with its root in the world.
  [[nodiscard]] FrameInput ride(FrameInput input);
  void read_bodies_of(const Impl& wearer);
  /// `bone` is the one that it rides, as shown.
  void read_rest_bodies_of(const Impl& wearer, const BoneFrame& bone);
  /// \}

  /// Lists all that a snapshot holds.
  void transfer(Archive& archive);

  std::unique_ptr<Layers> layers;
  Clock clock;
  std::unique_ptr<Mount> mount;               ///< Null but for an accessory.
  std::shared_ptr<const PropSlots> prop_set;  ///< Null where the props are a list.
  std::uint64_t prop_revision = 0;            ///< As last followed.
  Exchange exchange;

  // Scratch.
  std::vector<glm::mat4> matrices;
  std::vector<BoneFrame> frames;
  std::vector<ContactReport> contact_reports;
  std::vector<std::byte> undo;  ///< The state before a restore.
};

}  // namespace flounce
