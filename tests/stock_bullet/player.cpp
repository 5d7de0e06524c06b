#include "stock_bullet/player.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "stock_bullet/conversions.hpp"
#include "stock_bullet/joint.hpp"
#include "stock_bullet/shapes.hpp"
#include "stock_bullet/world.hpp"

namespace flounce::stock {
namespace {

constexpr double step_rounding = 1e-6;  // A step that ends this near a frame's end is taken; steps.

btTransform interpolate(const btTransform& from, const btTransform& to, float t) {
  const WorldTransform first = as_glm(from);
  const WorldTransform last = as_glm(to);
  return as_bullet({glm::mix(first.position, last.position, static_cast<double>(t)),
                    glm::normalize(glm::slerp(first.rotation, last.rotation, t))});
}

void place(btRigidBody& body, const btTransform& pose) {
  body.setWorldTransform(pose);
  body.setInterpolationWorldTransform(pose);
  body.updateInertiaTensor();
}

/// Gives the body the velocity that takes it to `end` in a step. Bullet's own helper finds the
/// angle by an arc cosine, which in floats loses the turn of a short step.
void aim(btRigidBody& body, const btTransform& end, float step) {
  const btTransform& start = body.getWorldTransform();
  const btQuaternion turn = end.getRotation() * start.getRotation().inverse();
  const btVector3 axis = btVector3(turn.x(), turn.y(), turn.z()) * std::copysign(1.0F, turn.w());
  const float sine = axis.length();
  const float angle_per_sine =
      sine > 0.0F ? 2.0F * std::atan2(sine, std::abs(turn.w())) / sine : 0.0F;
  body.setLinearVelocity((end.getOrigin() - start.getOrigin()) / step);
  body.setAngularVelocity(axis * (angle_per_sine / step));
}

}  // namespace

class Player::Impl {
 public:
  Impl(const Rig& rig, const Blueprint& blueprint, const Options& options)
      : blueprint_(blueprint),
        rig_(rig, blueprint),
        step_rate_(options.step_rate),
        rest_pose_(rest_pose(blueprint.model())),
        bones_(rest_pose_.size()),
        world_(options.iterations, as_bullet(blueprint.settings().gravity),
               [this](Index a, Index b) { return rig_.may_collide(a, b); }) {
    model_matrices(blueprint.model(), rest_pose_, bones_);
    for (const glm::mat4& bone : bones_) {
      inverse_rest_bones_.push_back(glm::inverse(bone));
    }
    for (const ResolvedBody& body : rig_.bodies) {
      add_body(body);
    }
    for (const ResolvedJoint& joint : rig_.joints) {
      joints_.emplace_back(joint, *bodies_[joint.a], *bodies_[joint.b], options)
          .add_to(world_.bullet());
    }
    next_.resize(bodies_.size());
    ends_.resize(bodies_.size());
  }

  void update(const FrameInput& input, double seconds) {
    animate(input);
    if (last_.empty()) {
      for (Index body = 0; body < bodies_.size(); ++body) {
        place(*bodies_[body], next_[body]);
      }
    } else {
      const double steps = seconds * step_rate_;
      for (; until_step_ <= steps + step_rounding; until_step_ += 1.0) {
        step(static_cast<float>(until_step_ / steps));
      }
      until_step_ -= steps;
    }
    last_ = next_;
  }

  [[nodiscard]] const btRigidBody& body(Index index) const { return *bodies_.at(index); }
  [[nodiscard]] const Joint& joint(Index index) const { return joints_.at(index); }

