#include "assets/units.hpp"

#include "base/math.hpp"

namespace flounce {
namespace {

void scale_all(std::vector<glm::vec3>& vectors, float factor) {
  for (glm::vec3& vector : vectors) {
    vector *= factor;
  }
}

/// Tangents turn as values do, so this suits cubic keys too.
template <typename Value>
void turn_keys(Curve<Value>& curve, const glm::quat& turn) {
  for (Value& value : curve.values) {
    value = turn * value;
  }
}

}  // namespace

// Each matrix M becomes S M S⁻¹, which differs from M only in its translation.
void scale_lengths(SourceModel& source, float factor) {
  for (Bone& bone : source.model.bones) {
    bone.rest.position *= factor;
  }
  for (Mesh& mesh : source.model.meshes) {
    scale_all(mesh.positions, factor);
    for (MorphTarget& target : mesh.morph_targets) {
      target.positions *= factor;
    }
    for (SphericalVertex& vertex : mesh.spherical_vertices) {
      vertex.center *= factor;
      vertex.anchors = {vertex.anchors[0] * factor, vertex.anchors[1] * factor};
    }
    for (SkinBone& skin : mesh.skin) {
      skin.inverse_bind[3] *= glm::vec4(glm::vec3(factor), 1.0F);
    }
  }
  for (Clip& clip : source.clips) {
    for (BoneTrack& track : clip.bones) {
      scale_all(track.position.values, factor);
    }
  }
}

void set_fbx_units(SourceModel& source, double centimetres, double up_axis, double up_sign) {
  source.metres_per_unit = static_cast<float>(centimetres > 0.0 ? centimetres : 1.0) / 100.0F;
  const int axis = up_axis == 0.0 || up_axis == 2.0 ? static_cast<int>(up_axis) : 1;
  source.up = glm::mat3(up_sign < 0.0 ? -1.0F : 1.0F)[axis];
}

void turn_upright(SourceModel& source) {
  constexpr glm::vec3 up(0.0F, 1.0F, 0.0F);
  if (source.up == up) {
    return;
  }
  const glm::quat turn = shortest_turn(source.up, up);
  for (Bone& bone : source.model.bones) {
    if (bone.parent == no_index) {
      bone.rest.position = turn * bone.rest.position;
      bone.rest.rotation = turn * bone.rest.rotation;
    }
  }
  for (Clip& clip : source.clips) {
    for (BoneTrack& track : clip.bones) {
      if (source.model.bones[track.bone].parent == no_index) {
        turn_keys(track.position, turn);
        turn_keys(track.rotation, turn);
      }
    }
  }
}

std::string axis_name(const glm::vec3& axis) {
  const int index = axis.x != 0.0F ? 0 : (axis.z != 0.0F ? 2 : 1);
  return {axis[index] < 0.0F ? '-' : '+', "XYZ"[index]};
}

Transform to_transform(const glm::mat4& matrix) {
  glm::mat3 axes(matrix);
  glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0.0F) {
    scale.x = -scale.x;
  }
  // An axis of scale 0 has no direction, so the other two supply it.
  for (int axis = 0; axis < 3; ++axis) {
    axes[axis] = scale[axis] != 0.0F ? axes[axis] / scale[axis] : glm::vec3(0.0F);
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (scale[axis] == 0.0F) {
      axes[axis] = direction_or(glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]),
                                glm::mat3(1.0F)[axis]);
    }
  }
  return {glm::vec3(matrix[3]), glm::normalize(glm::quat_cast(axes)), scale};
}

}  // namespace flounce
