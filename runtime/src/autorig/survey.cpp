#include "autorig/survey.hpp"

#include <algorithm>

#include "flounce/bone_rules.hpp"
#include "model/bone_names.hpp"
#include "model/humanoid_roles.hpp"

namespace flounce::rigging {
namespace {

// The rig's own mistakes are for compile to report.

void find_roles(const ModelFile& file, const Rig& rig, const BoneNames& names, Anatomy& anatomy) {
  find_roles_by_name(*file.model, anatomy);
  Humanoid humanoid = file.humanoid;
  Diagnostics ignored;
  override_roles(humanoid, find_named_roles(rig.humanoid, names, ignored));
  for (const auto& [part, bone] : humanoid) {
    // Of the humanoid's parts, only the middle finger has a name that tells nothing.
    const Role role = role_of_name(part);
    anatomy.bones[bone].role = role == Role::unknown ? Role::digit : role;
  }
  find_roles_by_shape(anatomy);
}

/// A bone that a rule turns with another is a helper, whatever its name.
void mark_followers(const BoneRules& rules, Anatomy& anatomy) {
  const auto mark = [&](Index bone, Index source) {
    if (swings(anatomy.bones[bone].role) && !swings(anatomy.bones[source].role)) {
      anatomy.bones[bone].role = Role::helper;
    }
  };
  for (const BoneRule& rule : rules.before_physics) {
    if (const auto* inheritance = std::get_if<Inheritance>(&rule)) {
      mark(inheritance->bone, inheritance->source);
    }
  }
  for (const NodeConstraint& constraint : rules.node_constraints) {
    mark(constraint.bone, constraint.source);
  }
}

void mark_bones_in_use(const Rig& rig, const BoneNames& names, Anatomy& anatomy) {
  const auto mark = [&](const std::string& name) {
    Diagnostics ignored;
    if (const Index bone = name.empty() ? no_index : names.find(name, "", ignored);
        bone != no_index) {
      anatomy.bones[bone].in_use = true;
    }
  };
  const auto mark_chain = [&](const auto& chain) {
    std::ranges::for_each(chain.roots, mark);
    for (const std::vector<std::string>& line : chain.chains) {
      std::ranges::for_each(line, mark);
    }
  };
  std::ranges::for_each(rig.strands, mark_chain);
  std::ranges::for_each(rig.body_chains, mark_chain);
  for (const Body& body : rig.bodies) {
    if (body.mass > 0.0F) {
      mark(body.bone);
    }
  }
  for (const Cloth& cloth : rig.cloths) {
    std::ranges::for_each(cloth.bones, mark);
  }
}

}  // namespace

void survey(const ModelFile& file, const Rig& rig, Anatomy& anatomy) {
  const BoneNames names(*file.model);
  find_roles(file, rig, names, anatomy);
  if (file.model->bone_rules) {
    mark_followers(*file.model->bone_rules, anatomy);
  }
  mark_bones_in_use(rig, names, anatomy);
}

Anatomy surveyed(const ModelFile& file, const Rig& rig) {
  Anatomy anatomy(*file.model);
  survey(file, rig, anatomy);
  return anatomy;
}

}  // namespace flounce::rigging
