#pragma once

#include <glm/mat3x3.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flounce/blueprint.hpp"

namespace flounce::editor {

/// A place with unit axes, in the model's space. A bone's axes may be left-handed.
struct Frame {
  glm::vec3 position{0.0F};
  glm::mat3 axes{1.0F};

  [[nodiscard]] glm::vec3 to_model(const glm::vec3& point) const { return position + axes * point; }
  [[nodiscard]] glm::vec3 to_local(const glm::vec3& point) const;
  /// Another right-handed frame as a rig would write it in this one.
  [[nodiscard]] Placement placement_of(const Frame& inner) const;
};

/// A constraint's bodies and frames.
struct JointRest {
  Frame a;
  Frame b;
  Frame frame_a;
  Frame frame_b;
};

/// Where things lie at rest. It asks the runtime, by compiling just the parts in question, so it
/// answers while the rest of a rig is invalid.
class RestPose {
 public:
  explicit RestPose(const Model& model);

  [[nodiscard]] const Model& skeleton() const { return *skeleton_; }
  [[nodiscard]] const std::vector<std::string>& bone_names() const { return names_; }
  /// no_index for an empty or an unknown name.
  [[nodiscard]] Index find(const std::string& bone_name) const;

  /// no_index gives the model's own axes.
  [[nodiscard]] Frame bone(Index bone) const;
  /// -1 on each of a bone's axes that a negative scale has flipped.
  [[nodiscard]] glm::vec3 signs(Index bone) const;
  /// The distance to the nearest bone above or below that lies apart from it; m.
  [[nodiscard]] float spacing_at(Index bone) const;

  /// These give nothing for parts with errors.
  [[nodiscard]] std::optional<Frame> body(const Body& body) const;
  [[nodiscard]] std::optional<JointRest> joint(const Rig& rig, const Constraint& constraint) const;
  [[nodiscard]] std::optional<Blueprint> written_out(const BodyChain& chain) const;

 private:
  [[nodiscard]] std::optional<Body> body_named(const Rig& rig, const std::string& name) const;

  std::shared_ptr<const Model> skeleton_;
  std::vector<std::string> names_;
  std::vector<glm::mat4> matrices_;
};

}  // namespace flounce::editor
