#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/math.hpp"
#include "flounce/trace.hpp"
#include "io/json.hpp"
#include "stage/moved_surfaces.hpp"

namespace flounce {
namespace {

/// Appends JSON to one line. A frame can hold a million numbers, so no tree is built.
class Line {
 public:
  Line& open(char bracket) {
    separate();
    text_ += bracket;
    return *this;
  }

  void close(char bracket) { text_ += bracket; }

  /// Takes a key that is already a JSON string.
  Line& quoted_key(std::string_view quoted) {
    separate();
    text_.append(quoted) += ':';
    return *this;
  }

  /// Takes a key that needs no escapes.
  Line& key(std::string_view plain) {
    open('"');
    text_.append(plain) += "\":";
    return *this;
  }

  /// In the fewest digits that give back the same value of that type.
  template <typename Number>
  void number(Number value) {
    separate();
    if (!std::isfinite(value)) {
      text_ += "null";
      return;
    }
    std::array<char, 32> digits{};
    text_.append(digits.data(),
                 std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  }

  template <glm::length_t Size, typename Number>
  void vector(const glm::vec<Size, Number>& value) {
    open('[');
    for (glm::length_t axis = 0; axis < Size; ++axis) {
      number(value[axis]);
    }
    close(']');
  }

  void transform(const WorldTransform& place) {
    const glm::quat& turn = place.rotation;
    key("position").vector(place.position);
    key("rotation").vector(glm::vec4(turn.x, turn.y, turn.z, turn.w));
  }

  [[nodiscard]] std::string finish() { return std::move(text_ += '\n'); }

 private:
  void separate() {
    if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') {
      text_ += ',';
    }
  }

  std::string text_;
};

/// A frame's rotation, and which of its axes a negative scale has flipped.
struct Facing {
  glm::dquat rotation;
  glm::dvec3 signs{1.0};

  /// Under a mirror M, a child's turn R shows as M·R·M.
  [[nodiscard]] Facing child(const glm::quat& turn, const glm::vec3& scale) const {
    return {rotation * mirrored(glm::dquat(turn), signs), signs * glm::dvec3(signs_of(scale))};
  }
};

/// Writes the sections of one character.
class CharacterWriter {
 public:
  CharacterWriter(const Character& character, const FrameInput& input, Line& line)
      : character_(character),
        input_(input),
        model_(character.blueprint().model()),
        line_(line),
        to_world_(to_matrix(input.root, character.scale())),
        matrices_(model_.bones.size()) {
    model_matrices(model_, character.pose(), matrices_);
  }

  void bones(const std::vector<std::string>& keys) {
    const Facing root = Facing{{1, 0, 0, 0}}.child(input_.root.rotation, character_.scale());
    std::vector<Facing> facings;
    line_.key("bones").open('{');
    for (Index bone = 0; bone < model_.bones.size(); ++bone) {
      const Index parent = model_.bones[bone].parent;
      const Transform& local = character_.pose()[bone];
      facings.push_back(
          (parent == no_index ? root : facings[parent]).child(local.rotation, local.scale));
      line_.quoted_key(keys[bone]).open('{');
      line_.transform(
          {in_world(matrices_[bone][3]), glm::quat(glm::normalize(facings.back().rotation))});
      line_.close('}');
    }
    line_.close('}');
  }

  void bodies() {
    const std::span<const Body> bodies = character_.blueprint().bodies();
    line_.key("bodies").open('{');
    for (Index body = 0; body < bodies.size(); ++body) {
      const BodyState state = character_.body_state(body);
      line_.quoted_key(quote_json(bodies[body].name)).open('{');
      line_.transform(state.transform);
      line_.key("linearVelocity").vector(state.linear_velocity);
      line_.key("angularVelocity").vector(state.angular_velocity);
      line_.close('}');
    }
    line_.close('}');
  }

  void joints() {
    const std::span<const Tissue> tissues = character_.blueprint().tissues();
    std::vector<SoftJointState> joints;
    line_.key("joints").open('{');
    for (Index tissue = 0; tissue < tissues.size(); ++tissue) {
      character_.soft_joints(tissue, joints);
      line_.quoted_key(quote_json(tissues[tissue].name)).open('[');
      for (const SoftJointState& state : joints) {
        joint(state);
      }
      line_.close(']');
    }
    line_.close('}');
  }

  void vertices(bool with_triangles) {
    line_.key("vertices").open('{');
    for (const MovedSurface& surface :
         moved_surfaces(character_, matrices_, input_.morph_weights)) {
      line_.quoted_key(quote_json(surface.name)).open('{');
      line_.key("positions").open('[');
      for (const glm::vec3& point : surface.positions) {
        line_.vector(in_world(point));
      }
      line_.close(']');
      if (with_triangles) {
        line_.key("triangles").open('[');
        for (const glm::uvec3& triangle : surface.triangles) {
          line_.vector(triangle);
        }
        line_.close(']');
      }
      line_.close('}');
    }
    line_.close('}');
  }

 private:
  [[nodiscard]] glm::dvec3 in_world(const glm::vec3& point) const {
    return to_world_ * glm::dvec4(point, 1.0);
  }

  void joint(const SoftJointState& state) {
    line_.open('{');
    line_.key("position").vector(state.position);
    line_.key("target").vector(state.target);
    line_.key("rim").number(state.rim);
    line_.key("depth").number(state.depth);
    line_.key("distortion").number(state.distortion);
    line_.key("spring").number(state.spring);
    line_.key("damper").number(state.damper);
    line_.key("mass").number(state.mass);
    line_.key("distanceLimit").number(state.distance_limit);
    line_.key("pressureMultiplier").number(state.pressure_multiplier);
    line_.key("colliderRadius").number(state.collider_radius);
    line_.key("colliderDepth").number(state.collider_depth);
    line_.key("colliderFriction").number(state.collider_friction);
    line_.close('}');
  }

  const Character& character_;
  const FrameInput& input_;
  const Model& model_;
  Line& line_;
  glm::dmat4 to_world_;
  std::vector<glm::mat4> matrices_;
};

void write_particles(const Stage& stage, Line& line) {
  std::vector<Particle> particles;
  line.key("particles").open('{');
  for (const ParticleSystem& system : stage.particles()) {
    system.read(particles);
    line.quoted_key(quote_json(system.settings().name)).open('[');
    for (const Particle& particle : particles) {
      line.vector(particle.position);
    }
    line.close(']');
  }
  line.close('}');
}

}  // namespace

TraceWriter::TraceWriter(const Stage& stage) : stage_(&stage) {
  for (const Role& role : stage.scene().roles) {
    bone_keys_.push_back(unique_bone_names(role.avatar->blueprint.model()));
    for (std::string& name : bone_keys_.back()) {
      name = quote_json(name);
    }
  }
}

std::string TraceWriter::line(const TraceContents& contents) const {
  Line line;
  line.open('{').key("frame").number(stage_->frame());
  line.key("time").number(stage_->time());
  line.key("characters").open('[');
  for (Index i = 0; i < stage_->characters().size(); ++i) {
    CharacterWriter writer(stage_->characters()[i], stage_->input(i), line.open('{'));
    if (contents.bones) {
      writer.bones(bone_keys_[stage_->role_of(i)]);
    }
    if (contents.bodies) {
      writer.bodies();
    }
    if (contents.joints) {
      writer.joints();
    }
    if (contents.vertices) {
      writer.vertices(stage_->frame() == 0);
    }
    line.close('}');
  }
  line.close(']');
  if (contents.particles) {
    write_particles(*stage_, line);
  }
  line.close('}');
  return line.finish();
}

}  // namespace flounce
