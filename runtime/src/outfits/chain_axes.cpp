#include "outfits/chain_axes.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "assets/fresh_names.hpp"
#include "base/text.hpp"
#include "model/bone_chains.hpp"
#include "outfits/lengths.hpp"

namespace flounce::tailoring {
namespace {

bool is_near_turn(const glm::quat& first, const glm::quat& second) {
  return turn_between(first, second) < 1e-3F;
}

class AxisKeeper {
 public:
  AxisKeeper(const Mannequin& source, const Mannequin& target, const BoneMatch& match)
      : source_(source), target_(target), match_(match) {}

  /// Nothing if the target lacks one of its bones.
  template <typename Chains>
  [[nodiscard]] std::vector<BoneChain> bones_of(const Chains& part) const {
    Diagnostics none;
    std::vector<BoneChain> chains = select_bones({part.roots, part.chains, part.tip_length},
                                                 source_.rest.size(), "", source_.skeleton(), none);
    const auto is_lost = [&](const Segment& segment) {
      return match_.twins[segment.bone] == no_index;
    };
    const bool lacks_one = std::ranges::any_of(
        chains, [&](const BoneChain& chain) { return std::ranges::any_of(chain, is_lost); });
    return lacks_one ? std::vector<BoneChain>() : chains;
  }

  /// Takes a bone's axes in the source to its twin's.
  [[nodiscard]] glm::quat turn_of(Index bone) const {
    return glm::conjugate(target_.rest[match_.twins[bone]].rotation) * match_.warps[bone].rotation *
           source_.rest[bone].rotation;
  }

  [[nodiscard]] glm::quat limit_rotation(const Strand& strand, const Segment& segment) const {
    const BoneFrame& bone = source_.rest[segment.bone];
    const glm::vec3 arm = glm::conjugate(bone.rotation) * (segment.end - bone.position);
    const glm::quat turn = turn_of(segment.bone);
    return glm::conjugate(limit_axes_of(turn * arm)) * turn * limit_axes_of(arm) *
           to_quaternion(strand.limit_rotation);
  }

  /// One strand for each bone, with the numbers that the bone had; or none, if that cannot be.
  [[nodiscard]] std::vector<Strand> split(const Strand& strand,
                                          std::span<const BoneChain> chains) const {
    std::vector<Strand> pieces;
    for (const BoneChain& chain : chains) {
      const Index deepest = std::max(std::ranges::max(chain, {}, &Segment::depth).depth, 1U);
      for (const Segment& segment : chain) {
        const bool has_added_tip = segment.tip == no_index && segment.length == strand.tip_length;
        if (strand.links != Links::none || (segment.tip == no_index && !has_added_tip)) {
          return {};
        }
        Strand& piece = pieces.emplace_back(strand);
        piece.roots.clear();
        piece.chains = {{source_.names.unique_name(segment.bone)}};
        if (!has_added_tip) {
          piece.chains[0].push_back(source_.names.unique_name(segment.tip));
          piece.tip_length = 0.0F;
        }
        for (Profile* profile : {&piece.stiffness, &piece.drag, &piece.gravity_scale, &piece.radius,
                                 &piece.max_angle, &piece.friction, &piece.wind_scale,
                                 &piece.stretch, &piece.max_pitch, &piece.max_yaw}) {
          *profile = {sample_profile(
              *profile, static_cast<float>(segment.depth) / static_cast<float>(deepest))};
        }
        replace(piece.limit_rotation, limit_rotation(strand, segment));
      }
    }
    return pieces;
  }

