#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "flounce/glm.hpp"

// Plain values that own what they hold: any threads may read one while none writes it.
namespace flounce {

/// How a parameter answers depth or distortion.
struct Response {
  float effect = 0.0F;       ///< Fraction added to the parameter when the cause is whole.
  float sensitivity = 1.0F;  ///< 1 answers in a straight line, 0 late and then sharply.

  bool operator==(const Response&) const = default;
};

/// One of a soft joint's eight parameters, worked out anew for each joint in each step.
struct TissueParameter {
  std::optional<float> value;         ///< Nothing leaves it to the default.
  std::vector<float> gradient{1.0F};  ///< Multipliers from the region's middle to its rim.
  Response depth_in;
  Response depth_out;
  Response compression;
  Response stretching;

  bool operator==(const TissueParameter&) const = default;
};

/// The skin that is soft: a ball, or with `bones` whatever those bones move.
struct TissueRegion {
  std::string bone;          ///< Empty for the model's axes.
  glm::vec3 position{0.0F};  ///< In the bone's axes; m.
  float radius = 0.1F;       ///< m.
  std::vector<std::string> bones;

  bool operator==(const TissueRegion&) const = default;
};

/// The point inside the flesh that depth is measured from.
struct TissueCenter {
  std::string bone;          ///< Empty for the model's axes.
  glm::vec3 position{0.0F};  ///< In the bone's axes; m.

  bool operator==(const TissueCenter&) const = default;
};

/// Soft joints spread over a region of skin: a belly, cheeks, a plush toy.
struct Tissue {
  std::string name;
  std::string mesh;      ///< A node or a mesh; empty for every mesh that the region touches.
  std::string material;  ///< Only the primitives of this material; empty for all.
  TissueRegion region;
  std::optional<TissueCenter> center;  ///< By default, found from the skin's curvature.
  /// How many joints to spread, or their positions in the model's axes.
  std::variant<int, std::vector<glm::vec3>> joints = 64;
  float link_stiffness = 20.0F;  ///< Pull between neighbours; N/m.
  /// Body or group names. By default all shaped bodies, less any overlap at rest.
  std::optional<std::vector<std::string>> colliders;
  float depth_range = 0.05F;      ///< The depth at which an effect is whole; m.
  float distortion_range = 0.1F;  ///< The strain at which an effect is whole.
  bool mesh_pressure = true;
  bool depth_physics = true;
  bool local_distortion = true;

  // Responses, in order: depth in, depth out, compression, stretching.
  TissueParameter spring{20.0F, {1.0F}, {1.0F}, {-0.2F}, {0.5F}, {0.5F}};     ///< N/m.
  TissueParameter damper{0.25F, {1.0F}, {-0.2F}, {-0.2F}, {-0.2F}, {-0.2F}};  ///< N·s/m.
  TissueParameter mass{0.02F, {1.0F}, {0.2F}, {-0.2F}, {0.2F}, {-0.2F}};      ///< kg.
  TissueParameter distance_limit{0.05F, {1.0F}, {}, {}, {}, {}};              ///< m.
  TissueParameter pressure_multiplier{1.0F, {1.0F, 0.1F}, {}, {}, {}, {}};
  /// m; by default 0.7 of the spacing between joints.
  TissueParameter collider_radius{std::nullopt, {1.0F}, {0.2F}, {0.2F}, {0.2F}, {0.2F}};
  /// m under the skin; its effects add, in units of the radius.
  TissueParameter collider_depth{0.0F, {1.0F}, {}, {}, {}, {0.05F}};
  TissueParameter collider_friction{0.5F, {1.0F}, {0.5F}, {}, {}, {0.1F}};

  bool operator==(const Tissue&) const = default;
};

}  // namespace flounce
