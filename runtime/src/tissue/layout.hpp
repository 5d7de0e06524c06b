#pragma once

#include <optional>

#include "model/point_search.hpp"
#include "model/skin_binder.hpp"
#include "tissue/spread.hpp"
#include "tissue/tissue_blueprint.hpp"

// Lays a region and its joints out by lane.
namespace flounce {

struct JointWeight {
  Index joint = 0;
  float weight = 0.0F;
};

/// How skin follows the joints near it.
class JointBlend {
 public:
  explicit JointBlend(const Spread& spread) : spread_(spread), search_(spread.positions) {}

  /// Weights that add up to 1 and change smoothly from place to place. Valid until the next call.
  [[nodiscard]] std::span<const JointWeight> at(const glm::vec3& place);

  [[nodiscard]] const PointSearch& search() const { return search_; }

 private:
  const Spread& spread_;
  PointSearch search_;
  std::vector<Index> found_;
  std::vector<JointWeight> weights_;
};

/// The point that depth is measured from, in rest space.
struct CenterPlace {
  std::optional<glm::vec3> position;  ///< Nothing to find it from the skin's curvature.
  Index bone = no_index;              ///< With none, it rides the bones that move the joints.
};

void lay_out_joints(const Region& region, const Spread& spread, const CenterPlace& center,
                    SkinBinder& binder, TissueLayout& layout);

/// A lane of TissueLayout::vertices.
struct SoftVertex {
  Index mesh = 0;
  Index index = 0;
  float fade = 0.0F;  ///< How much it follows the joints.
};

/// Fills all but VertexBlock::output and weight, which depend on the other tissues.
[[nodiscard]] std::vector<SoftVertex> lay_out_vertices(const Model& model, const Region& region,
                                                       const Spread& spread, SkinBinder& binder,
                                                       TissueLayout& layout);

}  // namespace flounce
