#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/archive.hpp"
#include "character/prop_set.hpp"
#include "character/space.hpp"
#include "flounce/character.hpp"
#include "layer/prop_filter.hpp"

namespace flounce {

/// A collider of another character.
struct Guest {
  std::optional<Blueprint> owner;  ///< It keeps the hull and the name alive. None leaves a vacancy.
  Index character = no_index;      ///< In the host's list.
  Index body = no_index;
  PropGroups groups = 0;
  Geometry geometry;  ///< At its size in the world.
  Place place;
};

/// The world's shapes, then the guests, then an accessory's wearer's, as colliders in one
/// character's simulation space.
class Props {
 public:
  /// Takes the first `count`. They may be a PropSet's, which change: it sees a change only in
  /// derive_shapes, and more of them only here.
  void set_own(std::shared_ptr<const PropShapes> shapes, std::size_t count);

  /// \name Guests
  /// \{
  void set_guest_room(std::size_t count);
  [[nodiscard]] std::size_t guest_room() const { return guests_.size(); }
  /// `root` is where this character stood meanwhile. If the shape or its groups have changed, which
  /// this says, call derive_shapes.
  bool set_guest(Index slot, const Guest& guest, const glm::dvec3& root);
  /// They are a frame old. They go along with the root, so that two who travel together at any
  /// speed do not feel each other trail.
  void place_guests(const glm::dvec3& root, std::span<Place> places) const;
  /// Null for a prop of another kind.
  [[nodiscard]] const Guest* guest_at(Index prop) const {
    return prop >= first_guest() && prop < first_worn() ? &guests_[prop - first_guest()] : nullptr;
  }
  /// \}

  /// Takes the shaped bodies of a blueprint, or none. They have no size until set_worn_geometry.
  void set_wearer(const std::optional<Blueprint>& wearer);
  [[nodiscard]] bool is_worn_by(const BlueprintData& wearer) const {
    return wearer_ && &wearer_->data() == &wearer;
  }
  [[nodiscard]] std::span<const Index> worn_bodies() const { return worn_bodies_; }

  /// Takes one of those as it is in the world. True if it has changed: then call derive_shapes.
  bool set_worn_geometry(std::size_t worn, const Geometry& geometry);

  /// Works out every prop's shape and groups, for a character of that scale.
  void derive_shapes(const Sizing& sizing);

  /// Their colliders follow so many bodies'. All that pass the filter are then near.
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

  [[nodiscard]] const Geometry& geometry_of(Index prop) const { return colliders_[prop].geometry; }
  [[nodiscard]] PropFilter& filter() { return filter_; }
  [[nodiscard]] const PropFilter& filter() const { return filter_; }

  [[nodiscard]] const PropShapes* own_shapes() const { return own_.get(); }
  [[nodiscard]] std::span<const Prop> own() const {
    return own_ ? std::span(own_->props).first(own_count()) : std::span<const Prop>();
  }
  [[nodiscard]] std::size_t own_count() const { return hulls_.size(); }
  [[nodiscard]] Index first_guest() const { return static_cast<Index>(own_count()); }
  [[nodiscard]] Index first_worn() const {
    return first_guest() + static_cast<Index>(guest_room());
  }
  [[nodiscard]] std::size_t count() const { return colliders_.size(); }
  /// Empty for one that does not exist.
  [[nodiscard]] std::string_view name_of(Index prop) const;

 private:
  void make_room();
  void number_near();

  std::shared_ptr<const PropShapes> own_;
  std::vector<std::shared_ptr<const Hull>> hulls_;  ///< Theirs, which a PropSet may let go of.
  std::vector<Guest> guests_;                       ///< Their positions are from the root.
  std::optional<Blueprint> wearer_;                 ///< It owns their hulls and names.
  std::vector<Index> worn_bodies_;
  std::vector<Geometry> worn_geometry_;
  std::vector<Collider> colliders_;
  PropFilter filter_;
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