 private:
  const Mannequin& source_;
  const Mannequin& target_;
  const BoneMatch& match_;
};

void keep_strand_axes(Rig& rig, const AxisKeeper& keeper, std::vector<std::string>& findings) {
  FreshNames names;
  for (const Strand& strand : rig.strands) {
    std::ignore = names.take(strand.name);
  }
  for (Strand strand : std::exchange(rig.strands, {})) {
    const std::vector<BoneChain> chains =
        has_turned_limits(strand) ? keeper.bones_of(strand) : std::vector<BoneChain>();
    const glm::quat first = chains.empty() ? to_quaternion(strand.limit_rotation)
                                           : keeper.limit_rotation(strand, chains[0][0]);
    const bool one_turn_serves = std::ranges::all_of(chains, [&](const BoneChain& chain) {
      return std::ranges::all_of(chain, [&](const Segment& segment) {
        return is_near_turn(keeper.limit_rotation(strand, segment), first);
      });
    });
    std::vector<Strand> pieces =
        one_turn_serves ? std::vector<Strand>() : keeper.split(strand, chains);
    if (!one_turn_serves) {
      findings.push_back(fmt::format(
          "Strand {}: its bones' axes are turned unalike, so {}.", in_quotes(strand.name),
          pieces.empty() ? "its limits face the right way only on the first"
                         : "it is split into a strand for each, to keep its limits"));
    }
    if (pieces.empty()) {
      replace(strand.limit_rotation, first);
      pieces.push_back(strand);
    }
    for (Strand& piece : pieces) {
      piece.name = &piece == pieces.data() ? piece.name : names.take(piece.name);
      rig.strands.push_back(std::move(piece));
    }
  }
}

/// Whether its joints do the same however they are rolled about their bones.
bool is_round_jointed(const BodyChain& chain) {
  const Constraint& joint = chain.constraint;
  const auto varies_span = [](const AlongChain& along) {
    return along.field == "constraint.swingSpan";
  };
  return joint.type == ConstraintType::cone_twist && joint.swing_span.x == joint.swing_span.y &&
         std::ranges::none_of(chain.along, varies_span);
}

/// A chain's capsules ignore one another, which written out they do by a group of their own.
void give_own_group(Rig& rig, BodyChain& chain, FreshNames& groups) {
  const std::string old = std::exchange(chain.body.group, groups.take(chain.name));
  const auto follow = [&](std::optional<std::vector<std::string>>& words) {
    if (words && lists(*words, old)) {
      words->push_back(chain.body.group);
    }
  };
  for_each_body(rig, [&](Body& body) { follow(body.collides_with); });
  for_each_soft_part(rig, [&](auto& part) { follow(part.colliders); });
}

void write_out(Rig& rig, const BodyChain& chain, const Blueprint& blueprint,
               const std::set<std::string>& groups) {
  std::set<std::string> names;
  for (Body body : blueprint.bodies()) {
    if (!body.name.starts_with(chain.name + '.') ||
        std::ranges::count(rig.bodies, body.name, &Body::name) > 0) {
      continue;
    }
    if (body.mass > 0.0F) {
      body.group = chain.body.group;
      body.collides_with =
          chain.body.collides_with.value_or(std::vector(groups.begin(), groups.end()));
      if (!chain.body.collides_with) {
        std::erase(*body.collides_with, body.group);
      }
    }
    names.insert(body.name);
    rig.bodies.push_back(std::move(body));
  }
  const auto is_given = [&](const Constraint& joint) {
    return std::ranges::any_of(blueprint.rig().constraints, [&](Constraint given) {
      given.name = joint.name;
      return given == joint;
    });
  };
  for (const Constraint& joint : blueprint.constraints()) {
    if (names.contains(joint.a) && names.contains(joint.b) && !is_given(joint)) {
      rig.constraints.push_back(joint);
    }
  }
}

void keep_body_chain_axes(Rig& rig, const Blueprint& blueprint, const AxisKeeper& keeper,
                          std::vector<std::string>& findings) {
  FreshNames fresh;
  for_each_body(rig, [&](const Body& body) { std::ignore = fresh.take(body.group); });
  std::set<std::string> turned;
  for (BodyChain& chain : rig.body_chains) {
    const auto is_turned = [&](const Segment& segment) {
      return !is_near_turn(keeper.turn_of(segment.bone), no_rotation);
    };
    if (!is_round_jointed(chain) &&
        std::ranges::any_of(keeper.bones_of(chain), [&](const BoneChain& bones) {
          return std::ranges::any_of(bones, is_turned);
        })) {
      turned.insert(chain.name);
      if (!chain.body.collides_with) {
        give_own_group(rig, chain, fresh);
      }
    }
  }
  std::set<std::string> groups;
  for_each_body(rig, [&](const Body& body) { groups.insert(body.group); });
  for (const BodyChain& chain : rig.body_chains) {
    if (turned.contains(chain.name)) {
      write_out(rig, chain, blueprint, groups);
      findings.push_back(fmt::format(
          "Body chain {}: its bones have other axes, so it is written out as bodies to keep its "
          "limits, which no longer follow a clip that turns those bones.",
          in_quotes(chain.name)));
    }
  }
  std::erase_if(rig.body_chains,
                [&](const BodyChain& chain) { return turned.contains(chain.name); });
}

}  // namespace

void keep_limit_axes(Rig& rig, const Blueprint& blueprint, const Mannequin& source,
                     const Mannequin& target, const BoneMatch& match,
                     std::vector<std::string>& findings) {
  const AxisKeeper keeper(source, target, match);
  keep_strand_axes(rig, keeper, findings);
  keep_body_chain_axes(rig, blueprint, keeper, findings);
}

}  // namespace flounce::tailoring
