#pragma once

#include <memory>
#include <span>
#include <string>

#include "flounce/diagnostics.hpp"
#include "flounce/shape.hpp"

namespace flounce {

/// A kinematic shape of the world, which every layer collides with. The ground is a plane.
struct Prop {
  std::string name;
  Shape shape;  ///< In world metres, whatever the character's scale.

  bool operator==(const Prop&) const = default;
};

struct PropShapes;

/// The host's colliders, checked and with their hulls built once. It never changes, and copies
/// share their data, so any number of characters and threads may use it.
class SharedProps {
 public:
  /// Copies the props. There is a value only if none has an error.
  [[nodiscard]] static Result<SharedProps> make(std::span<const Prop> props);

  /// Valid as long as any copy lives.
  [[nodiscard]] std::span<const Prop> list() const;

  /// For the library's own use.
  [[nodiscard]] const std::shared_ptr<const PropShapes>& shapes() const { return shapes_; }

 private:
  explicit SharedProps(std::shared_ptr<const PropShapes> shapes) : shapes_(std::move(shapes)) {}

  std::shared_ptr<const PropShapes> shapes_;
};

}  // namespace flounce
