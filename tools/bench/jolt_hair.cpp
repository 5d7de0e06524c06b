// The hair as Jolt's bodies: swing-twist joints with spring motors, and 2 collision steps a frame.
#include "hair.hpp"

#ifndef FLOUNCE_HAS_JOLT

void flounce::bench::hair::time_jolt(benchmark::State& state) {
  state.SkipWithError("built without Jolt; see docs/performance.md");
}

#else

#include "jolt_world.hpp"
// Jolt's other headers need its first one, which that has.
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

namespace flounce::bench {
namespace {

class JoltHair {
 public:
  JoltHair() {
    const JPH::Ref<JPH::Shape> shape = new JPH::SphereShape(hair::ball_radius);
    for (int chain = 0; chain < hair::chains; ++chain) {
      const auto place = [&](int ball) { return hair::rest_position(chain, hair::chains, ball); };
      JPH::Body* above = &world_.add_rider(shape, place(0), JoltWorld::anchor_layer);
      for (int link = 1; link <= hair::links; ++link) {
        JPH::BodyCreationSettings ball(shape, to_jolt(place(link)), JPH::Quat::sIdentity(),
                                       JPH::EMotionType::Dynamic, JoltWorld::worn_layer);
        ball.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        ball.mMassPropertiesOverride.mMass = hair::ball_mass;
        ball.mLinearDamping = ball.mAngularDamping = -std::log(1.0F - Body{}.linear_damping);
        ball.mAllowSleeping = false;
        JPH::Body& body = world_.add(ball);
        join(*above, body);
        above = &body;
      }
    }
    world_.system().OptimizeBroadPhase();
  }

  void update(double time) {
    root_ = dancer_place(time);
    world_.update(time, 2);
  }

  void measure(hair::Accuracy& accuracy) const {
    for (const JPH::SwingTwistConstraint* joint : joints_) {
      const JPH::Body& ball = *joint->GetBody2();
      const JPH::Vec3 gap =
          joint->GetBody1()->GetCenterOfMassTransform() * joint->GetLocalSpacePosition1() -
          ball.GetCenterOfMassTransform() * joint->GetLocalSpacePosition2();
      const JPH::Vec3 place = ball.GetPosition();
      accuracy.add(gap.Length(),
                   inverse(root_) * glm::vec3(place.GetX(), place.GetY(), place.GetZ()));
    }
  }

 private:
  void join(JPH::Body& above, JPH::Body& ball) {
    const auto spring = [](float arm) {
      const float inertia =
          hair::ball_mass * (0.4F * hair::ball_radius * hair::ball_radius + arm * arm);
      const float damping =
          2.0F * AxisSettings{}.damping_ratio.x * std::sqrt(hair::stiffness * inertia);
      return JPH::SpringSettings(JPH::ESpringMode::StiffnessAndDamping, hair::stiffness, damping);
    };
    JPH::SwingTwistConstraintSettings settings;
    settings.mPosition1 = settings.mPosition2 = above.GetPosition();
    settings.mTwistAxis1 = settings.mTwistAxis2 = -JPH::Vec3::sAxisY();
    settings.mPlaneAxis1 = settings.mPlaneAxis2 = JPH::Vec3::sAxisX();
    settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = glm::radians(hair::limits.x);
    settings.mTwistMaxAngle = glm::radians(hair::limits.y);
    settings.mTwistMinAngle = -settings.mTwistMaxAngle;
    settings.mSwingMotorSettings.mSpringSettings = spring(hair::link_length);
    settings.mTwistMotorSettings.mSpringSettings = spring(0.0F);
    auto* joint = static_cast<JPH::SwingTwistConstraint*>(settings.Create(above, ball));
    joint->SetSwingMotorState(JPH::EMotorState::Position);
    joint->SetTwistMotorState(JPH::EMotorState::Position);
    world_.system().AddConstraint(joint);
    joints_.push_back(joint);
  }

  JoltWorld world_;
  Rigid root_;
  std::vector<const JPH::SwingTwistConstraint*> joints_;
};

}  // namespace

void hair::time_jolt(benchmark::State& state) {
  JoltHair peer;
  Accuracy accuracy;
  time_frames(state, [&](double time) { peer.update(time); }, [&] { peer.measure(accuracy); });
  accuracy.report(state);
}

}  // namespace flounce::bench

#endif
