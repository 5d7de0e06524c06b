#pragma once

#include <functional>
#include <stdexcept>

#include "flounce/input.hpp"
#include "support/files.hpp"
#include "support/rigs.hpp"

// Outfits that are cut out of whole avatars, which are then the peers of the dressed ones.
namespace flounce::testing {

/// Throws its diagnostics if there is no value.
template <typename Value>
Value must(Result<Value> result) {
  if (!result) {
    throw std::runtime_error(to_string(result.diagnostics));
  }
  return std::move(*result);
}

/// With `strands.rig.json` or `cloth.rig.json`.
Avatar belle(const std::string& rig = "strands");

struct Cut {
  Blueprint wearer;  ///< It still has the outfit's bones, which nothing moves.
  Outfit outfit;
};

/// Cuts off the parts that swing the chosen bones, with the triangles on those bones, a copy of
/// every kinematic body, and one of the skeleton.
Cut cut_out(const Avatar& whole, const std::function<bool(const std::string& bone)>& is_chosen);

/// The same model at rest, with the axes of each bone turned at random.
struct Reaxed {
  std::shared_ptr<const Model> model;
  std::vector<glm::quat> turns;  ///< Each bone's new axes, in its old.

  explicit Reaxed(const Model& of);
  [[nodiscard]] std::vector<Transform> pose_like(std::span<const Transform> pose) const;
};

/// With its roots moved, turned and scaled.
Model placed(Model model, const Transform& place);

/// The model's skin at rest, mesh after mesh.
std::vector<glm::vec3> rest_vertices(const Model& model, Index first_mesh = 0);

double furthest_apart(std::span<const glm::vec3> first, std::span<const glm::vec3> second);

/// Plays a built-in motion of one avatar on any character that begins with its bones.
class Performance {
 public:
  Performance(const Avatar& avatar, const std::string& motion);

  [[nodiscard]] std::vector<Transform> pose_at(double time) const;

 private:
  Clip clip_;
  std::vector<Transform> rest_;
};

/// In model space.
std::vector<glm::vec3> bone_places(const Character& character);
std::vector<glm::vec3> cloth_places(const Character& character, const std::string& name);

}  // namespace flounce::testing
