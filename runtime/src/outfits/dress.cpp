#include <fmt/core.h>

#include <glm/matrix.hpp>

#include "base/text.hpp"
#include "compile/blueprint_data.hpp"
#include "flounce/outfit.hpp"
#include "model/humanoid_roles.hpp"
#include "outfits/carry_rig.hpp"
#include "outfits/dressed_model.hpp"
#include "outfits/outfit_parts.hpp"
#include "outfits/overall_fit.hpp"
#include "rig/part_lists.hpp"

namespace flounce {
namespace tailoring {
namespace {

Diagnostics check_outfit(const Outfit& outfit) {
  Diagnostics found = validate(outfit.rig);
  if (!outfit.model) {
    found.error("model", "the outfit has no model");
    return found;
  }
  found.append(validate(*outfit.model));
  if (!found.has_errors()) {
    std::ignore = find_named_roles(outfit.rig.humanoid, BoneNames(*outfit.model), found);
  }
  const bool is_in_range = outfit.scale >= 0.01F && outfit.scale <= 100.0F;
  if (!is_in_range || !is_finite(outfit.offset)) {
    found.error("", "an outfit's scale must be 0.01 to 100, and its offset finite");
  }
  return found;
}

/// A mistake that the outfit has by itself is told by its own names, which its author knows.
Diagnostics in_own_words(const Outfit& outfit, Diagnostics found) {
  const Diagnostics alone =
      found.has_errors() ? compile(outfit.rig, outfit.model).diagnostics : Diagnostics();
  for (Diagnostic& each : found) {
    const auto same = std::ranges::find(alone, each.path, &Diagnostic::path);
    if (same != alone.end() && same->severity == each.severity) {
      each.message = same->message;
    }
  }
  return found;
}

class Dresser {
 public:
  Dresser(const Blueprint& wearer, const Physique& physique)
      : wearer_(wearer),
        figure_(wearer.model(), physique, wearer.rig()),
        model_(wearer.model()),
        rig_(wearer.rig()),
        worn_(wearer.outfits().begin(), wearer.outfits().end()) {}

  void put_on(const Outfit& outfit) {
    Diagnostics found = check_outfit(outfit);
    if (!found.has_errors()) {
      Mannequin own(*outfit.model, outfit.physique, outfit.rig);
      BoneMatch match;
      if (const Index holder = lay_on_wearer(outfit, own, match, found); holder != no_index) {
        worn_.push_back(add_to_model(fresh_name(outfit.name), own, match, holder, model_));
        add_bone_rules(*outfit.model, worn_.back(), model_, found);
        if (!is_own_skeleton(match)) {
          for_other_skeletons_.push_back(worn_.back().name);
        }
        match.twins = worn_.back().bones;
        add_parts(outfit, own, match, found);
      }
    }
    report(outfit, std::move(found));
  }

  Result<Blueprint> finish() && {
    if (diagnostics_.has_errors()) {
      return {std::nullopt, std::move(diagnostics_)};
    }
    const auto model = std::make_shared<const Model>(std::move(model_));
    hide_private_colliders(rig_, wearer_, model, worn_, for_other_skeletons_);
    Result<Blueprint> compiled = compile_dressed(rig_, model, std::move(worn_));
    for (const auto& [outfit, origins] : origins_) {
      report(*outfit, in_own_words(*outfit, take_diagnostics_of(origins, compiled.diagnostics)));
    }
    // The wearer's own warnings were given when it was compiled.
    for (const Diagnostic& each : compiled.diagnostics) {
      if (each.severity == Severity::error) {
        diagnostics_.add(each);
      }
    }
    return {std::move(compiled.value), std::move(diagnostics_)};
  }

 private:
  void report(const Outfit& outfit, Diagnostics found) {
    outfit.source.locate(found);
    for (Diagnostic& each : found) {
      each.file = each.file.empty() ? outfit.name : each.file;
    }
    diagnostics_.append(found);
  }

  [[nodiscard]] std::string fresh_name(const std::string& given) const {
    const std::string wanted = given.empty() ? "outfit" : given;
    std::string name = wanted;
    const auto is_taken = [&] {
      return std::ranges::count(worn_, name, &WornOutfit::name) > 0 ||
             std::ranges::any_of(
                 model_.bones, [&](const Bone& bone) { return bone.name.starts_with(name + ':'); });
    };
    for (int number = 2; is_taken(); ++number) {
      name = fmt::format("{} {}", wanted, number);
    }
    return name;
  }

