#include "model/skin_binder.hpp"

namespace flounce {
namespace {

/// The term that `matches`, added as `blank` if there is none.
template <typename Term, typename Matches, typename Blank>
Term& find_or_add(std::vector<Term>& terms, const Matches& matches, const Blank& blank) {
  const auto found = std::ranges::find_if(terms, matches);
  return found != terms.end() ? *found : terms.emplace_back(blank());
}

}  // namespace

BoundBone bound_bone(Index bone, BoneFrame rest) {
  const glm::mat3 inverse = inverse_or(rest.linear, glm::mat3(0.0F));
  const bool flat = inverse == glm::mat3(0.0F);
  rest.linear = flat ? glm::mat3(1.0F) : rest.linear;
  return {bone, rest, flat ? glm::mat3(1.0F) : inverse};
}

SkinBinder::SkinBinder(const Model& model, std::span<const BoneFrame> rest, const RestSkin& skin,
                       std::vector<BoundBone>& bones)
    : model_(model),
      rest_(rest),
      skin_(skin),
      bones_(bones),
      positions_in_list_(model.bones.size(), no_index) {
  for (Index position = 0; position < bones.size(); ++position) {
    positions_in_list_[bones[position].bone] = position;
  }
}

Index SkinBinder::use_bone(Index bone) {
  if (positions_in_list_[bone] == no_index) {
    positions_in_list_[bone] = static_cast<Index>(bones_.size());
    bones_.push_back(bound_bone(bone, rest_[bone]));
  }
  return positions_in_list_[bone];
}

SkinBinding SkinBinder::bind(std::span<const SurfaceAttachment> attachments) {
  SkinBinding binding;
  for (std::size_t block = 0; block < simd::blocks_for(attachments.size()); ++block) {
    bone_terms_.clear();
    morph_terms_.clear();
    for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
      const SurfaceAttachment& attachment = item_at(attachments, {block, lane});
      for (int corner = 0; corner < 3; ++corner) {
        if (attachment.weights[corner] != 0.0F) {
          add_vertex(attachment.vertices[corner], attachment.weights[corner], attachment.offset,
                     lane);
        }
      }
    }
    // In one order everywhere, so that the two sides of a seam round alike.
    std::ranges::sort(bone_terms_, {}, &BoneTerm::bone);
    binding.bones.append(bone_terms_);
    binding.morphs.append(morph_terms_);
  }
  return binding;
}

void SkinBinder::add_vertex(Index vertex, float barycentric, const glm::vec3& offset,
                            std::size_t lane) {
  const Mesh& mesh = model_.meshes[skin_.vertices[vertex].mesh];
  const Index index = skin_.vertices[vertex].index;
  for (const Influence& influence : mesh.influences_of(index)) {
    if (influence.weight == 0.0F) {
      continue;
    }
    const SkinBone& skin = mesh.skin[influence.skin_bone];
    const Index bone = use_bone(skin.bone);
    const float weight = influence.weight * barycentric;
    const glm::mat3& axes = bones_[bone].rest.linear;
    const glm::vec3 local = skin.inverse_bind * glm::vec4(mesh.positions[index], 1.0F);
    BoneTerm& term = find_or_add(
        bone_terms_, [&](const BoneTerm& other) { return other.bone == bone; },
        [&] { return BoneTerm{.bone = bone}; });
    term.weight[lane] += weight;
    term.point.add(lane, (axes * local + offset) * weight);

    for (const MorphTarget& target : mesh.morph_targets) {
      if (const glm::vec3& move = target.positions[index]; move != glm::vec3(0.0F)) {
        find_or_add(
            morph_terms_,
            [&](const MorphTerm& other) {
              return other.bone == bone && other.morph == target.morph;
            },
            [&] { return MorphTerm{.bone = bone, .morph = target.morph}; })
            .offset.add(lane, axes * (glm::mat3(skin.inverse_bind) * move) * weight);
      }
    }
  }
}

}  // namespace flounce
