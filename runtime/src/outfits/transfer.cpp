#include "flounce/transfer.hpp"

#include <fmt/core.h>

#include <utility>

#include "assets/fresh_names.hpp"
#include "autorig/survey.hpp"
#include "base/text.hpp"
#include "model/branches.hpp"
#include "model/mesh_names.hpp"
#include "model/rest_size.hpp"
#include "outfits/carry_rig.hpp"
#include "outfits/chain_axes.hpp"
#include "outfits/chains_by_place.hpp"
#include "outfits/overall_fit.hpp"
#include "outfits/skin_fit.hpp"
#include "outfits/strays.hpp"
#include "rig/part_lists.hpp"

namespace flounce {
namespace tailoring {
namespace {

class Transfer {
 public:
  Transfer(const Blueprint& blueprint, const ModelFile& source, const ModelFile& target)
      : blueprint_(blueprint),
        model_(target.model),
        source_(*source.model, find_physique(source, blueprint.rig()), blueprint.rig()),
        target_(*target.model, find_physique(target, target.embedded_rig), target.embedded_rig),
        source_anatomy_(rigging::surveyed(source, {.humanoid = blueprint.rig().humanoid})),
        target_anatomy_(rigging::surveyed(target, {})) {}

  Result<TransferredRig> run() && {
    Diagnostics found;
    if (!match_bones()) {
      found.error("", "the two models have no bone of the same name or humanoid role");
      return {std::nullopt, found};
    }
    Rig rig = blueprint_.rig();
    const Rig strays = take_strays(rig, source_, target_, match_);
    if (chains_coincide_) {
      keep_limit_axes(rig, blueprint_, source_, target_, match_, findings_);
    }
    const Mannequin kept(source_.model, {source_.roles}, rig);
    std::vector<bool> is_taken(target_.rest.size());
    for (Index bone = 0; bone < kept.rest.size(); ++bone) {
      if (kept.is_swung[bone] && match_.twins[bone] != no_index) {
        is_taken[match_.twins[bone]] = true;
      }
    }
    rig = carry_rig(std::move(rig), source_, target_, match_);
    std::ranges::for_each(rig.tissues, [&](Tissue& tissue) { find_mesh(tissue, true); });
    std::ranges::for_each(rig.cloths,
                          [&](Cloth& cloth) { find_mesh(cloth, !cloth.bones.empty()); });
    add(place_strays(strays, {source_, source_anatomy_}, {target_, target_anatomy_}, match_,
                     is_taken, findings_),
        rig);
    carry_header(rig);
    found = prune(rig, model_, findings_);

    std::size_t parts = 0;
    for_each_part_list([&](const char* /*key*/, auto list) { parts += (rig.*list).size(); });
    if (parts == 0) {
      found.error("", "no part of the rig can be carried to this model");
    }
    return {TransferredRig{std::move(rig), std::move(findings_)}, found};
  }

 private:
  bool match_bones() {
    std::vector<Index>& twins = match_.twins = match_main_bones(source_, target_);
    const auto in_body =
        std::ranges::count_if(twins, [&](Index twin) { return is_of_body(target_, twin); });
    if (in_body == 0) {
      return false;
    }
    const float scale = find_scale(source_, target_, twins);
    match_.warps =
        find_warps(source_, target_, twins, find_facing(source_, target_, twins, scale), scale);
    match_the_rest(source_, target_, Purpose::transfer, match_);
    follow_chains();
    const float areas = target_anatomy_.area / (source_anatomy_.area * scale * scale);
    const bool is_same_figure = chains_coincide_ && !(std::abs(areas - 1.0F) > 0.01F);
    if (!is_same_figure) {
      fit_warps_to_skin(source_, source_anatomy_, target_, target_anatomy_, match_);
    }
    findings_.push_back(fmt::format(
        "Bones: {} of the body and {} more have a match. {}", in_body,
        std::ssize(twins) - std::ranges::count(twins, no_index) - in_body,
        is_same_figure
            ? "It is the same figure, so every part keeps its place."
            : fmt::format(
                  "The skeleton is {:.2f} times the size, and colliders are sized to the skin.",
                  scale)));
    return true;
  }