 private:
  void add_body(const ResolvedBody& resolved) {
    const Body& value = resolved.value;
    const BulletShape& shape = shapes_.emplace_back(make_shape(value.shape));
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(
        value.mass, nullptr, shape.collision.get(), shape.unit_inertia * value.mass));
    place(body, resolved.rest);
    body.setUserIndex(static_cast<int>(bodies_.size() - 1));
    body.setCollisionFlags(resolved.is_dynamic() ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
    body.setActivationState(DISABLE_DEACTIVATION);
    body.setDamping(value.linear_damping, value.angular_damping);
    body.setFriction(value.friction);
    body.setRestitution(value.restitution);
    if (value.restitution > 0.0F) {
      // Bullet brakes a body at a contact that has not yet closed, and then little is left to
      // bounce.
      body.setContactProcessingThreshold(0.0F);
    }
    world_.bullet().addRigidBody(&body);
  }

  /// Finds where the animation alone puts each body.
  void animate(const FrameInput& input) {
    model_matrices(blueprint_.model(), input.pose.empty() ? rest_pose_ : input.pose, bones_);
    const btTransform root = as_bullet(input.root);
    for (Index index = 0; index < bodies_.size(); ++index) {
      const ResolvedBody& body = rig_.bodies[index];
      if (body.bone != no_index) {
        const glm::mat4 moved = bones_[body.bone] * inverse_rest_bones_[body.bone];
        next_[index] =
            root * as_bullet({moved[3], glm::normalize(glm::quat_cast(moved))}) * body.rest;
      } else if (last_.empty()) {  // It stays in the world, where the root first put it.
        next_[index] = root * body.rest;
      }
    }
  }

  /// Takes the step that ends at the fraction `t` of the way from the last input to the next.
  void step(float t) {
    const auto seconds = static_cast<float>(1.0 / step_rate_);
    const auto animated = [&](Index body) { return interpolate(last_[body], next_[body], t); };
    for (Index index = 0; index < bodies_.size(); ++index) {
      const ResolvedBody& body = rig_.bodies[index];
      if (body.is_dynamic()) {
        bodies_[index]->applyCentralForce(as_bullet(body.value.external_force));
        continue;
      }
      ends_[index] = animated(index);
      if (body.carrier != no_index) {
        ends_[index] = bodies_[body.carrier]->getWorldTransform() *
                       animated(body.carrier).inverseTimes(ends_[index]);
      }
      aim(*bodies_[index], ends_[index], seconds);
    }
    for (Index index = 0; index < joints_.size(); ++index) {
      if (const ResolvedJoint& joint = rig_.joints[index]; joint.follows_animation) {
        joints_[index].set_frame_a(
            animated(joint.a).inverseTimes(animated(joint.b) * joint.frame_b));
      }
      joints_[index].prepare();
    }
    world_.bullet().stepSimulation(seconds, 0);
    for (Index index = 0; index < bodies_.size(); ++index) {
      if (!rig_.bodies[index].is_dynamic()) {
        place(*bodies_[index], ends_[index]);
      }
    }
  }

  Blueprint blueprint_;
  ResolvedRig rig_;
  double step_rate_;
  double until_step_ = 1.0;  ///< From the last input to the end of the next step; steps.
  std::vector<Transform> rest_pose_;
  std::vector<glm::mat4> bones_;
  std::vector<glm::mat4> inverse_rest_bones_;
  std::vector<btTransform> last_;  ///< Each body as the last input posed it; empty before that.
  std::vector<btTransform> next_;
  std::vector<btTransform> ends_;  ///< Where this step takes each kinematic body.
  std::vector<BulletShape> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::vector<Joint> joints_;
  World world_;
};

Player::Player(const Rig& rig, const Blueprint& blueprint, const Options& options)
    : impl_(std::make_unique<Impl>(rig, blueprint, options)) {}

Player::~Player() = default;

void Player::update(const FrameInput& input, double seconds) { impl_->update(input, seconds); }

BodyState Player::body_state(Index body) const {
  const btRigidBody& state = impl_->body(body);
  return {as_glm(state.getWorldTransform()), as_glm(state.getLinearVelocity()),
          as_glm(state.getAngularVelocity())};
}

ConstraintState Player::constraint_state(Index constraint) const {
  return impl_->joint(constraint).state();
}

}  // namespace flounce::stock
