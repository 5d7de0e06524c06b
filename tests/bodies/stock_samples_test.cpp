// The samples under their own motions, beside stock Bullet. None of their bodies is so small for
// its arm that Flounce's floor on inertia applies.
#include "bodies/stock_reference.hpp"
#include "flounce/input.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

/// It leaves out the scene's warm-up, so that the way in which the rig settles is compared too.
StockReference sample_on_stock(const std::string& name, double seconds) {
  const Result<LoadedScene> scene =
      load_input(source_file("samples/" + name + '/' + name + ".scene.json"));
  if (!scene) {
    throw std::invalid_argument(to_string(scene.diagnostics));
  }
  const Role& role = scene->roles[0];
  return {role.avatar->blueprint.model(), role.avatar->rig_file.rig, seconds,
          [clip = role.clip, motion = scene->scene.characters[0].motion](Player& self) {
            if (clip) {
              sample_clip(*clip, std::fmod(self.time, clip->duration), self.pose);
            }
            self.root = sample_motion(motion, self.time).transform;
          }};
}

TEST(StockBullet, SwingsThePendulumAlike) {
  const StockReference reference = sample_on_stock("pendulum", 6.0);
  reference.expect_match();
  // A pendulum's mass cancels out, but a bobble 20% wider lengthens its period by 0.9%.
  reference.expect_mismatch([](Rig& rig) { rig.bodies[1].shape.radius *= 1.2F; });
}

TEST(StockBullet, SwingsTheGoateeAlike) {
  const StockReference reference = sample_on_stock("goatee", 6.0);
  reference.expect_match();
  reference.expect_mismatch([](Rig& rig) { rig.bodies[2].linear_damping = 0.85F; });
}

TEST(StockBullet, TowsTheBalloonAlike) {
  const StockReference reference = sample_on_stock("balloon", 6.0);
  reference.expect_match();
  reference.expect_mismatch([](Rig& rig) { rig.bodies[2].mass *= 1.05F; });
  reference.expect_mismatch([](Rig& rig) { rig.constraints[0].linear.stiffness *= 1.1F; });
}

}  // namespace
}  // namespace flounce::testing
