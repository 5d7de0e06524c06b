#pragma once

#include "cloth/cloth_layout.hpp"
#include "collision/posed_shape.hpp"

// A rig's cloth as one character's kernels use it: at its bone scales, and for one substep. A
// particle's inverse mass is one over its area, or 0 for a pin. A *gain* is the fraction of an
// error that a substep removes, times the constraint's effective mass.
namespace flounce {

/// A bone that is scaled below this hides its cloth, which starts afresh when it is shown again.
inline constexpr float hidden_size = 0.005F;

/// An old overlap opens no faster, so that it throws nothing; m/s.
inline constexpr float cloth_opening_speed = 0.5F;

/// Stands for a length, or a stiffness, that has no limit. Its square is still finite.
inline constexpr float no_cloth_limit = 1e18F;

struct HingeParameters {
  simd::Floats rest_squared{};     ///< m².
  simd::Floats longest_squared{};  ///< m².
  simd::Floats spring_gain{};
  simd::Floats squash_gain{};  ///< In place of that, where it is shorter than at rest.
  simd::Floats limit_gain{};
  simd::Floats bend_gain{};
  simd::Floats c_weight{};  ///< With d's, finds the point between them that lies over the edge.
  simd::Floats b_weight{};  ///< With a's, finds the point of the edge below that.
  simd::Floats curl{};      ///< The tangent of half its bend at rest, over its length; 1/m.
};

struct TetherParameters {
  simd::Floats length{};    ///< m.
  simd::Floats fraction{};  ///< Of its extension that a substep removes.
};

/// The times that a cloth's moves are measured over; s.
struct Stride {
  float substep = 0.0F;
  float step = 0.0F;
};

/// A block of drawn vertices at rest, in the frames of the points that they ride.
struct AttachmentParameters {
  simd::Vectors offset;  ///< m.
  simd::Vectors normal;
};

struct ClothParameters {
  std::vector<simd::Vectors> rest;  ///< Under the bone scales and morphs.
  simd::PointTable rest_table;      ///< The same, to be picked by index.
  std::vector<HingeParameters> hinges;
  std::vector<TetherParameters> tethers;     ///< In the order of the layout's.
  std::vector<simd::Floats> max_distances;   ///< m.
  std::vector<simd::Floats> pose_gains;      ///< Toward its animated place, in a substep.
  std::vector<simd::Floats> thicknesses;     ///< With the shell of each particle; m.
  std::vector<simd::Floats> backstop_radii;  ///< With those, but no more than there is room for; m.
  std::vector<AttachmentParameters> attachments;
  std::vector<PosedShape> rest_bodies;  ///< Every body.
  /// For each, whether it is round, and not within the cloth at rest: an arm, to a skirt.
  std::vector<bool> outer_limbs;
  bool is_curled = false;
  bool has_max_distance = false;
  bool has_pose_gain = false;
  bool self_collision = false;
  int substeps = 1;
  float substep = 0.0F;  ///< s.
  float size = 1.0F;     ///< What the bone scales multiply its lengths by.
  float keep = 1.0F;     ///< Fraction of velocity that damping leaves after a substep.
  float longest = 1.0F;  ///< Of its rest length, that a tether may reach.
  float thickness = 0.0F;
  float thickest = 0.0F;
  float friction = 0.0F;
  float gravity_scale = 1.0F;
  float density = 1.0F;
  float air_drag = 0.0F;
  float air_lift = 0.0F;
  float breadth = 1.0F;       ///< The side of a square of its area, at size 1; m.
  float mean_edge = 0.0F;     ///< m.
  float longest_edge = 0.0F;  ///< m.

  ClothParameters(const ClothLayout& layout, std::size_t body_count);

  [[nodiscard]] glm::vec3 rest_of(Index particle) const { return rest_table[particle]; }

  [[nodiscard]] Stride stride() const { return {substep, substep * static_cast<float>(substeps)}; }

  [[nodiscard]] bool follows_pose() const { return has_max_distance || has_pose_gain; }

  /// Takes `size` and the thicknesses from `rest`, which no morph may have changed.
  void derive_size(const ClothLayout& layout, const Cloth& cloth);

  /// Takes the bodies on the rest pose that `rest` is of.
  void derive_bodies(const ClothLayout& layout, std::span<const Collider> bodies);

  /// Works the others out from `rest` and `size`, for steps of so many seconds.
  void derive(const ClothLayout& layout, const Cloth& cloth, float step);
};

}  // namespace flounce
