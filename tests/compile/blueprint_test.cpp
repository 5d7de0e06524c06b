// What a blueprint gives back of what compile resolved.
#include <gmock/gmock.h>

#include "compile/surface_colliders.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {
namespace {

TEST(Blueprint, GivesBodiesAndComputedFramesAtRest) {
  Rig rig = pendulum_rig(sphere(0.05F));
  rig.bodies[1].offset.position = {0.1F, 0.0F, 0.0F};
  rig.constraints[0].pivot = Pivot::bone;
  const Blueprint blueprint = must_compile(rig, arm_model({0.0F, -0.2F, 0.0F}));

  const Transform tip = blueprint.rest_transform(blueprint.find(PartKind::body, "tip").value_or(0));
  EXPECT_LT(glm::distance(tip.position, {0.1F, -0.2F, 0.0F}), 1e-6F);
  for (const Transform& frame : blueprint.rest_frames(0)) {
    EXPECT_LT(glm::distance(frame.position, {0.0F, -0.2F, 0.0F}), 1e-6F);
  }
}

TEST(Blueprint, GivesTheBonesThatLinksJoinEvenWhereTipsCoincide) {
  Model model;
  const Index hips = add_bone(model, "Hips", no_index, glm::vec3(0.0F));
  std::vector<Index> roots;
  for (const char* name : {"A", "B", "C"}) {
    roots.push_back(static_cast<Index>(model.bones.size()));
    add_chain(model, name, hips, glm::vec3(0.0F), {0.0F, -0.1F, 0.0F}, 1);
  }
  Rig rig{.strands = {{.name = "skirt", .roots = {"A0", "B0", "C0"}, .links = Links::loop}}};
  using Link = std::array<Index, 2>;
  EXPECT_THAT(must_compile(rig, model).strand_links(0),
              ::testing::UnorderedElementsAre(Link{roots[0], roots[1]}, Link{roots[1], roots[2]},
                                              Link{roots[2], roots[0]}));
  rig.strands[0].links = Links::none;
  EXPECT_TRUE(must_compile(rig, model).strand_links(0).empty());
}

TEST(Blueprint, JudgesACapsuleThatReachesToABoneByThatLength) {
  // The skin is a tube of 4 cm, so a guard is what reaches over 4 mm from it.
  constexpr float radius = 0.002F;
  for (const float length : {0.04F, 0.1F}) {
    Model model = arm_model({0.0F, length, 0.0F});
    add_tube(model, 0, {0.0F, 0.04F, 0.0F}, radius);
    const Shape limb{.type = ShapeType::capsule, .radius = radius, .to = "Tip"};
    const Blueprint blueprint = must_compile(
        {.bodies = {{.name = "limb", .bone = "Base", .shape = limb, .mass = 0.0F}}}, model);
    EXPECT_EQ(surface_colliders(blueprint).size(), length == 0.04F ? 1U : 0U) << length;
  }
}

}  // namespace
}  // namespace flounce::testing
