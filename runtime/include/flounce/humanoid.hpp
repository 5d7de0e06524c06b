#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "flounce/character.hpp"
#include "flounce/model_file.hpp"

// Posing any avatar alike, in the library flounce::assets.
namespace flounce {

class HumanoidSkeleton;

/// Poses one model by VRM 1.0's humanoid roles and by the names of expressions, whatever its own
/// bones, axes and rest pose. All that it is given is in the axes of a figure that stands in a
/// T-pose with Y up, facing +Z, and so with its left toward +X. Lengths are in metres.
///
/// What is set stays set until `clear`. A setter gives false, and changes nothing, for an unknown
/// name or a number that is not finite. Nothing allocates once it is made. For one thread at a
/// time.
class HumanoidPoser {
 public:
  /// The roles are those that the file declares, or else that its bones' names or shape tell.
  /// `named` gives bones by role in place of those, as Rig::humanoid does.
  [[nodiscard]] static Result<HumanoidPoser> make(
      const ModelFile& file, const std::map<std::string, std::string>& named = {});
  /// For a model from make_model.
  [[nodiscard]] static Result<HumanoidPoser> make(
      std::shared_ptr<const Model> model, const std::map<std::string, std::string>& named = {});

  HumanoidPoser(HumanoidPoser&&) noexcept;
  HumanoidPoser& operator=(HumanoidPoser&&) noexcept;
  HumanoidPoser(const HumanoidPoser&) = delete;
  HumanoidPoser& operator=(const HumanoidPoser&) = delete;
  ~HumanoidPoser();

  /// The bone of each role that the model has.
  [[nodiscard]] const Humanoid& roles() const;
  /// The expressions that the model has, and then its morphs.
  [[nodiscard]] std::span<const std::string> expressions() const;

  /// Turns a role, such as `leftUpperArm`, in its parent role; no rotation is the T-pose. If the
  /// model lacks the role, those below it still take the turn. `weight` blends from the animation,
  /// and 0 gives the role back to it.
  bool set_rotation(std::string_view role, const glm::quat& rotation, float weight = 1.0F);
  /// Moves the hips from where they rest, and the whole body with them.
  bool set_hips_offset(const glm::vec3& offset, float weight = 1.0F);
  /// Where the figure stands, from the animation's root.
  bool set_root(const WorldTransform& root);
  /// From 0 to 1. The name is a preset of either version of VRM, such as `happy` or `Joy`, one of
  /// the file's own, or a morph's, in any case. A preset that the model lacks does nothing.
  bool set_expression(std::string_view name, float weight);
  /// Gives everything back to the animation.
  void clear();

  /// The animation with all that is set in its place, and the model's node constraints or MMD rules
  /// applied. By default the animation is the rest pose. The pose and the morph weights are the
  /// poser's, and valid until the next call.
  [[nodiscard]] FrameInput pose(const FrameInput& animation = {});

  /// For Flounce's own use.
  [[nodiscard]] const HumanoidSkeleton& skeleton() const;

 private:
  struct Impl;
  explicit HumanoidPoser(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace flounce
