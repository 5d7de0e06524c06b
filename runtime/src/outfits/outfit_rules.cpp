// The rules of MMD and VRM by which an outfit's own bones follow others.
#include <fmt/core.h>

#include "base/text.hpp"
#include "flounce/bone_rules.hpp"
#include "outfits/dressed_model.hpp"
#include "outfits/lengths.hpp"

namespace flounce::tailoring {
namespace {

std::vector<Index*> bones_in(Inheritance& rule) { return {&rule.bone, &rule.source}; }
std::vector<Index*> bones_in(NodeConstraint& rule) { return {&rule.bone, &rule.source}; }
std::vector<Index*> bones_in(FixedAxis& rule) { return {&rule.bone}; }
std::vector<Index*> bones_in(BoneMorph& rule) { return {&rule.bone}; }

std::vector<Index*> bones_in(IkChain& rule) {
  std::vector<Index*> bones;
  bones.reserve(rule.links.size() + 2);
  for (IkLink& link : rule.links) {
    bones.push_back(&link.bone);
  }
  bones.insert(bones.end(), {&rule.end, &rule.goal});
  return bones;
}

std::vector<Index*> bones_in(BoneRule& rule) {
  return std::visit([](auto& each) { return bones_in(each); }, rule);
}

}  // namespace

void add_bone_rules(const Model& outfit, const WornOutfit& worn, Model& model,
                    Diagnostics& diagnostics) {
  if (!outfit.bone_rules && !model.bone_rules) {
    return;
  }
  BoneRules rules = model.bone_rules ? *model.bone_rules : BoneRules();
  rules.parents.resize(model.bones.size());
  std::ranges::transform(model.bones, rules.parents.begin(), &Bone::parent);

  const auto is_own = [&](Index bone) { return worn.bones[bone] >= worn.first_bone; };
  // A rule is written in its bones' axes.
  const auto rests_alike = [&](const Index* bone) {
    const Transform& was = outfit.bones[*bone].rest;
    const Transform& now = model.bones[worn.bones[*bone]].rest;
    return is_same_turn(was.rotation, now.rotation) &&
           glm::distance(was.position, now.position) <= 1e-3F * glm::length(was.position) + 1e-6F;
  };
  std::vector<bool> moves_skin(outfit.bones.size());
  for (const Mesh& mesh : outfit.meshes) {
    for (const Influence& influence : mesh.influences) {
      const Index bone = mesh.skin[influence.skin_bone].bone;
      moves_skin[bone] = moves_skin[bone] || influence.weight > 0.0F;
    }
  }
  std::vector<Index> lost;
  const auto add = [&](auto given, auto& kept) {
    for (auto& rule : given) {
      const std::vector<Index*> bones = bones_in(rule);
      const Index moved = *bones.front();
      if (is_own(moved) && std::ranges::all_of(bones, rests_alike)) {
        std::ranges::for_each(bones, [&](Index* bone) { *bone = worn.bones[*bone]; });
        kept.push_back(rule);
      } else if (is_own(moved) && moves_skin[moved]) {
        lost.push_back(moved);
      }
    }
  };
  BoneRules own = outfit.bone_rules ? *outfit.bone_rules : BoneRules();
  for (BoneMorph& morph : own.morphs) {
    morph.morph = worn.morphs[morph.morph];
  }
  add(own.morphs, rules.morphs);
  add(own.before_physics, rules.before_physics);
  add(own.after_physics, rules.after_physics);
  add(own.fixed_axes, rules.fixed_axes);
  add(own.node_constraints, rules.node_constraints);
  if (!lost.empty()) {
    diagnostics.warning(
        "", fmt::format("bone {}{} will only ride its parent: its rule for following other bones "
                        "is for another skeleton",
                        in_quotes(outfit.bones[lost.front()].name),
                        lost.size() > 1 ? fmt::format(", like {} more,", lost.size() - 1) : ""));
  }
  model.bone_rules = std::make_shared<const BoneRules>(std::move(rules));
}

}  // namespace flounce::tailoring
