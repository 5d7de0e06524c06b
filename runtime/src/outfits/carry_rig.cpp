#include "outfits/carry_rig.hpp"

#include <map>
#include <utility>

#include "model/mesh_names.hpp"
#include "model/rest_skin.hpp"
#include "outfits/lengths.hpp"
#include "outfits/seat.hpp"

namespace flounce::tailoring {
namespace {

class Carrier {
 public:
  Carrier(const Mannequin& source, const Mannequin& target, const BoneMatch& match)
      : source_(source), target_(target), match_(match) {}

  void carry(Rig& rig) {
    for (const Body& body : rig.bodies) {
      bodies_[body.name] = {.bone = source_.bone_named(body.bone),
                            .was = rest_pose_of(body, source_)};
    }
    find_carriers(rig);
    for (Body& body : rig.bodies) {
      carry(body, bodies_[body.name]);
    }
    for (Constraint& constraint : rig.constraints) {
      carry(constraint);
      rename_chain_body(constraint.a, rig);
      rename_chain_body(constraint.b, rig);
    }
    for_each_soft_part(rig, [&](auto& part) {
      for (std::size_t index = 0; part.colliders && index < part.colliders->size(); ++index) {
        rename_chain_body((*part.colliders)[index], rig);
      }
    });
    for (BodyChain& chain : rig.body_chains) {
      carry_chains(chain);
    }
    for (Strand& strand : rig.strands) {
      carry_chains(strand);
      rename(strand.inertia_bone);
    }
    for (Tissue& tissue : rig.tissues) {
      carry(tissue);
    }
    for (Cloth& cloth : rig.cloths) {
      carry(cloth);
    }
  }

 private:
  struct CarriedBody {
    Index bone = no_index;  ///< Its own, or else that of a body that it is joined to.
    Rigid was;
    Rigid now;
    bool is_joined = false;
  };

  [[nodiscard]] const Warp& warp_of(Index bone) const {
    static const Warp none;
    return bone != no_index ? match_.warps[bone] : none;
  }

  void rename(std::string& name) const {
    if (const Index bone = source_.bone_named(name); bone != no_index) {
      const Index holder = match_.holder_of(source_, bone);
      name = holder != no_index ? target_.names.unique_name(holder) : "";
    }
  }

  /// A body chain's bodies are called CHAIN.BONE, and CHAIN.BONE.anchor.
  void rename_chain_body(std::string& name, const Rig& rig) const {
    const auto chain = std::ranges::find_if(
        rig.body_chains, [&](const BodyChain& each) { return name.starts_with(each.name + '.'); });
    if (chain != rig.body_chains.end() && !bodies_.contains(name)) {
      constexpr std::string_view anchor = ".anchor";
      const std::size_t start = chain->name.size() + 1;
      const std::size_t length = name.size() - start - (name.ends_with(anchor) ? anchor.size() : 0);
      std::string bone = name.substr(start, length);
      rename(bone);
      name.replace(start, length, bone);
    }
  }

  void find_carriers(const Rig& rig) {
    for (bool spreads = true; std::exchange(spreads, false);) {
      for (const Constraint& constraint : rig.constraints) {
        const auto a = bodies_.find(constraint.a);
        const auto b = bodies_.find(constraint.b);
        if (a != bodies_.end() && b != bodies_.end()) {
          a->second.is_joined = b->second.is_joined = true;
          spreads = spreads || (a->second.bone == no_index) != (b->second.bone == no_index);
          const Index known = std::min(a->second.bone, b->second.bone);
          for (Index* bone : {&a->second.bone, &b->second.bone}) {
            *bone = *bone == no_index ? known : *bone;
          }
        }
      }
    }
  }

  void carry(Body& body, CarriedBody& carried) const {
    if (!body.bone.empty() && source_.bone_named(body.bone) == no_index) {
      carried.now = carried.was;
      return;
    }
    const Warp& warp = warp_of(carried.bone);
    const Seat old_seat = seat_of(body, source_);
    rename(body.bone);
    if (const Index end = source_.bone_named(body.shape.to);
        end != no_index && match_.twins[end] == no_index) {
      body.shape.to.clear();
      body.shape.height = glm::length(old_seat.span);
    }
    rename(body.shape.to);
    carried.now =
        move_body(body, carried.was, old_seat, seat_of(body, target_), warp, carried.is_joined);
  }

  void carry(Constraint& constraint) {
    const auto a = bodies_.find(constraint.a);
    const auto b = bodies_.find(constraint.b);
    const Warp& lower = warp_of(b != bodies_.end() ? b->second.bone : no_index);
    const auto frame_at_rest = [&](const std::optional<Placement>& frame, auto body) {
      return frame && body != bodies_.end() ? std::optional(body->second.was * rigid_of(*frame))
                                            : std::nullopt;
    };
    const std::optional<Rigid> in_a = frame_at_rest(constraint.frame_a, a);
    const std::optional<Rigid> in_b = frame_at_rest(constraint.frame_b, b);
    // Frames that meet must still meet.
    const bool are_apart = in_a && in_b && glm::distance(in_a->position, in_b->position) > 1e-3F;
    const auto place = [](std::optional<Placement>& frame, const Rigid& at_rest, const Warp& warp,
                          const CarriedBody& body) {
      replace(*frame, inverse(body.now) *
                          Rigid{warp.point(at_rest.position), warp.rotation * at_rest.rotation});
    };
    if (in_a) {
      const bool by_own = are_apart || b == bodies_.end();
      place(constraint.frame_a, *in_a, by_own ? warp_of(a->second.bone) : lower, a->second);
    }
    if (in_b) {
      place(constraint.frame_b, *in_b, lower, b->second);
    }
    scale_lengths(constraint.linear, lower.girth);
  }

