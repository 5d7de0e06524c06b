#pragma once

#include <span>

#include "assets/mmd/pmx_document.hpp"
#include "base/text.hpp"
#include "flounce/rig.hpp"

// The steps that turn a PMX document into a model and a rig. A part with a bad index is left out,
// with a warning.
namespace flounce::pmx {

/// The model's bones need another order than the file's, where a parent may follow its child.
struct BoneOrder {
  std::vector<Index> places;  ///< For each of the file's bones, its index in the model.

  /// no_index for a bone that the file does not have.
  [[nodiscard]] Index operator[](Index file_bone) const {
    return file_bone < places.size() ? places[file_bone] : no_index;
  }
};

/// Gives the model its bones, in the file's units.
[[nodiscard]] BoneOrder add_bones(const Document& file, Model& model, Diagnostics& diagnostics);

/// Replaces each group's members by their offsets.
void flatten_groups(std::vector<Morph>& morphs, Diagnostics& diagnostics);

/// Null if the file has none.
[[nodiscard]] std::shared_ptr<const BoneRules> make_bone_rules(const Document& file,
                                                               const Model& model,
                                                               const BoneOrder& order,
                                                               float metres_per_unit,
                                                               Diagnostics& diagnostics);

/// One mesh for each material that has faces, in the file's units. The model must have its bones.
void add_meshes(const Document& file, const BoneOrder& order, Model& model,
                Diagnostics& diagnostics);

[[nodiscard]] Rig make_rig(const Document& file, const Model& model, const BoneOrder& order,
                           float metres_per_unit, Diagnostics& warnings);

/// What kind a joint is, and its limits, springs and motors; in metres and degrees.
[[nodiscard]] Constraint constraint_of(const Joint& joint, float metres_per_unit,
                                       std::vector<std::string>& losses);

/// Gives a joint's constraint the softness that it has in MMD, between the file's bodies.
void soften(Constraint& out, const Joint& joint, const Body& a, const Body& b,
            double metres_per_unit);

/// A body's or a joint's angles, still left-handed.
[[nodiscard]] glm::dquat to_rotation(glm::vec3 angles);

/// With its springs, limits and motors times `factor`, and at most as strong as a rig's can be.
[[nodiscard]] Constraint with_strength(Constraint joint, float factor);

struct MassChange {
  Index body = 0;
  std::string change;  ///< In words that follow the body's name.
};

/// Brings masses into a rig's range. `ends` are the bodies of each constraint.
[[nodiscard]] std::vector<MassChange> fit_masses(Rig& rig,
                                                 std::span<const std::pair<Index, Index>> ends);

/// Rounds to six digits, which keeps a rig readable.
[[nodiscard]] float tidy(double number);
[[nodiscard]] inline glm::vec3 tidy(const glm::dvec3& numbers) {
  return {tidy(numbers.x), tidy(numbers.y), tidy(numbers.z)};
}

/// Warns at an entry of one of the file's lists. `cause` follows the entry's name.
inline void warn_of(Diagnostics& diagnostics, std::string_view list, std::size_t index,
                    const std::string& name, const std::string& cause) {
  diagnostics.warning(indexed(list, index), in_quotes(name) + ' ' + cause);
}

}  // namespace flounce::pmx
