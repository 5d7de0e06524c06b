#include "viewport/brush.hpp"

#include <QElapsedTimer>
#include <QScopedValueRollback>
#include <QTimer>
#include <algorithm>

#include "document/cloth_commands.hpp"
#include "document/lookup.hpp"
#include "document/rounding.hpp"
#include "session/session.hpp"
#include "workspace/workspace.hpp"

namespace flounce::editor {

/// The colours follow the pointer at once. The cloth must be compiled again to follow, so it does
/// that as often as leaves most of the time for drawing.
class Brush::Drag final : public Gesture {
 public:
  Drag(Brush& brush, const Camera& camera, const glm::dvec2& pixel, const ClothHit& hit)
      : brush_(brush),
        camera_(camera),
        cloth_(hit.cloth),
        spacing_(brush.settings_.radius / 2.0F),
        pixel_size_(camera.pixel_size(hit.position) /
                    std::abs(brush.workspace_.character().scale().y)),
        pixel_(pixel),
        paths_{{hit.rest_position}},
        first_rig_(brush.workspace_.rig()),
        first_maps_(brush.maps_) {
    brush.is_dragging_ = true;
    brush.workspace_.document().begin_gesture();
    timer_.setSingleShot(true);
    timer_.setInterval(least_wait);
    timer_.callOnTimeout([this] { apply(); });
    repaint();
  }

  Drag(const Drag&) = delete;
  Drag& operator=(const Drag&) = delete;

  ~Drag() override {
    apply();
    brush_.forget();
  }

  void move_to(const glm::dvec2& pixel) override {
    constexpr double most_steps = 32.0;
    if (!brush_.is_dragging_) {
      return;
    }
    // The way is sampled twice to a spacing. A hit far from the last is on another fold.
    const double length = glm::distance(pixel, pixel_) * pixel_size_;
    const auto steps = static_cast<int>(std::clamp(2.0 * length / spacing_, 1.0, most_steps));
    for (int step = 1; step <= steps; ++step) {
      extend(brush_.hit(camera_.ray(glm::mix(pixel_, pixel, static_cast<double>(step) / steps))),
             std::max(4.0 * spacing_, 3.0 * length / steps));
    }
    pixel_ = pixel;
    repaint();
  }

 private:
  static constexpr int least_wait = 80;  // ms.

  void extend(const std::optional<ClothHit>& hit, double longest_step) {
    const bool was_on = std::exchange(is_on_, hit && hit->cloth == cloth_);
    if (!hit || !is_on_) {
      return;
    }
    const float step = glm::distance(hit->rest_position, paths_.back().back());
    if (!was_on || step > longest_step) {
      paths_.push_back({hit->rest_position});
    } else if (step >= spacing_) {
      paths_.back().push_back(hit->rest_position);
    }
  }

  void repaint() {
    brush_.maps_ = first_maps_;
    rig_ = first_rig_;
    brush_.paint(cloth_, paths_, rig_);
    if (!timer_.isActive()) {
      timer_.start();
    }
  }

  void apply() {
    if (!brush_.is_dragging_) {
      return;
    }
    const QScopedValueRollback own_edit(brush_.is_applying_, true);
    QElapsedTimer cost;
    cost.start();
    brush_.workspace_.edit("Paint", [this](Rig& rig) { rig = rig_; });
    timer_.setInterval(std::max(least_wait, 3 * static_cast<int>(cost.elapsed())));
  }

