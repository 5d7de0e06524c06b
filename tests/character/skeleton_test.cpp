// Chains on skeletons as exporters write them.
#include <algorithm>

#include "each_chain.hpp"

namespace flounce::testing {
namespace {

/// The chain_model, with a helper of no length first among each link's children.
Model with_helpers_first() {
  Model model;
  Index parent = add_bone(model, "Head", add_bone(model, "Root", no_index, {}), {0, 1.5F, 0});
  for (int link = 0; link <= 8; ++link) {
    const std::string name = "Hair" + std::to_string(link);
    parent =
        add_bone(model, name, parent, link == 0 ? glm::vec3(0, 0, -0.1F) : glm::vec3(0, -0.05F, 0));
    if (link < 8) {
      add_bone(model, "A" + name + "Twist", parent, {});
    }
  }
  return model;
}

TEST_P(EachChain, AHelperOfNoLengthChangesNothing) {
  Player plain = zigzag_chain(layer_rig());
  Player helped(with_helpers_first(), layer_rig());
  helped.animate = plain.animate;
  plain.play(0.5);
  helped.play(0.5);
  EXPECT_GT(glm::distance(plain.position_in_root("Hair8"), {0.0, 1.1, -0.1}), 0.02);
  EXPECT_LT(glm::distance(helped.position("Hair8"), plain.position("Hair8")), 1e-5);
}

TEST_P(EachChain, TwinTailsUnderOneHubRestLevel) {
  for (const glm::vec3& side : {glm::vec3(0.1F, 0.0F, 0.0F), {0.03F, -0.1F, 0.0F}}) {
    Model model;
    const Index hub = add_bone(model, "Hair0", add_bone(model, "Root", no_index, {}), {0, 1.6F, 0});
    add_chain(model, "Left", hub, side, {0.0F, -0.08F, 0.0F}, 3);
    add_chain(model, "Right", hub, side * glm::vec3(-1, 1, 1), {0.0F, -0.08F, 0.0F}, 3);
    Player player(model, layer_rig());
    player.play(4.0);
    EXPECT_NEAR(player.position("Left3").y, player.position("Right3").y, 1e-4);
    EXPECT_NEAR(player.position("Left3").x, -player.position("Right3").x, 1e-4);
  }
}

TEST_P(EachChain, AnEndBoneOnItsParentHangsOnDown) {
  Model model = chain_model();
  add_bone(model, "End", static_cast<Index>(model.bones.size() - 1), {});
  for (const bool by_roots : {true, false}) {
    Rig rig = layer_rig();
    const auto select = [&](auto& chain) {
      chain.tip_length = 0.07F;
      if (!by_roots) {
        chain.roots.clear();
        chain.chains = {{"Hair7", "Hair8", "End"}};
      }
    };
    std::ranges::for_each(rig.strands, select);
    std::ranges::for_each(rig.body_chains, select);
    Player player(model, rig);
    player.play(0.0);
    std::vector<StrandJointState> joints;
    if (is_strand()) {
      player.character.strand_joints(0, joints);
    }
    EXPECT_NEAR(is_strand() ? joints.back().tip.y : player.state("hair.End").transform.position.y,
                1.1 - (is_strand() ? 0.07 : 0.035), 1e-5);
  }
}

TEST_P(EachChain, SettlesOnTheAnimationOfItsOwnBones) {
  Rig rig = layer_rig();
  rig.settings.gravity = {};
  for (BodyChain& chain : rig.body_chains) {
    chain.constraint.angular.stiffness = glm::vec3(0.5F);
  }
  const auto curl = [](Player& self) {
    const auto fraction = static_cast<float>(std::min(self.time, 1.0));
    self.pose[self.bone("Hair0")].position.x = 0.2F * fraction;
    for (Index bone = self.bone("Hair0"); bone < self.bone("Hair4"); ++bone) {
      self.pose[bone].rotation = from_euler_degrees(glm::vec3(50.0F, 10.0F, 0.0F) * fraction);
    }
  };
  Player player(chain_model(), rig);
  Player animated(chain_model(), {});
  for (Player* each : {&player, &animated}) {
    each->character.set_bone_scale(1, glm::vec3(-1.5F, 1.5F, 1.5F));
    each->animate = curl;
    each->play(8.0);
  }
  EXPECT_LT(glm::distance(player.position("Hair8"), animated.position("Hair8")), 1e-3);
}

TEST(Bodies, ThatAreJoinedOneByOneIgnoreTheAnimationOfTheirBonesAsInMmd) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.constraints[0].angular = {};
  Player player(arm_model({0.0F, -0.2F, 0.0F}), rig);
  player.animate = [](Player& self) {
    self.pose[1].rotation = from_euler_degrees({20.0 * self.time, 0, 0});
  };
  player.play(2.0);
  EXPECT_LT(angle_between(player.local("Tip").rotation, no_rotation), 0.01);
}

TEST(LimpStrand, DoesNotSpinAboutItsLengthWhenUpsideDown) {
  Rig rig = strand_rig();
  rig.strands[0].stiffness = {0.05F};
  Player player(chain_model(), rig);
  player.animate = [](Player& self) {
    const double upset = std::min({self.time, 1.0, std::max(9.0 - self.time, 0.0)});
    self.root = {glm::dvec3(std::sin(3.0 * self.time), 0.0, std::cos(3.0 * self.time)) * 0.03,
                 from_euler_degrees({180.0 * upset, 0.0, 0.0})};
  };
  player.play(3.0);
  const auto direction = [](const glm::quat& rotation) {
    return glm::dvec3(rotation * glm::vec3(0.0F, -1.0F, 0.0F));
  };
  double turned = 0.0;
  double swung = 0.0;
  glm::quat last = player.local("Hair0").rotation;
  player.play(5.0, 60.0, [&] {
    const glm::quat now = player.local("Hair0").rotation;
    turned += angle_between(last, now);
    swung += angle_between(direction(last), direction(now));
    last = now;
  });
  EXPECT_GT(swung, 10.0);
  EXPECT_LT(turned, 1.05 * swung);

  player.play(4.0);
  EXPECT_NEAR(player.local("Hair0").rotation.y, 0.0F, 1e-5F) << "Upright, no twist is left.";
}

}  // namespace
}  // namespace flounce::testing
