#include "panels/presets.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "document/kinds.hpp"
#include "flounce/stage.hpp"
#include "support/files.hpp"

namespace flounce::editor {
namespace {

using ByTitle = std::map<std::string, double>;

LoadedScene belle(const std::string& rig) {
  return *load_input(testing::source_file("samples/belle/" + rig + ".rig.json"),
                     {.clip = "builtin:run"});
}

/// Plays a rig for so many frames with each preset on all its parts of one kind. Gives the most
/// that `measure` found, with each.
ByTitle with_each_preset(const LoadedScene& scene, const Rig& rig, ItemKind kind, int frames,
                         const std::function<double(const Character&)>& measure) {
  const Model& model = *scene.roles[0].avatar->model_file->model;
  Presets presets;
  ByTitle most;
  for (std::size_t choice = 0; choice < presets.of(rig, model, {kind}).size(); ++choice) {
    Rig tuned = rig;
    for_each_entry(rig, [&](const auto& /*part*/, Item item) {
      if (item.kind == kind) {
        presets.of(rig, model, item)[choice].apply(tuned, item);
      }
    });
    Stage stage(scene);
    EXPECT_FALSE(stage.set_rig(0, tuned).has_errors());
    const std::string title = presets.of(rig, model, {kind})[choice].title;
    for (int frame = 1; frame <= frames; ++frame) {
      stage.advance_to(frame / 60.0);
      const double now = measure(stage.characters()[0]);
      EXPECT_TRUE(std::isfinite(now)) << title;
      most[title] = std::max(most[title], now);
    }
    std::cout << title << ' ' << most[title] << " last " << measure(stage.characters()[0]) << '\n';
  }
  return most;
}

/// How far the far edge of a level sheet, 5 m up, comes down; m.
ByTitle drop_of(const Cloth& cloth, int frames) {
  const LoadedScene scene = *load_input(testing::source_file("samples/pendulum/hat.glb"));
  return with_each_preset(scene, {.cloths = {cloth}}, ItemKind::cloth, frames,
                          [](const Character& character) {
                            return 5.0 - character.cloth_vertices(0).positions.back().y;
                          });
}

Cloth level_sheet(float side, int vertices) {
  return {.name = "sheet",
          .grid = ClothGrid{.offset = {{0.0F, 5.0F, 0.0F}, glm::vec3(-90.0F, 0.0F, 0.0F)},
                            .size = glm::vec2(side),
                            .resolution = glm::ivec2(vertices)}};
}

TEST(Presets, LimpFabricsDroopFurtherOverAnEdge) {
  Cloth strip = level_sheet(0.12F, 7);
  strip.pins = {{.position = glm::vec3(0.0F, 5.0F, -10.0F), .radius = 10.045F}};  // Three rows.
  strip.damping = 1.0F - 1e-6F;
  ByTitle droop = drop_of(strip, 90);
  EXPECT_GT(droop["Silk"], droop["Cotton"]);
  EXPECT_GT(droop["Cotton"], droop["Wool"]);
  EXPECT_GT(droop["Wool"], droop["Denim"]);
  EXPECT_GT(droop["Denim"], droop["Leather"]);
  EXPECT_GT(droop["Silk"], 2.0 * droop["Denim"]);
}

TEST(Presets, LightFabricsFloatDown) {
  ByTitle fall = drop_of(level_sheet(0.5F, 5), 60);
  // Its weight meets the air's ½·ρ·v² at 0.91 m/s, and damping only slows it more.
  EXPECT_LT(fall["Silk"], std::sqrt(2.0 * 0.05 * 10.0 / 1.2));
  EXPECT_GT(fall["Denim"], 2.0 * fall["Silk"]);
  EXPECT_GT(fall["Leather"], fall["Denim"]);
}

TEST(Presets, EveryFabricStaysOnBelleAsSheRuns) {
  const LoadedScene scene = belle("cloth");
  const auto reach = [](const Character& character) {
    float furthest = 0.0F;
    for (const glm::vec3& position : character.cloth_vertices(0).positions) {
      furthest = std::max(glm::length(glm::vec2(position.x, position.z)), furthest);
    }
    return furthest;
  };
  for (const auto& [title, metres] :
       with_each_preset(scene, scene.roles[0].avatar->rig_file.rig, ItemKind::cloth, 120, reach)) {
    EXPECT_LT(metres, 1.0) << title << " is further out than her skirt is long";
  }
}

TEST(Presets, SofterFleshMovesFurtherAsBelleRuns) {
  const Rig rig{.tissues = {{.name = "flesh", .region = {.position = {0.0F, 1.2F, 0.1F}}}}};
  ByTitle travel = with_each_preset(belle("strands"), rig, ItemKind::tissue, 120,
                                    [](const Character& character) {
                                      std::vector<SoftJointState> joints;
                                      character.soft_joints(0, joints);
                                      double sum = 0.0;
                                      for (const SoftJointState& joint : joints) {
                                        sum += glm::distance(joint.position, joint.target);
                                      }
                                      return sum / static_cast<double>(joints.size());
                                    });
  EXPECT_LT(travel["Cheek"], travel["Thigh"]);
  EXPECT_LT(travel["Thigh"], travel["Belly"]);
  EXPECT_LT(travel["Belly"], travel["Breast"]);
  EXPECT_LT(travel["Breast"], travel["Jelly"]);
}

TEST(Presets, NameEveryStrandThatTheAutoRigMakes) {
  for (const auto& file : {testing::source_file("samples/belle/belle.glb"),
                           testing::source_file("samples/mascot/mascot.glb"),
                           testing::test_data("models/gltf/vroid.glb"),
                           testing::test_data("models/pmx/appearance-miku/amiku.pmx")}) {
    FLOUNCE_SKIP_WITHOUT(file);
    const Result<Avatar> avatar = load_avatar(file);
    const Rig rig = autorig(*avatar->model_file).rig;
    ASSERT_FALSE(rig.strands.empty());
    Presets presets;
    for (Index i = 0; i < rig.strands.size(); ++i) {
      const Item item{ItemKind::strand, i};
      const auto matches = [&](const Preset& preset) { return preset.matches(rig, item); };
      // A cuff's angle is measured from its arm.
      EXPECT_TRUE(rig.strands[i].name.starts_with("cuffs") ||
                  std::ranges::any_of(presets.of(rig, *avatar->model_file->model, item), matches))
          << file << ' ' << rig.strands[i].name;
    }
  }
}

}  // namespace
}  // namespace flounce::editor
