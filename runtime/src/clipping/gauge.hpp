#pragma once

#include <optional>

#include "clipping/drawn_surface.hpp"
#include "collision/triangle_tree.hpp"
#include "flounce/clipping.hpp"
#include "model/point_search.hpp"

namespace flounce::clipping {

/// One part in one frame.
struct Reading {
  float cut = 0.0F;      ///< m.
  float swing = 0.0F;    ///< m.
  float stretch = 0.0F;  ///< A fraction.
};

/// The loose triangles that one part moves.
struct LoosePart {
  Part part;
  std::string name;
  TriangleTree tree;
  std::vector<Index> vertices;
};

/// A model's triangles, sorted into loose parts and body, and ready to be measured in any pose of
/// any of its rigs. It never changes, so threads may share it.
class Gauge {
 public:
  /// What the animation alone gives in one frame, and room to work in. Each thread has its own.
  struct Frame {
    std::vector<glm::mat4> matrices;
    std::vector<glm::vec3> animated;
    std::vector<glm::vec3> shown;
    std::vector<glm::vec3> body_points;
    TriangleTree::Pose body;
    TriangleTree::Pose loose;
  };

  enum class Rigs : std::uint8_t {
    this_one,
    same_body,  ///< Also others that leave the body triangles to the animation.
    any,
  };

  /// The blueprint decides what is loose. Where more than `most_triangles` are, an even
  /// sample stands for them all.
  Gauge(const Blueprint& blueprint, Rigs rigs, std::size_t most_triangles = no_index);
  Gauge(const Gauge&) = delete;
  Gauge& operator=(const Gauge&) = delete;

  [[nodiscard]] std::span<const LoosePart> parts() const { return parts_; }

  /// Comes first in each frame. The character has been updated with this pose.
  void animate(const Character& character, std::span<const Transform> pose, Frame& frame) const;

  /// Gives one reading for each part.
  void measure(const Character& character, Frame& frame, std::span<Reading> readings) const;

  /// In place of both, adds each line that counts. It needs Rigs::any.
  void find_cuts(const Character& character, Frame& frame, std::vector<Cut>& cuts) const;

 private:
  void sort_triangles(const Blueprint& blueprint, std::size_t most_triangles, Frame& rest);
  void find_modelled_cuts(Frame& rest);
  /// Calls `visit(triangle, cut)` wherever the body cuts the part.
  template <typename Visit>
  void for_each_cut(const LoosePart& part, Frame& frame, const Visit& visit) const;
  /// Likewise `visit(corners, cut)`, but not where the model itself is cut.
  template <typename Visit>
  void for_each_new_cut(const LoosePart& part, Frame& frame, const Visit& visit) const;
  void place_shown(const Character& character, Frame& frame) const;
  [[nodiscard]] float cut_of(const LoosePart& part, Frame& frame) const;

  Rigs rigs_;
  DrawnSurface loose_;
  DrawnSurface body_;
  std::vector<LoosePart> parts_;
  TriangleTree body_tree_;
  float sampling_ = 1.0F;  ///< How many triangles each loose one stands for.
  std::vector<glm::vec3> loose_at_rest_;
  std::vector<glm::vec3> modelled_cuts_;
  std::optional<PointSearch> cut_search_;
  float allowance_ = 0.0F;  ///< Cuts this near to a modelled one do not count; m.
};

}  // namespace flounce::clipping
