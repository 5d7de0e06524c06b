#pragma once

#include <memory>
#include <span>
#include <vector>

#include "character/space.hpp"
#include "collision/collider.hpp"
#include "flounce/character.hpp"

namespace flounce {

/// The world's shapes, as colliders in one character's simulation space.
class Props {
 public:
  [[nodiscard]] static Result<Props> make(std::span<const Prop> props);

  void resize(const Sizing& sizing);

  /// The colliders at these places in the world; valid until the next call.
  [[nodiscard]] std::span<const Collider> place(std::span<const Place> places, const Space& space);

  [[nodiscard]] std::span<const Prop> list() const { return props_; }

 private:
  std::vector<Prop> props_;
  std::vector<std::shared_ptr<const Hull>> hulls_;
  std::vector<Collider> colliders_;
  glm::dvec3 mirror_{1.0};
};

}  // namespace flounce
