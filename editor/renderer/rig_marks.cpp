#include "renderer/rig_marks.hpp"

#include <algorithm>
#include <optional>

#include "renderer/cloth_drawing.hpp"
#include "renderer/palette.hpp"

namespace flounce::editor {
namespace {

template <typename Value>
bool holds(const std::vector<Value>& list, const Value& value) {
  return std::ranges::find(list, value) != list.end();
}

std::optional<glm::vec4> highlight(const ViewOptions& options, Part part) {
  if (holds(options.selected_parts, part)) {
    return palette::selected;
  }
  return holds(options.hovered_parts, part) ? std::optional(palette::hovered) : std::nullopt;
}

glm::vec4 with_alpha(const glm::vec4& color, float alpha) { return {glm::vec3(color), alpha}; }

bool is_body(LineKind kind) {
  return kind == LineKind::kinematic_body || kind == LineKind::dynamic_body;
}

bool is_axis(LineKind kind) {
  return kind == LineKind::axis_x || kind == LineKind::axis_y || kind == LineKind::axis_z;
}

/// Nothing for the kinds that are not drawn from the runtime's lines.
std::optional<glm::vec4> color_of(LineKind kind) {
  switch (kind) {
    case LineKind::kinematic_body:
      return palette::kinematic_body;
    case LineKind::dynamic_body:
      return palette::dynamic_body;
    case LineKind::constraint:
      return palette::constraint;
    case LineKind::axis_x:
      return palette::axis_x;
    case LineKind::axis_y:
      return palette::axis_y;
    case LineKind::axis_z:
      return palette::axis_z;
    case LineKind::limit:
      return palette::limit;
    case LineKind::strand:
      return palette::strand;
    case LineKind::strand_link:
      return palette::strand_link;
    case LineKind::contact:
      return palette::contact;
    default:
      return std::nullopt;
  }
}

bool is_shown(LineKind kind, const ViewOptions& options) {
  if (kind == LineKind::strand || kind == LineKind::strand_link) {
    return options.strands;
  }
  return is_body(kind) ? options.colliders == ColliderStyle::wireframe : options.constraints;
}

void add_lines(const Character& character, const ViewOptions& options, Marks& marks) {
  std::vector<DebugLine> lines;
  character.debug_lines(lines);
  std::vector<Line> lit_lines;
  for (const auto& [from, to, kind, part] : lines) {
    const std::optional<glm::vec4> color = color_of(kind);
    if (!color) {
      continue;
    }
    if (kind == LineKind::contact) {
      if (options.contacts) {
        marks.lines.push_back({from, to, *color, 2.0F});
        marks.dots.push_back({from, *color, 5.0F});
      }
    } else if (const std::optional<glm::vec4> lit = highlight(options, part)) {
      lit_lines.push_back(
          {from, to, is_axis(kind) ? *color : with_alpha(*lit, 0.7F), is_axis(kind) ? 2.0F : 1.1F});
    } else if (is_shown(kind, options)) {
      marks.lines.push_back({from, to, is_axis(kind) ? *color : with_alpha(*color, 0.7F),
                             is_axis(kind) ? 1.8F : 1.0F});
    }
  }
  marks.lines.insert(marks.lines.end(), lit_lines.begin(), lit_lines.end());
}

void add_solids(const Character& character, const ViewOptions& options, Marks& marks) {
  const bool solid = options.colliders == ColliderStyle::solid_on_top;
  std::vector<DebugTriangle> triangles;
  character.debug_triangles(triangles);
  for (const auto& [corners, kind, part] : triangles) {
    const std::optional<glm::vec4> lit = highlight(options, part);
    if (is_body(kind) && (solid || lit)) {
      const glm::vec4 own =
          kind == LineKind::dynamic_body ? palette::dynamic_body : palette::kinematic_body;
      marks.triangles.push_back({corners, with_alpha(lit.value_or(own), solid ? 0.8F : 0.12F)});
    }
  }
}

void add_skeleton(const Character& character, const ViewOptions& options, Marks& marks) {
  const std::vector<Bone>& bones = character.blueprint().model().bones;
  const std::vector<glm::dvec3> places = bone_places(character);
  for (Index bone = 0; bone < bones.size(); ++bone) {
    // A bone is drawn from its origin to each of its children.
    if (const Index parent = bones[bone].parent; parent != no_index) {
      if (holds(options.selected_bones, parent)) {
        marks.lines.push_back({places[parent], places[bone], palette::selected, 3.0F});
      } else if (options.skeleton) {
        marks.lines.push_back({places[parent], places[bone], palette::bone, 1.8F});
      }
    }
    if (options.skeleton) {
      marks.dots.push_back({places[bone], palette::bone, 4.0F});
    }
  }
  for (const Index bone : options.selected_bones) {
    if (bone < places.size()) {
      marks.dots.push_back({places[bone], palette::selected, 9.0F});
    }
  }
}

/// In the order of JointColoring, after `none`.
constexpr std::array joint_quantities{&SoftJointState::depth,
                                      &SoftJointState::distortion,
                                      &SoftJointState::spring,
                                      &SoftJointState::damper,
                                      &SoftJointState::mass,
                                      &SoftJointState::distance_limit,
                                      &SoftJointState::pressure_multiplier,
                                      &SoftJointState::collider_radius,
                                      &SoftJointState::collider_depth,
                                      &SoftJointState::collider_friction};

/// Depth and distortion run from -1 to 1. A parameter is set against its tissue's mean, and its
/// colour is whole at half as much again, or at half.
std::vector<glm::vec4> joint_colors(std::span<const SoftJointState> joints,
                                    JointColoring coloring) {
  const auto quantity = joint_quantities[static_cast<std::size_t>(coloring) - 1];
  float middle = 0.0F;
  float range = 1.0F;
  if (coloring != JointColoring::depth && coloring != JointColoring::distortion) {
    for (const SoftJointState& joint : joints) {
      middle += joint.*quantity / static_cast<float>(joints.size());
    }
    range = std::max(std::abs(middle) / 2.0F, 1e-9F);
  }
  std::vector<glm::vec4> colors;
  colors.reserve(joints.size());
  for (const SoftJointState& joint : joints) {
    const float fraction = std::clamp((joint.*quantity - middle) / range, -1.0F, 1.0F);
    colors.push_back(palette::low_to_high(fraction));
  }
  return colors;
}

void add_soft_joints(const Character& character, const ViewOptions& options, Marks& marks) {
  const bool colored = options.joints != JointColoring::none;
  std::vector<SoftJointState> joints;
  for (Index tissue = 0; tissue < character.blueprint().tissues().size(); ++tissue) {
    const std::optional<glm::vec4> lit = highlight(options, {PartKind::tissue, tissue});
    if (!colored && !lit) {
      continue;
    }
    character.soft_joints(tissue, joints);
    const std::vector<glm::vec4> colors =
        colored ? joint_colors(joints, options.joints) : std::vector(joints.size(), *lit);
    for (std::size_t i = 0; i < joints.size(); ++i) {
      marks.lines.push_back({joints[i].target, joints[i].position, lit.value_or(colors[i]), 1.2F});
      marks.dots.push_back({joints[i].position, colors[i], lit ? 7.0F : 5.0F});
    }
  }
}

}  // namespace

std::vector<glm::dvec3> bone_places(const Character& character) {
  const glm::dmat4 to_world = to_matrix(character.root(), character.scale());
  std::vector<glm::mat4> matrices(character.pose().size());
  character.write_model_matrices(matrices);
  std::vector<glm::dvec3> places;
  places.reserve(matrices.size());
  for (const glm::mat4& matrix : matrices) {
    places.emplace_back(to_world * glm::dvec4(matrix[3]));
  }
  return places;
}

void add_rig_marks(const Character& character, const ViewOptions& options, Marks& marks) {
  const bool any_lit = !options.selected_parts.empty() || !options.hovered_parts.empty();
  if (options.skeleton || !options.selected_bones.empty()) {
    add_skeleton(character, options, marks);
  }
  if (any_lit || options.colliders == ColliderStyle::solid_on_top) {
    add_solids(character, options, marks);
  }
  add_soft_joints(character, options, marks);
  for (Index cloth = 0; cloth < character.blueprint().cloths().size(); ++cloth) {
    const std::optional<glm::vec4> lit = highlight(options, {PartKind::cloth, cloth});
    if (lit || options.cloth) {
      add_cloth_marks(character, cloth, options.cloth, lit, marks);
    }
  }
  if (any_lit || options.colliders == ColliderStyle::wireframe || options.constraints ||
      options.strands || options.contacts) {
    add_lines(character, options, marks);
  }
}

}  // namespace flounce::editor
