#include "flounce/character.hpp"
#include "hair.hpp"
#include "stock_bullet.hpp"

namespace flounce::bench {
namespace {

class StockHair {
 public:
  StockHair() {
    for (const Limb& limb : limbs) {
      add_kinematic(std::make_unique<btCapsuleShape>(limb.radius, limb.height), limb.centre,
                    ball_bit);
    }
    for (int chain = 0; chain < hair::chains; ++chain) {
      btRigidBody* above = &add_kinematic(std::make_unique<btSphereShape>(hair::ball_radius),
                                          hair::rest_position(chain, hair::chains, 0), 0);
      for (int link = 1; link <= hair::links; ++link) {
        btRigidBody& ball = world_.add_body(
            std::make_unique<btSphereShape>(hair::ball_radius), hair::ball_mass,
            to_bullet(hair::rest_position(chain, hair::chains, link)), ball_bit, limb_bit);
        join(*above, ball);
        above = &ball;
      }
    }
  }

  void update(double time) {
    root_ = dancer_place(time);
    for (const auto& [body, position] : kinematic_) {
      body->getMotionState()->setWorldTransform(to_bullet(root_ * Rigid{position}));
    }
    world_.update();
  }

  void measure(hair::Accuracy& accuracy) const {
    for (const btGeneric6DofSpring2Constraint* joint : joints_) {
      const btTransform& a = joint->getRigidBodyA().getWorldTransform();
      const btTransform& b = joint->getRigidBodyB().getWorldTransform();
      accuracy.add((a * joint->getFrameOffsetA().getOrigin())
                       .distance(b * joint->getFrameOffsetB().getOrigin()),
                   inverse(root_) * from_bullet(b.getOrigin()));
    }
  }

 private:
  static constexpr int limb_bit = 1;
  static constexpr int ball_bit = 2;

  btRigidBody& add_kinematic(std::unique_ptr<btCollisionShape> shape, const glm::vec3& position,
                             int hits) {
    btRigidBody& body =
        world_.add_body(std::move(shape), 0.0F, to_bullet(position), limb_bit, hits);
    kinematic_.emplace_back(&body, position);
    return body;
  }

  void join(btRigidBody& above, btRigidBody& ball) {
    btGeneric6DofSpring2Constraint& joint =
        world_.add_joint(above, ball, above.getWorldTransform().getOrigin());
    for (int axis = 0; axis < 3; ++axis) {
      const float arm = axis == 1 ? 0.0F : hair::link_length;
      const float inertia = ball.getLocalInertia()[axis] + hair::ball_mass * arm * arm;
      joint.setLimit(3 + axis, -glm::radians(hair::limits[axis]), glm::radians(hair::limits[axis]));
      joint.enableSpring(3 + axis, true);
      joint.setStiffness(3 + axis, hair::stiffness);
      joint.setDamping(3 + axis, 2.0F * AxisSettings{}.damping_ratio[axis] *
                                     std::sqrt(hair::stiffness * inertia));
    }
    joints_.push_back(&joint);
  }

  StockWorld<> world_;
  Rigid root_;
  std::vector<std::pair<btRigidBody*, glm::vec3>> kinematic_;
  std::vector<btGeneric6DofSpring2Constraint*> joints_;
};

void hair_bodies_stock_bullet(benchmark::State& state) {
  StockHair stock;
  hair::Accuracy accuracy;
  time_frames(state, [&](double time) { stock.update(time); }, [&] { stock.measure(accuracy); });
  accuracy.report(state);
}

void time_hair(benchmark::State& state, Solver solver, int chains) {
  report_memory(state, hair::blueprint(chains), solver);
  Character character(hair::blueprint(chains), solver);
  character.update({}, 0.0);
  const Blueprint& blueprint = character.blueprint();
  std::vector<Index> balls;
  for (const Constraint& joint : blueprint.constraints()) {
    balls.push_back(blueprint.find(PartKind::body, joint.b).value_or(no_index));
  }
  double now = 0.0;
  hair::Accuracy accuracy;
  time_frames(
      state,
      [&](double time) {
        character.update({.root = dancer_root(time)}, frame_seconds);
        now = time;
      },
      [&] {
        const Rigid to_dancer = inverse(dancer_place(now));
        for (Index joint = 0; joint < balls.size(); ++joint) {
          const auto [a, b] = character.constraint_state(joint);
          accuracy.add(
              glm::distance(a.position, b.position),
              to_dancer * glm::vec3(character.body_state(balls[joint]).transform.position));
        }
      });
  accuracy.report(state);
  state.counters["recoveries"] = static_cast<double>(character.counters().recoveries);
}

void hair_bodies_jolt(benchmark::State& state) { hair::time_jolt(state); }

void hair_bodies(benchmark::State& state) { time_hair(state, Solver::bullet, hair::chains); }

void hair_bodies_ten_times(benchmark::State& state) {
  time_hair(state, Solver::bullet, 10 * hair::chains);
}

void hair_bodies_wide(benchmark::State& state) { time_hair(state, Solver::wide, hair::chains); }

void hair_bodies_wide_ten_times(benchmark::State& state) {
  time_hair(state, Solver::wide, 10 * hair::chains);
}

BENCHMARK(hair_bodies_stock_bullet)->Apply(by_frames);
BENCHMARK(hair_bodies_jolt)->Apply(by_frames);
BENCHMARK(hair_bodies)->Apply(by_frames);
BENCHMARK(hair_bodies_ten_times)->Apply(by_frames);
BENCHMARK(hair_bodies_wide)->Apply(by_frames);
BENCHMARK(hair_bodies_wide_ten_times)->Apply(by_frames);

}  // namespace
}  // namespace flounce::bench