  Brush& brush_;
  const Camera& camera_;
  Index cloth_;
  float spacing_;      ///< Between the points of a path; m.
  double pixel_size_;  ///< On the model; m.
  glm::dvec2 pixel_;
  bool is_on_ = true;
  Paths paths_;
  Rig first_rig_;
  std::vector<PaintMap> first_maps_;
  Rig rig_;
  QTimer timer_;
};

PaintScale Brush::scale() const {
  return {settings_.paints,
          settings_.paints == Painted::max_distance ? rounded(0.25F * model_size_) : 1.0F};
}

void Brush::fit_to_model() {
  model_size_ = model_extent(workspace_.model());
  // On a figure of 1.6 m, about 6 cm and 2 cm.
  settings_.radius = rounded(0.04F * model_size_);
  settings_.max_distance = rounded(0.0125F * model_size_);
  symmetry_.reset();
}

void Brush::forget() {
  if (is_applying_) {
    return;
  }
  mapped_.reset();
  if (std::exchange(is_dragging_, false)) {
    workspace_.document().end_gesture();
  }
}

void Brush::make_maps() {
  if (!symmetry_) {
    rest_ = std::make_unique<RestPose>(workspace_.model());
    symmetry_ = std::make_unique<Symmetry>(*rest_);
  }
  const Blueprint& blueprint = workspace_.character().blueprint();
  if (std::exchange(mapped_, settings_.paints) != settings_.paints) {
    maps_.clear();
    for (Index cloth = 0; cloth < blueprint.cloths().size(); ++cloth) {
      maps_.emplace_back(blueprint, cloth, settings_.paints);
    }
  }
}

std::optional<Item> Brush::item_of_cloth(Index cloth) const {
  return item_of(workspace_.rig(), workspace_.character().blueprint(), {PartKind::cloth, cloth});
}

std::optional<ClothHit> Brush::hit(const Ray& ray) const {
  const Stage& stage = workspace_.session().stage();
  const std::optional<ClothHit> found = hit_cloth(stage, ray, hit_skin(stage, ray));
  return found && item_of_cloth(found->cloth) ? found : std::nullopt;  // Not an outfit's.
}

Index Brush::cloth_across(Index cloth, const glm::vec3& point) const {
  const auto has_it = [&](const PaintMap& map) {
    return map.vertex_near(symmetry_->across(point), settings_.radius) != no_index;
  };
  if (has_it(maps_[cloth])) {
    return cloth;
  }
  const auto other = std::ranges::find_if(maps_, has_it);
  return other != maps_.end() ? static_cast<Index>(other - maps_.begin()) : cloth;
}

void Brush::paint(Index cloth, const Paths& paths, Rig& rig) {
  const auto add = [&](Index target, std::span<const glm::vec3> path) {
    const std::optional<Item> item = item_of_cloth(target);
    if (const std::optional<BrushStroke> stroke = maps_[target].paint(path, settings_);
        stroke && item) {
      rig.cloths[item->index].strokes.push_back(*stroke);
    }
  };
  for (std::vector<glm::vec3> path : paths) {
    add(cloth, path);
    if (settings_.mirror) {
      const Index twin = cloth_across(cloth, path.front());
      for (glm::vec3& point : path) {
        point = symmetry_->across(point);
      }
      add(twin, path);
    }
  }
}

std::unique_ptr<Gesture> Brush::press(const Camera& camera, const glm::dvec2& pixel) {
  const std::optional<ClothHit> found = hit(camera.ray(pixel));
  if (!found) {
    return nullptr;
  }
  workspace_.select({item_of_cloth(found->cloth).value_or(Item{})});
  make_maps();
  return std::make_unique<Drag>(*this, camera, pixel, *found);
}

void Brush::clear() {
  const std::vector<Item>& selection = workspace_.selection();
  const bool is_for_all = std::ranges::count(selection, ItemKind::cloth, &Item::kind) == 0;
  workspace_.edit("Clear paint", [&](Rig& rig) {
    for (Index cloth = 0; cloth < rig.cloths.size(); ++cloth) {
      if (is_for_all || std::ranges::count(selection, Item{ItemKind::cloth, cloth}) > 0) {
        std::erase_if(rig.cloths[cloth].strokes,
                      [&](const BrushStroke& stroke) { return stroke.paints == settings_.paints; });
      }
    }
  });
}

void Brush::draw(const Camera& camera, const std::optional<Ray>& ray, Marks& marks) {
  make_maps();
  const Character& character = workspace_.character();
  for (Index cloth = 0; cloth < maps_.size(); ++cloth) {
    add_paint(character, cloth, maps_[cloth], scale(), camera.eye(), marks);
  }
  const std::optional<ClothHit> found = ray ? hit(*ray) : std::nullopt;
  if (!found) {
    return;
  }
  add_ring(character, found->position, found->normal, settings_.radius, 1.0F, marks);
  const Index twin = cloth_across(found->cloth, found->rest_position);
  if (const Index vertex =
          maps_[twin].vertex_near(symmetry_->across(found->rest_position), settings_.radius);
      settings_.mirror && vertex != no_index) {
    add_ring(character, cloth_points(character, twin)[vertex],
             character.cloth_vertices(twin).normals[vertex], settings_.radius, 0.3F, marks);
  }
}

}  // namespace flounce::editor
