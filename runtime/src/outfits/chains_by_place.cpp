#include "outfits/chains_by_place.hpp"

#include <fmt/core.h>

#include <limits>

#include "assets/fresh_names.hpp"
#include "autorig/presets.hpp"
#include "base/text.hpp"
#include "outfits/lengths.hpp"

namespace flounce::tailoring {
namespace {

using rigging::Chain;
using rigging::Role;

// How far apart the roots of two chains may be, as fractions of the target's size.
constexpr float reach_of_same_kind = 0.25F;
constexpr float reach_of_unknown_kind = 0.06F;

/// One of a stray part's chains, where it would be on the target.
struct Claim {
  const void* part;
  Role role;
  glm::vec3 root;
  glm::vec3 tip;
};

/// Those that the auto-rigger would swing, and those that the target's own physics does.
std::vector<Chain> free_chains(const Surveyed& target, const std::vector<bool>& is_taken) {
  const auto& [figure, anatomy] = target;
  std::vector<Chain> chains = rigging::find_chains(anatomy).chains;
  for (Index bone = 0; bone < figure.rest.size(); ++bone) {
    const Index parent = figure.parent_of(bone);
    const auto is_related = [&](const Chain& chain) {
      return anatomy.is_within(chain.root(), bone) || anatomy.is_within(bone, chain.root());
    };
    if (figure.is_swung[bone] && (parent == no_index || !figure.is_swung[parent]) &&
        std::ranges::none_of(chains, is_related)) {
      chains.push_back(rigging::chain_from(anatomy, bone, anatomy.bones[bone].role));
    }
  }
  std::erase_if(chains, [&](const Chain& chain) {
    return (chain.lines[0].size() == 1 && chain.tip == 0.0F) ||
           std::ranges::any_of(chain.lines, [&](const std::vector<Index>& line) {
             return std::ranges::any_of(line, [&](Index bone) { return is_taken[bone]; });
           });
  });
  return chains;
}

class Placer {
 public:
  Placer(const Surveyed& source, const Surveyed& target, const BoneMatch& match,
         std::vector<std::string>& findings)
      : source_(source), target_(target), match_(match), findings_(findings) {}

  Rig place(const Rig& strays, const std::vector<bool>& is_taken) {
    const auto claim_chains = [&](const auto& part) {
      for_each_chain_bone(part, [&](const std::string& bone) { claim(&part, part.name, bone); });
    };
    std::ranges::for_each(strays.strands, claim_chains);
    std::ranges::for_each(strays.body_chains, claim_chains);
    for (const Cloth& cloth : strays.cloths) {
      std::ranges::for_each(cloth.bones,
                            [&](const std::string& bone) { claim(&cloth, cloth.name, bone); });
    }
    for (const Body& body : strays.bodies) {
      claim(&strays.bodies, body.name, body.bone);
    }
    for (Chain& chain : free_chains(target_, is_taken)) {
      if (const void* part = claimant_of(chain); part != nullptr) {
        given_[part].push_back(std::move(chain));
      }
    }
    Rig placed;
    add_all("Strand", strays.strands, placed.strands);
    add_all("Body chain", strays.body_chains, placed.body_chains);
    add_all("Cloth", strays.cloths, placed.cloths);
    stand_in_for_bodies(strays, placed);
    return placed;
  }

 private:
  void claim(const void* part, const std::string& name, const std::string& bone_name) {
    const Mannequin& figure = source_.figure;
    const Index bone = figure.bone_named(bone_name);
    if (bone == no_index || !figure.is_swung[bone]) {
      return;
    }
    const rigging::BoneFacts& facts = source_.anatomy.bones[bone];
    const Warp& warp = match_.warps[bone];
    girths_.try_emplace(part, warp.girth);
    if (facts.parent == no_index || !figure.is_swung[facts.parent]) {
      claims_.push_back({part,
                         facts.role == Role::unknown ? rigging::role_of_name(name) : facts.role,
                         warp.point(figure.at(bone)), warp.point(figure.at(facts.branch.end))});
    }
  }

  [[nodiscard]] const void* claimant_of(const Chain& chain) const {
    const Mannequin& figure = target_.figure;
    const void* part = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for (const Claim& each : claims_) {
      // What has no known purpose must be in much the same place.
      const bool is_known = each.role != Role::unknown && chain.role != Role::unknown;
      const float reach = !is_known                 ? reach_of_unknown_kind
                          : each.role == chain.role ? reach_of_same_kind
                                                    : 0.0F;
      const float apart = glm::distance(each.root, figure.at(chain.root()));
      const float cost = apart + glm::distance(each.tip, figure.at(chain.lines[0].back()));
      if (apart < reach * figure.size && cost < least) {
        least = cost;
        part = each.part;
      }
    }
    return part;
  }