  /// Lays each swinging bone along its twin, and notes whether any had to be.
  void follow_chains() {
    const Branches branches(source_.model, source_.rest);
    for (Index bone = 0; bone < source_.rest.size(); ++bone) {
      const Index twin = match_.twins[bone];
      const Index parent = source_.parent_of(bone);
      if (!source_.is_swung[bone] || parent == no_index) {
        continue;
      }
      const Warp& above = match_.warps[parent];
      chains_coincide_ =
          chains_coincide_ &&
          (twin == no_index ||
           glm::distance(above.point(source_.at(bone)), target_.at(twin)) < 1e-3F * target_.size);
      if (twin == no_index) {
        continue;
      }
      Warp& warp = match_.warps[bone];
      const Index next = branches.next_of(bone);
      warp.set(above.rotation, warp.girth);
      if (next != no_index && match_.twins[next] != no_index && branches.has_length(next)) {
        warp.aim(source_.at(next) - source_.at(bone),
                 target_.at(match_.twins[next]) - target_.at(twin));
      }
    }
  }

  /// A mesh may be named by its node. One that the target lacks may be left to the part to find.
  template <typename Part>
  void find_mesh(Part& part, bool can_do_without) const {
    const auto is_there = [&] {
      Diagnostics found;
      std::ignore =
          find_meshes(target_.model, target_.names, {part.mesh, part.material}, "", found);
      return found.empty();
    };
    if (const Index node = source_.bone_named(part.mesh);
        !is_there() && node != no_index && match_.twins[node] != no_index) {
      part.mesh = target_.names.unique_name(match_.twins[node]);
    }
    if (!is_there() && can_do_without) {
      part.mesh.clear();
      part.material.clear();
    }
  }

  static void add(const Rig& placed, Rig& rig) {
    for_each_part_list([&](const char* /*key*/, auto list) {
      FreshNames names;
      for (const auto& part : rig.*list) {
        std::ignore = names.take(part.name);
      }
      for (auto part : placed.*list) {
        part.name = names.take(part.name);
        (rig.*list).push_back(std::move(part));
      }
    });
  }

  void carry_header(Rig& rig) const {
    rig.model.clear();
    rig.model_scale.reset();
    for (const auto& [role, name] : std::exchange(rig.humanoid, {})) {
      const Index bone = source_.bone_named(name);
      const Index twin = bone == no_index ? no_index : match_.twins[bone];
      if (twin != no_index && twin != target_.bone_in(role)) {
        rig.humanoid[role] = target_.names.unique_name(twin);
      }
    }
  }

  const Blueprint& blueprint_;
  std::shared_ptr<const Model> model_;
  Mannequin source_;
  Mannequin target_;
  rigging::Anatomy source_anatomy_;
  rigging::Anatomy target_anatomy_;
  BoneMatch match_;
  bool chains_coincide_ = true;
  std::vector<std::string> findings_;
};

/// As the file would load with its unit multiplied, as far as a rig can tell.
ModelFile rescaled(ModelFile file, float unit) {
  Model model = *file.model;
  for (Bone& bone : model.bones) {
    if (bone.parent == no_index) {
      bone.rest.position *= unit;
      bone.rest.scale *= unit;
    }
  }
  file.model = std::make_shared<const Model>(std::move(model));
  return file;
}

}  // namespace
}  // namespace tailoring

Result<TransferredRig> transfer_rig(const Blueprint& blueprint, const ModelFile& source,
                                    const ModelFile& target) {
  if (source.model.get() != &blueprint.model() || !target.model) {
    Diagnostics found;
    found.error("model", target.model ? "the blueprint is not of the source's model"
                                      : "the target has no model");
    return {std::nullopt, found};
  }
  const float size = rest_size(*target.model);
  const float unit =
      size > largest_avatar ? tailoring::unit_for(rest_size(*source.model) / size) : 1.0F;
  if (unit == 1.0F) {
    return tailoring::Transfer(blueprint, source, target).run();
  }
  const ModelFile in_metres = tailoring::rescaled(target, unit);
  Result<TransferredRig> result = tailoring::Transfer(blueprint, source, in_metres).run();
  if (result.value) {
    const float scale = rigging::to_digits(target.metres_per_unit * unit, 6);
    result->rig.model_scale = scale;
    result->findings.push_back(
        fmt::format("Units: the model is {} m across, so it gets a modelScale of {}.",
                    to_text(std::round(size)), to_text(scale)));
  }
  return result;
}

}  // namespace flounce