  /// Gives the wearer's bone that holds whatever no other does; or no_index after an error.
  Index lay_on_wearer(const Outfit& outfit, Mannequin& own, BoneMatch& match,
                      Diagnostics& found) const {
    const bool has_seat = !outfit.bone.empty();
    match.twins =
        has_seat ? std::vector(own.rest.size(), no_index) : match_main_bones(own, figure_);
    const auto first =
        std::ranges::find_if(match.twins, [&](Index twin) { return is_of_body(figure_, twin); });
    if (!has_seat && first == match.twins.end()) {
      found.error(
          "",
          R"(none of the outfit's bones has the name or the role of one of the wearer's; )"
          R"(name their roles under "humanoid" in its rig, or give the "bone" that it sits on)");
      return no_index;
    }
    const Index holder = has_seat ? figure_.names.find(outfit.bone, "", found) : *first;
    if (holder == no_index) {
      return no_index;
    }
    float scale = find_scale(own, figure_, match.twins);
    if (const float unit = unit_for(scale); unit != 1.0F) {
      own.rescale(unit);
      scale = find_scale(own, figure_, match.twins);
    }
    match.warps = find_warps(own, figure_, match.twins,
                             find_facing(own, figure_, match.twins, scale), scale * outfit.scale);
    if (!has_seat) {
      match_the_rest(own, figure_, Purpose::dress, match);
    }
    const float front = figure_.faces_backward ? -1.0F : 1.0F;
    for (Warp& warp : match.warps) {
      warp.to += outfit.offset * glm::vec3(front, 1.0F, front) +
                 (has_seat ? figure_.at(holder) : glm::vec3(0.0F));
    }
    return holder;
  }

  /// Whether the outfit's bones of the body have the lengths of the wearer's.
  [[nodiscard]] bool is_own_skeleton(const BoneMatch& match) const {
    for (Index bone = 0; bone < match.twins.size(); ++bone) {
      const Warp& warp = match.warps[bone];
      if (is_of_body(figure_, match.twins[bone]) &&
          std::abs(glm::determinant(warp.linear) - 1.0F) > 0.01F) {
        return false;
      }
    }
    return true;
  }

  void add_parts(const Outfit& outfit, const Mannequin& own, const BoneMatch& match,
                 Diagnostics& found) {
    const WornOutfit& worn = worn_.back();
    const Mannequin dressed(model_, {figure_.roles}, wearer_.rig());
    Rig parts = carry_rig(outfit.rig, own, dressed, match);
    name_parts(parts, own, worn, dressed);
    keep_weight(parts, rig_.settings.gravity);
    drop_missing_underlays(parts, rig_, found);
    const std::size_t first_body = rig_.bodies.size();
    const std::vector<Index> bodies = resolve_colliders(parts, worn.name, wearer_, dressed, found);
    parts.settings = {};
    parts.humanoid.clear();
    PartOrigins origins = merge_into(rig_, parts);
    for (std::size_t body = 0; body < bodies.size(); ++body) {
      if (bodies[body] == no_index) {
        origins.erase(indexed("bodies", first_body + body));
      } else {
        origins[indexed("bodies", first_body + body)] = indexed("bodies", bodies[body]);
      }
    }
    origins_.emplace_back(&outfit, std::move(origins));
  }

  const Blueprint& wearer_;
  Mannequin figure_;
  Model model_;
  Rig rig_;
  std::vector<WornOutfit> worn_;
  std::vector<std::pair<const Outfit*, PartOrigins>> origins_;
  std::vector<std::string> for_other_skeletons_;  ///< Outfits, by name.
  Diagnostics diagnostics_;
};

}  // namespace
}  // namespace tailoring

Result<Blueprint> dress(const Blueprint& wearer, std::span<const Outfit> outfits,
                        const Physique& physique) {
  if (outfits.empty()) {
    return {wearer};
  }
  tailoring::Dresser dresser(wearer, physique);
  for (const Outfit& outfit : outfits) {
    dresser.put_on(outfit);
  }
  return std::move(dresser).finish();
}

}  // namespace flounce
