#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/bone_frame.hpp"
#include "model/bone_skin.hpp"

namespace flounce::rigging {

/// What a bone is for.
enum class Role : std::uint8_t {
  unknown,
  helper,  ///< IK targets, twist bones and controls.
  prop,    ///< Something carried, which is no part of the body.
  face,
  flesh,
  digit,
  // The frame of the body.
  trunk,
  head,
  arm,
  leg,
  extremity,  ///< A hand or a foot.
  // What swings.
  hair,
  tail,
  ears,
  skirt,
  sleeves,
  cape,
  accessory,
};

[[nodiscard]] inline bool is_frame(Role role) {
  return role >= Role::trunk && role <= Role::extremity;
}
[[nodiscard]] inline bool swings(Role role) { return role >= Role::hair; }

struct BoneFacts {
  Index parent = no_index;
  std::vector<Index> children;
  std::string name;  ///< As a rig names it.
  BoneFrame frame;
  Role role = Role::unknown;
  bool by_shape = false;        ///< Its role is a guess from the shape of the skeleton.
  bool in_use = false;          ///< The rig already moves it.
  bool holds_mesh = false;      ///< It is a mesh's own node.
  bool weighted = false;        ///< It moves some skin itself. In a model with no skin, all do.
  std::vector<SkinPatch> skin;  ///< What it moves more than any other bone does.
  float area = 0.0F;            ///< Of that skin; m².

  /// Of the bone together with all below it.
  struct Branch {
    bool weighted = false;
    float area = 0.0F;
    float lowest = 0.0F;  ///< The height of its lowest skin or bone; m.
    float reach = 0.0F;   ///< The longest way down to a leaf; m.
    Index end = 0;        ///< That leaf.
    int levels = 1;       ///< The bones on that way.
  } branch;
};

/// A model at rest, as the auto-rigger sees it. Lengths are in metres.
struct Anatomy {
  /// `unit` multiplies every length of the model.
  explicit Anatomy(const Model& model, float unit = 1.0F);

  std::vector<BoneFacts> bones;
  std::vector<Seam> seams;
  float area = 0.0F;  ///< Of all skin; m².
  float size = 0.0F;  ///< The longest side of the box round its skin, or else its bones.
  float floor = 0.0F;
  float height = 0.0F;

  [[nodiscard]] const glm::vec3& position(Index bone) const { return bones[bone].frame.position; }
  /// Whether the bone is `top`, or below it.
  [[nodiscard]] bool is_within(Index bone, Index top) const;
  /// Whether a bone above this one has the role.
  [[nodiscard]] bool is_under(Index bone, Role role) const;
};

[[nodiscard]] Role role_of_name(std::string_view name);

/// Gives a role to each bone whose name tells one.
void find_roles_by_name(const Model& model, Anatomy& anatomy);

/// Gives a role to bones that have none, where the shape of the skeleton leaves little doubt.
void find_roles_by_shape(Anatomy& anatomy);

[[nodiscard]] float distance_to_segment(const glm::vec3& point, const glm::vec3& from,
                                        const glm::vec3& to);

/// The skin of a bone and of all below it.
[[nodiscard]] std::vector<SkinPatch> skin_below(const Anatomy& anatomy, Index top);

/// The next bone of an arm or a leg, or no_index.
[[nodiscard]] Index next_in_limb(const Anatomy& anatomy, Index bone);

/// To so many significant digits, as a person would write it.
[[nodiscard]] float to_digits(float value, int digits);

}  // namespace flounce::rigging
