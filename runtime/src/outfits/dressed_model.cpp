#include "outfits/dressed_model.hpp"

#include <glm/matrix.hpp>

#include "outfits/lengths.hpp"

namespace flounce::tailoring {
namespace {

glm::mat4 matrix_of(const BoneFrame& frame) {
  glm::mat4 matrix(frame.linear);
  matrix[3] = glm::vec4(frame.position, 1.0F);
  return matrix;
}

/// The bone where its warp takes it, in its new parent. Numbers that need no change keep their
/// bits, so that an outfit cut from a model moves exactly as it did there.
Transform rest_in(const BoneFrame& parent, const BoneFrame& own, const Warp& warp, Transform rest) {
  const glm::vec3 place = warp.point(own.position);
  if (glm::distance(parent.point(rest.position), place) > 2e-6F) {
    rest.position = seen_from(parent, place);
  }
  const glm::quat turn =
      mirrored(glm::conjugate(parent.rotation) * warp.rotation * own.rotation, parent.signs);
  if (!is_same_turn(turn, rest.rotation)) {
    rest.rotation = glm::normalize(turn);
  }
  const BoneFrame unscaled = parent.child({.rotation = rest.rotation});
  const glm::vec3 scale = own.scale() * warp.girth / unscaled.scale() * own.signs * parent.signs;
  if (is_finite(scale) && glm::distance(scale, rest.scale) > 1e-5F * glm::length(scale)) {
    rest.scale = scale;
  }
  return rest;
}

/// Gives every bone of the model at rest.
std::vector<BoneFrame> add_bones(const Mannequin& outfit, const BoneMatch& match, Index holder,
                                 WornOutfit& worn, Model& model) {
  std::vector<BoneFrame> frames = rest_frames(model);
  worn.bones = match.twins;
  for (Index bone = 0; bone < worn.bones.size(); ++bone) {
    if (worn.bones[bone] != no_index) {
      continue;
    }
    const auto& [name, above, rest] = outfit.model.bones[bone];
    const Index parent = above == no_index ? holder : worn.bones[above];
    worn.bones[bone] = static_cast<Index>(model.bones.size());
    model.bones.push_back({in_outfit(worn.name, name), parent,
                           rest_in(frames[parent], outfit.rest[bone], match.warps[bone], rest)});
    frames.push_back(frames[parent].child(model.bones.back().rest));
  }
  return frames;
}

/// A morph that the wearer has already is the same morph, so a coat follows a figure's slider.
void add_morphs(const Model& outfit, WornOutfit& worn, Model& model) {
  for (const Morph& morph : outfit.morphs) {
    const auto same = morph.name.empty()
                          ? model.morphs.end()
                          : std::ranges::find(model.morphs, morph.name, &Morph::name);
    worn.morphs.push_back(static_cast<Index>(same - model.morphs.begin()));
    if (same == model.morphs.end()) {
      model.morphs.push_back(morph);
    }
  }
}

void shift(Index& index, std::size_t by) {
  index += index == no_index ? 0 : static_cast<Index>(by);
}

void add_materials(const Model& outfit, WornOutfit& worn, Model& model) {
  worn.first_material = static_cast<Index>(model.materials.size());
  for (Material material : outfit.materials) {
    material.name = in_outfit(worn.name, material.name);
    std::vector<Index*> textures{&material.base_color_texture, &material.emissive_texture};
    if (auto& toon = material.mtoon) {
      textures.insert(
          textures.end(),
          {&toon->shade_texture, &toon->shading_shift_texture, &toon->matcap_texture,
           &toon->rim_texture, &toon->outline_width_texture, &toon->uv_animation_mask_texture});
    }
    if (auto& mmd = material.mmd) {
      textures.insert(textures.end(), {&mmd->sphere_texture, &mmd->toon_texture});
    }
    for (Index* texture : textures) {
      shift(*texture, model.textures.size());
    }
    model.materials.push_back(std::move(material));
  }
  model.textures.insert(model.textures.end(), outfit.textures.begin(), outfit.textures.end());
  for (const MaterialMorph& morph : outfit.material_morphs) {
    for (Index material = 0; material < outfit.materials.size(); ++material) {
      if (morph.material == no_index || morph.material == material) {
        model.material_morphs.push_back({worn.morphs[morph.morph], worn.first_material + material,
                                         morph.multiplies, morph.colors});
      }
    }
  }
}

/// Takes a bone's own space in the outfit to its space in the wearer. Nothing if they are the same.
std::optional<glm::mat4> rebinding(const BoneFrame& own, const Warp& warp, const BoneFrame& now) {
  const glm::mat4 was = warp.matrix() * matrix_of(own);
  const glm::mat3 change = glm::inverse(now.linear) * glm::mat3(was);
  const glm::mat3 error = change - glm::mat3(1.0F);
  const float misfit = glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) +
                       glm::distance(glm::vec3(was[3]), now.position);
  return misfit > 1e-5F && std::isfinite(misfit) ? std::optional(glm::inverse(matrix_of(now)) * was)
                                                 : std::nullopt;
}

}  // namespace

WornOutfit add_to_model(const std::string& name, const Mannequin& outfit, const BoneMatch& match,
                        Index holder, Model& model) {
  WornOutfit worn{.name = name,
                  .first_bone = static_cast<Index>(model.bones.size()),
                  .first_mesh = static_cast<Index>(model.meshes.size()),
                  .mesh_count = static_cast<Index>(outfit.model.meshes.size())};
  const std::vector<BoneFrame> frames = add_bones(outfit, match, holder, worn, model);
  add_morphs(outfit.model, worn, model);
  add_materials(outfit.model, worn, model);
  for (Mesh mesh : outfit.model.meshes) {
    mesh.name = in_outfit(name, mesh.name);
    mesh.node = mesh.node == no_index ? no_index : worn.bones[mesh.node];
    shift(mesh.material, worn.first_material);
    for (auto& [bone, inverse_bind] : mesh.skin) {
      if (const auto change =
              rebinding(outfit.rest[bone], match.warps[bone], frames[worn.bones[bone]])) {
        inverse_bind = *change * inverse_bind;
      }
      bone = worn.bones[bone];
    }
    for (MorphTarget& target : mesh.morph_targets) {
      target.morph = worn.morphs[target.morph];
    }
    model.meshes.push_back(std::move(mesh));
  }
  return worn;
}

}  // namespace flounce::tailoring