  [[nodiscard]] std::vector<std::string> roots_of(std::span<const Chain> chains) const {
    std::vector<std::string> names;
    for (const Chain& chain : chains) {
      names.push_back(target_.figure.names.unique_name(chain.root()));
    }
    return names;
  }

  /// A linked part becomes one for each sheet, since the target's skirt may have layers.
  template <typename Chains>
  void add(const Chains& part, const std::vector<Chain>& chains, FreshNames& names,
           std::vector<Chains>& parts) const {
    const bool is_linked = part.links != Links::none;
    const std::vector<rigging::Bunch> bunches = is_linked
                                                    ? rigging::bunches_of(target_.anatomy, chains)
                                                    : std::vector(1, rigging::Bunch{chains});
    for (const rigging::Bunch& bunch : bunches) {
      const Strand selected = rigging::strand_for(target_.anatomy, bunch);
      Chains& added = parts.emplace_back(part);
      added.name = &bunch == bunches.data() ? part.name : names.take(part.name);
      added.roots = selected.roots;
      added.chains = selected.chains;
      added.tip_length = selected.tip_length;
      added.links = bunch.links;
    }
  }

  void add(Cloth cloth, const std::vector<Chain>& chains, FreshNames& /*names*/,
           std::vector<Cloth>& cloths) const {
    cloth.bones = roots_of(chains);
    cloth.mesh.clear();
    cloth.material.clear();
    cloth.pieces.clear();
    cloth.pins.clear();
    cloth.strokes.clear();
    cloths.push_back(std::move(cloth));
  }

  template <typename Part>
  void add_all(const char* kind, const std::vector<Part>& strays, std::vector<Part>& parts) {
    FreshNames names;
    for (const Part& part : strays) {
      std::ignore = names.take(part.name);
    }
    std::vector<std::string> lost;
    for (const Part& stray : strays) {
      const std::vector<Chain>& chains = given_[&stray];
      if (chains.empty()) {
        lost.push_back(stray.name);
        continue;
      }
      Part part = stray;
      scale_lengths(part, girths_[&stray]);
      if constexpr (requires { part.inertia_bone; }) {
        const Index holder =
            match_.holder_of(source_.figure, source_.figure.bone_named(part.inertia_bone));
        part.inertia_bone = holder != no_index ? target_.figure.names.unique_name(holder) : "";
      }
      if constexpr (requires { part.allow_overlap; }) {
        // These bones were not placed to clear those colliders.
        part.allow_overlap = part.colliders && !part.colliders->empty() ? true : part.allow_overlap;
      }
      add(part, chains, names, parts);
      findings_.push_back(fmt::format("{} {}: by role and place, on {}.", kind,
                                      in_quotes(stray.name), some_of(roots_of(chains))));
    }
    if (!lost.empty()) {
      findings_.push_back(fmt::format("Not carried, with no such bones to swing: {} {}.",
                                      lower_case(kind), some_of(lost)));
    }
  }

  /// Bodies and joints are made to measure for their bones, and mean nothing on others.
  void stand_in_for_bodies(const Rig& strays, Rig& placed) {
    std::vector<std::string> lost;
    std::ranges::transform(strays.bodies, std::back_inserter(lost), &Body::name);
    if (!lost.empty()) {
      findings_.push_back(
          fmt::format("Not carried, as their bones are missing: bodies {}.", some_of(lost)));
    }
    const std::vector<rigging::Bunch> bunches =
        rigging::bunches_of(target_.anatomy, given_[&strays.bodies]);
    for (const rigging::Bunch& bunch : bunches) {
      const Strand& strand =
          placed.strands.emplace_back(rigging::strand_for(target_.anatomy, bunch));
      findings_.push_back(fmt::format("In their place, a new strand {} on {}.",
                                      in_quotes(strand.name), some_of(roots_of(bunch.chains))));
    }
    rigging::layer_strands(target_.anatomy, bunches,
                           std::span(placed.strands).last(bunches.size()));
  }

  const Surveyed& source_;
  const Surveyed& target_;
  const BoneMatch& match_;
  std::vector<std::string>& findings_;
  std::vector<Claim> claims_;
  std::map<const void*, float> girths_;
  std::map<const void*, std::vector<Chain>> given_;
};

}  // namespace

std::string some_of(const std::vector<std::string>& names) {
  constexpr std::size_t most = 4;
  std::string text;
  for (const std::string& name : std::span(names).first(std::min(names.size(), most))) {
    text += (text.empty() ? "" : ", ") + in_quotes(name);
  }
  return names.size() > most ? fmt::format("{} and {} more", text, names.size() - most) : text;
}

Rig place_strays(const Rig& strays, const Surveyed& source, const Surveyed& target,
                 const BoneMatch& match, const std::vector<bool>& is_taken,
                 std::vector<std::string>& findings) {
  return Placer(source, target, match, findings).place(strays, is_taken);
}

}  // namespace flounce::tailoring
