#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assets/byte_reader.hpp"
#include "flounce/bone_rules.hpp"
#include "flounce/model.hpp"

// A PMX file as it is written, or a PMD in its terms: left-handed, in its own units and radians.
// Names are UTF-8. Indices are not yet checked; a negative one is no_index.
namespace flounce::pmx {

inline constexpr std::size_t pmd_name_size = 20;  ///< Bytes of Shift-JIS.

enum class Skinning : std::uint8_t { one_bone, two_bones, four_bones, spherical, dual_quaternion };

struct Vertex {
  glm::vec3 position{0.0F};
  glm::vec3 normal{0.0F};
  glm::vec2 uv{0.0F};
  std::array<Index, 4> bones{no_index, no_index, no_index, no_index};
  glm::vec4 weights{0.0F};
  Skinning skinning = Skinning::four_bones;
  std::array<glm::vec3, 3> spherical{};  ///< SDEF's C, R0 and R1.
  float outline_width = 1.0F;
};

struct Material {
  std::string name;
  MmdShading shading;  ///< Its textures count into the file's.
  bool double_sided = false;
  bool has_faces = true;  ///< Else it draws points or lines.
  Index texture = no_index;
  std::size_t corner_count = 0;  ///< Materials take the corners in turn.
};

namespace bone_flag {
inline constexpr unsigned tip_is_bone = 0x1;
inline constexpr unsigned turned_by_user =
    0x1A;  ///< It can be turned, is shown, and can be picked.
inline constexpr unsigned ik = 0x20;
inline constexpr unsigned inherits_in_model = 0x80;
inline constexpr unsigned inherits_rotation = 0x100;
inline constexpr unsigned inherits_translation = 0x200;
inline constexpr unsigned fixed_axis = 0x400;
inline constexpr unsigned local_axes = 0x800;
inline constexpr unsigned after_physics = 0x1000;
inline constexpr unsigned outside_parent = 0x2000;
}  // namespace bone_flag

struct Bone {
  std::string name;
  glm::vec3 position{0.0F};  ///< In the model.
  Index parent = no_index;
  std::int32_t layer = 0;  ///< Lower layers deform first.
  bool after_physics = false;
  std::optional<Inheritance> inheritance;
  std::optional<IkChain> ik;
  std::optional<glm::vec3> fixed_axis;
};

struct MorphOffset {
  Index subject = no_index;  ///< A vertex or a bone.
  glm::vec3 translation{0.0F};
  glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

struct MorphMember {
  Index morph = no_index;
  float weight = 1.0F;
};

struct UvOffset {
  Index vertex = no_index;
  glm::vec2 offset{0.0F};
};

struct Morph {
  std::string name;
  std::vector<MorphOffset> vertices;
  std::vector<MorphOffset> bones;
  std::vector<MorphMember> members;  ///< Of a group.
  bool pushes_bodies = false;
  std::vector<UvOffset> uvs{};
  std::vector<MaterialMorph> materials{};  ///< Without their `morph`.
};

enum class BodyShape : std::uint8_t { sphere, box, capsule };
enum class BodyMode : std::uint8_t { follows_bone, drives_bone, turns_bone };

struct Body {
  std::string name;
  Index bone = no_index;
  std::uint8_t group = 0;
  std::uint16_t mask = 0;  ///< A set bit is a group that it hits.
  BodyShape shape = BodyShape::sphere;
  glm::vec3 size{0.0F};      ///< Radius; half-lengths; or radius and straight length.
  glm::vec3 position{0.0F};  ///< In the model.
  glm::vec3 angles{0.0F};    ///< Ry·Rx·Rz.
  float mass = 0.0F;
  float linear_damping = 0.0F;
  float angular_damping = 0.0F;
  float restitution = 0.0F;
  float friction = 0.0F;
  BodyMode mode = BodyMode::follows_bone;
};

enum class JointKind : std::uint8_t { sprung_six_dof, six_dof, ball, cone_twist, slider, hinge };

/// The numbers are named for the first kind; the others give some of them other meanings.
struct Joint {
  std::string name;
  JointKind kind = JointKind::sprung_six_dof;
  Index a = no_index;
  Index b = no_index;
  glm::vec3 position{0.0F};
  glm::vec3 angles{0.0F};
  glm::vec3 linear_lower{0.0F};
  glm::vec3 linear_upper{0.0F};
  glm::vec3 angular_lower{0.0F};
  glm::vec3 angular_upper{0.0F};
  glm::vec3 linear_spring{0.0F};
  glm::vec3 angular_spring{0.0F};
};

/// Where a file has what an added bone changes, in bytes from its start.
struct BoneOffsets {
  std::vector<std::pair<std::size_t, std::size_t>> weights;  ///< Each vertex's start and length.
  std::size_t count = 0;                                     ///< Of the list of bones.
  std::size_t end = 0;
  std::size_t english_end = 0;       ///< Of a PMD's list of their English names, if it has one.
  std::vector<std::size_t> indices;  ///< Each index of a bone, in a PMX.
};

struct Document {
  std::string format;  ///< "PMX 2.0", "PMX 2.1" or "PMD".
  std::string name;
  std::string comment;
  std::vector<Vertex> vertices;
  std::vector<Index> corners;
  std::vector<std::string> textures;
  std::vector<Material> materials;
  std::vector<Bone> bones;
  std::vector<Morph> morphs;
  std::vector<Body> bodies;
  std::vector<Joint> joints;
  std::vector<std::string> soft_bodies;  ///< Their names.
  BoneOffsets offsets;
};

/// These throw BadFile.
[[nodiscard]] Document parse(std::string_view bytes);
[[nodiscard]] Document parse_pmd(std::string_view bytes);

/// How many of the corners that are left a material takes.
[[nodiscard]] std::size_t read_corner_count(ByteReader& reader, std::size_t& corners_left);

}  // namespace flounce::pmx