  template <typename Chains>
  void carry_chains(Chains& part) const {
    Index first = no_index;
    for_each_chain_bone(part, [&](std::string& name) {
      first = std::min(first, source_.bone_named(name));
      rename(name);
    });
    scale_lengths(part, warp_of(first).girth);
  }

  /// The skin that a part may take, at rest.
  template <typename Part>
  [[nodiscard]] RestSkin skin_of(const Part& part) const {
    Diagnostics for_compile;
    return rest_skin(
        source_.model, source_.rest,
        find_meshes(source_.model, source_.names, {part.mesh, part.material}, "", for_compile));
  }

  /// The bone that most moves the vertex at the least `distance`, and where that vertex is.
  template <typename Distance>
  [[nodiscard]] std::pair<Index, glm::vec3> nearest(const RestSkin& skin,
                                                    const Distance& distance) const {
    const auto found = std::ranges::min_element(skin.positions, {}, distance);
    if (found == skin.positions.end()) {
      return {no_index, glm::vec3(0.0F)};
    }
    const SkinVertex& vertex = skin.vertices[found - skin.positions.begin()];
    const Mesh& mesh = source_.model.meshes[vertex.mesh];
    const Influence most =
        std::ranges::max(mesh.influences_of(vertex.index), {}, &Influence::weight);
    return {mesh.skin[most.skin_bone].bone, *found};
  }

  /// A point in the model's axes goes with the skin beside it. Gives that skin's bone.
  Index carry_point(glm::vec3& point, const RestSkin& skin) const {
    const Index bone =
        nearest(skin, [&](const glm::vec3& vertex) { return glm::distance(vertex, point); }).first;
    replace(point, warp_of(bone).point(point));
    return bone;
  }

  /// Likewise for one that is in a bone's axes if it names one.
  Index carry_point(std::string& name, glm::vec3& point, const RestSkin& skin) const {
    if (name.empty()) {
      return carry_point(point, skin);
    }
    const Index bone = source_.bone_named(name);
    Placement place{point};
    carry_placement(name, place);
    point = place.position;
    return bone;
  }

  void carry_placement(std::string& name, Placement& place) const {
    if (const Index bone = source_.bone_named(name); bone != no_index) {
      const Rigid was = Seat{source_.rest[bone]}.pose_of(place);
      rename(name);
      const Warp& warp = warp_of(bone);
      replace(place, seat_of({.bone = name}, target_)
                         .offset_for({warp.point(was.position), warp.rotation * was.rotation}));
    }
  }

  void carry(Tissue& tissue) const {
    const RestSkin skin = skin_of(tissue);
    TissueRegion& region = tissue.region;
    const Index bone = region.bones.empty() ? carry_point(region.bone, region.position, skin)
                                            : source_.bone_named(region.bones.front());
    std::ranges::for_each(region.bones, [&](std::string& name) { rename(name); });
    if (tissue.center) {
      carry_point(tissue.center->bone, tissue.center->position, skin);
    }
    if (auto* joints = std::get_if<std::vector<glm::vec3>>(&tissue.joints)) {
      std::ranges::for_each(*joints, [&](glm::vec3& joint) { carry_point(joint, skin); });
    }
    scale_lengths(tissue, warp_of(bone).girth);
  }

  void carry(Cloth& cloth) const {
    const RestSkin skin = cloth.grid ? RestSkin() : skin_of(cloth);
    Index bone = source_.bone_named(cloth.grid            ? cloth.grid->bone
                                    : cloth.bones.empty() ? ""
                                                          : cloth.bones.front());
    const auto carrier_near = [&](const auto& distance) {
      return cloth.grid ? std::pair(bone, bone == no_index ? glm::vec3(0.0F) : source_.at(bone))
                        : nearest(skin, distance);
    };
    const auto carry_place = [&](glm::vec3& place) {
      const Index holder =
          carrier_near([&](const glm::vec3& each) { return glm::distance(each, place); }).first;
      replace(place, warp_of(holder).point(place));
      return holder;
    };
    for (Pin& pin : cloth.pins) {
      if (pin.above) {
        const auto [holder, vertex] =
            carrier_near([&](const glm::vec3& each) { return std::abs(each.y - *pin.above); });
        replace(*pin.above, warp_of(holder).point({vertex.x, *pin.above, vertex.z}).y);
        bone = std::min(bone, holder);
      } else if (pin.position) {
        bone = std::min(bone, carry_place(*pin.position));
      }
      rename(pin.bone);
    }
    for (BrushStroke& stroke : cloth.strokes) {
      std::ranges::for_each(stroke.points, carry_place);
    }
    std::ranges::for_each(cloth.pieces, [&](glm::vec3& point) { carry_point(point, skin); });
    std::ranges::for_each(cloth.bones, [&](std::string& name) { rename(name); });
    if (cloth.grid) {
      carry_placement(cloth.grid->bone, cloth.grid->offset);
    }
    scale_lengths(cloth, warp_of(bone).girth);
  }

  const Mannequin& source_;
  const Mannequin& target_;
  const BoneMatch& match_;
  std::map<std::string, CarriedBody> bodies_;
};

}  // namespace

Rig carry_rig(Rig rig, const Mannequin& source, const Mannequin& target, const BoneMatch& match) {
  Carrier(source, target, match).carry(rig);
  return rig;
}

}  // namespace flounce::tailoring
