#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/archive.hpp"
#include "character/space.hpp"
#include "collision/collider.hpp"
#include "flounce/character.hpp"

namespace flounce {

struct PropShapes {
  std::vector<Prop> props;
  std::vector<std::shared_ptr<const Hull>> hulls;  ///< Null but for meshes.
};

/// The world's shapes, and then an accessory's wearer's, as colliders in one character's simulation
/// space.
class Props {
 public:
  void set_own(std::shared_ptr<const PropShapes> shapes);

  /// Takes the shaped bodies of a blueprint, or none. They have no size until set_worn_geometry.
  void set_wearer(const std::optional<Blueprint>& wearer);
  [[nodiscard]] bool is_worn_by(const BlueprintData& wearer) const {
    return wearer_ && &wearer_->data() == &wearer;
  }
  [[nodiscard]] std::span<const Index> worn_bodies() const { return worn_bodies_; }

  /// Takes one of those as it is in the world. If it has changed, which this says, call resize.
  bool set_worn_geometry(std::size_t worn, const Geometry& geometry);

  void resize(const Sizing& sizing);

  /// Their colliders follow so many bodies'. All are then near.
  void number_from(Index first);

  /// Chooses the near props, which alone are placed and met, by `is_near(prop, its geometry)`.
  /// Says whether any was not near before.
  template <typename IsNear>
  bool choose_near(const IsNear& is_near) {
    bool has_arrivals = false;
    near_colliders_.clear();
    for (Index prop = 0, before = 0; prop < colliders_.size(); ++prop) {
      const bool was_near = before < near_.size() && near_[before] == prop;
      before += was_near ? 1 : 0;
      if (is_near(prop, colliders_[prop].geometry)) {
        near_colliders_.push_back(first_ + prop);
        has_arrivals = has_arrivals || !was_near;
      }
    }
    number_near();
    return has_arrivals;
  }
  [[nodiscard]] std::span<const Index> near() const { return near_; }
  [[nodiscard]] std::span<const Index> near_colliders() const { return near_colliders_; }
  void transfer(Archive& archive);

  [[nodiscard]] Collider placed(Index prop, const Place& place, const Space& space) const;

  /// The colliders, with the near ones at these places in the world; valid until the next call.
  [[nodiscard]] std::span<const Collider> place(std::span<const Place> places, const Space& space);

  [[nodiscard]] std::span<const Prop> own() const {
    return own_ ? std::span(own_->props) : std::span<const Prop>();
  }
  [[nodiscard]] std::size_t own_count() const { return own().size(); }
  [[nodiscard]] std::size_t count() const { return colliders_.size(); }
  /// Empty for one that does not exist.
  [[nodiscard]] std::string_view name_of(Index prop) const;

 private:
  void number_near();

  std::shared_ptr<const PropShapes> own_;
  std::optional<Blueprint> wearer_;  ///< It owns their hulls and names.
  std::vector<Index> worn_bodies_;
  std::vector<Geometry> worn_geometry_;
  std::vector<Collider> colliders_;
  Index first_ = 0;
  std::vector<Index> near_;  ///< Rising.
  std::vector<Index> near_colliders_;
  glm::dvec3 mirror_{1.0};
};

/// A plane is the one shape that is not its own mirror image: this turns it over where it must be.
[[nodiscard]] inline glm::dquat upright(const Geometry& geometry, const glm::dquat& rotation,
                                        const glm::dvec3& mirror) {
  const bool flips = geometry.type == ShapeType::plane && mirror.y < 0.0;
  return flips ? rotation * glm::dquat(0.0, 1.0, 0.0, 0.0) : rotation;
}

}  // namespace flounce
