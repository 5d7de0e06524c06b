#include <fmt/core.h>

#include <algorithm>

#include "base/math.hpp"
#include "base/text.hpp"
#include "flounce/bone_rules.hpp"
#include "flounce/limits.hpp"
#include "flounce/model.hpp"

namespace flounce {
namespace {

bool all_finite(const std::vector<glm::vec3>& vectors) {
  return std::ranges::all_of(vectors, [](const glm::vec3& vector) { return is_finite(vector); });
}

bool all_finite(const SparseVector<glm::vec3>& vectors) {
  return std::ranges::all_of(vectors.entries(), [&](const auto& entry) {
    return entry.index < vectors.size() && is_finite(entry.value);
  });
}

bool fits(const SphericalVertex& vertex, const Mesh& mesh) {
  return std::ranges::max(vertex.skin_bones) < mesh.skin.size() &&
         is_finite(vertex.center + vertex.anchors[0] + vertex.anchors[1] + vertex.weight);
}

/// What is wrong with a mesh, or "".
std::string_view fault_of(const Mesh& mesh, const Model& model) {
  const std::size_t count = mesh.positions.size();
  const auto whole_or_empty = [count](const auto& list) {
    return list.empty() || list.size() == count;
  };
  if (mesh.normals.size() != count || !whole_or_empty(mesh.uvs) || !whole_or_empty(mesh.colors) ||
      !whole_or_empty(mesh.file_vertices) || !whole_or_empty(mesh.outline_widths) ||
      mesh.influences_per_vertex == 0 ||
      mesh.influences.size() != count * mesh.influences_per_vertex) {
    return "its arrays differ in length";
  }
  if (!all_finite(mesh.positions) || !all_finite(mesh.normals)) {
    return "a vertex is not finite";
  }
  if ((mesh.node != no_index && mesh.node >= model.bones.size()) ||
      (mesh.material != no_index && mesh.material >= model.materials.size())) {
    return "its node or material does not exist";
  }
  if (std::ranges::any_of(mesh.triangles, [count](const glm::uvec3& corners) {
        return std::max({corners.x, corners.y, corners.z}) >= count;
      })) {
    return "a triangle names a vertex that does not exist";
  }
  if (std::ranges::any_of(mesh.skin,
                          [&](const SkinBone& skin) {
                            return skin.bone >= model.bones.size() ||
                                   !std::isfinite(glm::determinant(skin.inverse_bind));
                          }) ||
      std::ranges::any_of(mesh.influences,
                          [&](const Influence& influence) {
                            return influence.skin_bone >= mesh.skin.size() ||
                                   !std::isfinite(influence.weight);
                          }) ||
      !std::ranges::all_of(mesh.spherical_vertices,
                           [&](const SphericalVertex& vertex) { return fits(vertex, mesh); })) {
    return "its skin names a bone that does not exist, or is not finite";
  }
  if (std::ranges::any_of(mesh.morph_targets, [&](const MorphTarget& target) {
        return target.morph >= model.morphs.size() || target.positions.size() != count ||
               !whole_or_empty(target.normals) ||
               (!target.uvs.empty() && target.uvs.size() != mesh.uvs.size()) ||
               !all_finite(target.positions) || !all_finite(target.normals);
      })) {
    return "a morph target does not fit it";
  }
  return "";
}

bool rules_fit(const BoneRules& rules, const Model& model) {
  const auto exists = [&](Index bone) { return bone < model.bones.size(); };
  const auto fits = [&](const BoneRule& rule) {
    if (const auto* chain = std::get_if<IkChain>(&rule)) {
      return exists(chain->goal) && exists(chain->end) &&
             std::ranges::all_of(chain->links, exists, &IkLink::bone);
    }
    return exists(std::get<Inheritance>(rule).bone) && exists(std::get<Inheritance>(rule).source);
  };
  return std::ranges::equal(rules.parents, model.bones, {}, {}, &Bone::parent) &&
         std::ranges::all_of(rules.morphs, exists, &BoneMorph::bone) &&
         std::ranges::all_of(rules.fixed_axes, exists, &FixedAxis::bone) &&
         std::ranges::all_of(rules.node_constraints, exists, &NodeConstraint::bone) &&
         std::ranges::all_of(rules.node_constraints, exists, &NodeConstraint::source) &&
         std::ranges::all_of(rules.before_physics, fits) &&
         std::ranges::all_of(rules.after_physics, fits);
}

}  // namespace

Diagnostics validate(const Model& model) {
  Diagnostics diagnostics;
  if (model.bones.size() > limits::bones) {
    diagnostics.error("", fmt::format("the model has {} bones; the limit is {}", model.bones.size(),
                                      limits::bones));
    return diagnostics;
  }
  for (std::size_t index = 0; index < model.bones.size(); ++index) {
    const auto& [name, parent, rest] = model.bones[index];
    if (parent != no_index && parent >= index) {
      diagnostics.error("", fmt::format("bone {} must come after its parent", in_quotes(name)));
    }
    if (!is_finite(rest.position) || !is_finite(rest.rotation) || !is_finite(rest.scale)) {
      diagnostics.error("",
                        fmt::format("bone {} has a transform that is not finite", in_quotes(name)));
    }
  }
  if (model.bone_rules && !rules_fit(*model.bone_rules, model)) {
    diagnostics.error("", "the bone rules do not fit the model's bones");
  }
  for (const Mesh& mesh : model.meshes) {
    if (const std::string_view fault = fault_of(mesh, model); !fault.empty()) {
      diagnostics.error("", fmt::format("mesh {}: {}", in_quotes(mesh.name), fault));
    }
  }
  return diagnostics;
}

}  // namespace flounce
