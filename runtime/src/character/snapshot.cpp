// A character's state as bytes: a header that says what it fits, and then each layer's own list.
#include "character/snapshot.hpp"

#define XXH_INLINE_ALL  // Only the header is needed.
#include <fmt/core.h>
#include <xxhash.h>

#include <array>
#include <cstring>

#include "character/character_impl.hpp"
#include "flounce/rig_file.hpp"

namespace flounce {
namespace {

std::uint64_t hash_of(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::uint64_t fingerprint_of(const BlueprintData& data) {
  if (const std::uint64_t known = data.fingerprint.load(); known != 0) {
    return known;
  }
  std::uint64_t hash = 0;
  const auto add = [&](const auto& items) {
    hash = hash * 0x100000001B3U + hash_of(std::as_bytes(std::span(items)));  // FNV's prime.
  };
  const auto& [settings, bodies, constraints, strands, tissues, cloths] = data.values;
  add(to_json(Rig{.settings = settings,
                  .bodies = bodies,
                  .constraints = constraints,
                  .strands = strands,
                  .tissues = tissues,
                  .cloths = cloths}));
  for (const Bone& bone : data.model->bones) {
    add(bone.name);
    add(std::array{bone.parent});
    add(std::array{bone.rest});
  }
  for (const Mesh& mesh : data.model->meshes) {
    add(mesh.positions);
    add(mesh.triangles);
    add(mesh.influences);
  }
  add(std::array{data.model->morphs.size()});
  data.fingerprint = hash;
  return hash;
}

/// All but the checksum.
SnapshotHeader header_for(const Layers& layers) {
  const Props& props = layers.props();
  return {.rig = fingerprint_of(layers.blueprint().data()),
          .solver = static_cast<std::uint64_t>(layers.bodies().solver()),
          .props = static_cast<std::uint32_t>(props.count() - props.guest_room()),
          .guest_room = static_cast<std::uint32_t>(props.guest_room())};
}

/// Why a snapshot does not fit, or "".
std::string misfit(const SnapshotHeader& given, const SnapshotHeader& own,
                   std::span<const std::byte> body) {
  if (given.mark != own.mark) {
    return "this is not a snapshot";
  }
  if (given.build != own.build) {
    return "it was taken by another build of Flounce";
  }
  if (given.checksum != hash_of(body) || given.guest_room > body.size() / sizeof(Place)) {
    return "it is damaged or cut short";
  }
  if (given.rig != own.rig) {
    return "it is of another rig or model";
  }
  if (given.solver != own.solver) {
    return "it was taken on another solver";
  }
  if (given.props != own.props) {
    return fmt::format("it was taken with {} props, and there are now {}", given.props, own.props);
  }
  return "";
}

}  // namespace

void seal_snapshot(std::span<std::byte> snapshot) {
  const std::uint64_t checksum = hash_of(snapshot.subspan(sizeof(SnapshotHeader)));
  std::memcpy(&snapshot[offsetof(SnapshotHeader, checksum)], &checksum, sizeof checksum);
}

void Character::Impl::transfer(Archive& archive) {
  clock.transfer(archive);
  if (!archive.has_failed()) {
    layers->transfer(archive, clock.stepped());
  }
}

void Character::snapshot(std::vector<std::byte>& bytes) const {
  bytes.assign(sizeof(SnapshotHeader), std::byte{});
  Archive archive(bytes);
  impl_->transfer(archive);
  const SnapshotHeader header = header_for(*impl_->layers);
  std::memcpy(bytes.data(), &header, sizeof header);
  seal_snapshot(bytes);
}

Diagnostics Character::restore(std::span<const std::byte> bytes) {
  Diagnostics diagnostics;
  Archive archive(bytes);
  SnapshotHeader header{.mark = {}};
  archive(header);
  const SnapshotHeader present = header_for(*impl_->layers);
  const std::size_t worn = impl_->layers->props().worn_bodies().size();
  SnapshotHeader wanted = present;
  // A set's slots only grow, and those that it has gained since arrive in the next update.
  if (impl_->prop_set && header.props >= worn &&
      header.props - worn <= impl_->prop_set->props.size()) {
    wanted.props = header.props;
  }
  const auto make_room_for = [&](const SnapshotHeader& each) {
    if (each.props - worn != impl_->layers->props().own_count()) {
      impl_->set_own_props(impl_->prop_set, each.props - worn);
    }
    impl_->set_guest_room(each.guest_room);
  };
  if (const std::string cause = misfit(header, wanted, archive.unread()); !cause.empty()) {
    diagnostics.error("snapshot", cause);
    return diagnostics;
  }

  impl_->undo.clear();
  Archive before(impl_->undo);
  impl_->transfer(before);
  make_room_for(header);
  impl_->transfer(archive);
  if (archive.has_failed() || !archive.unread().empty()) {
    Archive back{std::span<const std::byte>(impl_->undo)};
    make_room_for(present);
    impl_->transfer(back);
    diagnostics.error("snapshot", "it holds a state that no character can be in");
  }
  impl_->prop_revision = 0;  // The set may have changed since.
  impl_->clock.show(*impl_->layers);
  return diagnostics;
}

}  // namespace flounce
