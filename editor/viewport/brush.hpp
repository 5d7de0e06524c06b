#pragma once

#include "document/symmetry.hpp"
#include "viewport/brush_marks.hpp"
#include "viewport/gestures.hpp"

namespace flounce::editor {

/// Paints the cloths of the workspace's character, and shows their paint.
class Brush {
 public:
  explicit Brush(Workspace& workspace) : workspace_(workspace) {}

  [[nodiscard]] BrushSettings& settings() { return settings_; }
  [[nodiscard]] PaintScale scale() const;

  /// Call when a model has been opened. It sizes the brush to that.
  void fit_to_model();
  /// Call when the rig has changed. Any change but its own, such as an undo, ends a drag.
  void forget();

  /// Colours the cloths, and shows the brush where the ray meets one.
  void draw(const Camera& camera, const std::optional<Ray>& ray, Marks& marks);

  /// A stroke, as one step that can be undone. Null if there is no cloth at the pixel.
  [[nodiscard]] std::unique_ptr<Gesture> press(const Camera& camera, const glm::dvec2& pixel);

  /// Takes what the brush is set to paint off the selected cloths, or with none off all.
  void clear();

 private:
  class Drag;

  /// Stretches of a drag, at rest. It breaks where it leaves the cloth, or crosses to another fold.
  using Paths = std::vector<std::vector<glm::vec3>>;

  [[nodiscard]] std::optional<ClothHit> hit(const Ray& ray) const;
  [[nodiscard]] std::optional<Item> item_of_cloth(Index cloth) const;
  void make_maps();
  /// The cloth that has the mirror image of a point: its own, unless only another does.
  [[nodiscard]] Index cloth_across(Index cloth, const glm::vec3& point) const;
  /// Paints on the maps, and adds the strokes to the rig.
  void paint(Index cloth, const Paths& paths, Rig& rig);

  Workspace& workspace_;
  BrushSettings settings_;
  float model_size_ = 1.0F;  ///< m.
  std::unique_ptr<RestPose> rest_;
  std::unique_ptr<Symmetry> symmetry_;
  std::vector<PaintMap> maps_;  ///< For each of the blueprint's cloths.
  std::optional<Painted> mapped_;
  bool is_dragging_ = false;
  bool is_applying_ = false;  ///< The rig is changing by the drag itself.
};

}  // namespace flounce::editor
