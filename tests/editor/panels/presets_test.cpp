#include "panels/presets.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "document/lookup.hpp"
#include "flounce/clipping.hpp"
#include "flounce/stage.hpp"
#include "support/files.hpp"

namespace flounce::editor {
namespace {

using ByTitle = std::map<std::string, double>;

LoadedScene belle(const std::string& rig) {
  return *load_input(testing::source_file("samples/belle/" + rig + ".rig.json"),
                     {.clip = "builtin:run"});
}

/// Gives each preset in turn to all of a rig's parts of one kind, and measures a stage that runs
/// it.
ByTitle with_each_preset(const LoadedScene& scene, const Rig& rig, ItemKind kind,
                         const std::function<double(Stage&)>& measure) {
  const Model& model = *scene.roles[0].avatar->model_file->model;
  Presets presets;
  const std::vector<Preset> choices = presets.of(rig, model, {kind});
  ByTitle figures;
  for (std::size_t choice = 0; choice < choices.size(); ++choice) {
    SCOPED_TRACE(choices[choice].title);
    Rig tuned = rig;
    for (Index i = 0; i < count_of(rig, kind); ++i) {
      presets.of(rig, model, {kind, i})[choice].apply(tuned, {kind, i});
    }
    Stage stage(scene);
    EXPECT_FALSE(stage.set_rig(0, tuned).has_errors());
    figures[choices[choice].title] = measure(stage);
  }
  return figures;
}

/// How far the far edge of a level sheet, 5 m up, has come down after so many seconds; m.
ByTitle drop_of(const Cloth& cloth, int seconds) {
  const LoadedScene scene = *load_input(testing::source_file("samples/pendulum/hat.glb"));
  return with_each_preset(scene, {.cloths = {cloth}}, ItemKind::cloth, [=](Stage& stage) {
    for (int frame = 1; frame <= 60 * seconds; ++frame) {
      stage.advance_to(frame / 60.0);
    }
    return 5.0 - stage.characters()[0].cloth_vertices(0).positions.back().y;
  });
}

/// The most of any cloth, over the stage's clip.
ClippingFigures cloth_figures(Stage& stage) {
  const ClippingReport report =
      measure_clipping(stage.characters()[0].blueprint(), {stage.scene().roles[0].clip})
          .value_or(ClippingReport{});
  ClippingFigures most;
  for (const PartClipping& part : report.clips.at(0).parts) {
    if (part.part.kind == PartKind::cloth) {
      EXPECT_TRUE(std::isfinite(part.figures.swing));
      most.swing = std::max(most.swing, part.figures.swing);
      most.drift = std::max(most.drift, part.figures.drift);
      most.stretch = std::max(most.stretch, part.figures.stretch);
    }
  }
  return most;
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
  ByTitle droop = drop_of(strip, 2);
  EXPECT_GT(droop["Silk"], droop["Cotton"]);
  EXPECT_GT(droop["Cotton"], droop["Wool"]);
  EXPECT_GT(droop["Wool"], droop["Denim"]);
  EXPECT_GT(droop["Denim"], droop["Leather"]);
  // The 8 cm that overhang are over four bending lengths of silk, and under two of denim.
  EXPECT_GT(droop["Silk"], 0.08 * std::sin(glm::radians(80.0)));
  EXPECT_LT(droop["Denim"], 0.08 * std::sin(glm::radians(41.5)));
}

TEST(Presets, LightFabricsFloatDown) {
  ByTitle fall = drop_of(level_sheet(0.5F, 5), 1);
  // Its weight meets the air's ½·ρ·v² at 0.91 m/s, and damping only slows it more.
  EXPECT_LT(fall["Silk"], std::sqrt(2.0 * 0.05 * 10.0 / 1.2));
  EXPECT_GT(fall["Denim"], 2.0 * fall["Silk"]);
  EXPECT_GT(fall["Leather"], fall["Denim"]);
}

TEST(Presets, EveryFabricHoldsTogetherAsBelleRuns) {
  const LoadedScene scene = belle("cloth");
  ByTitle swing = with_each_preset(
      scene, scene.roles[0].avatar->rig_file.rig, ItemKind::cloth, [](Stage& stage) {
        const ClippingFigures figures = cloth_figures(stage);
        EXPECT_LT(figures.stretch, 0.1);
        EXPECT_LT(figures.drift, figures.swing / 2.0) << "it settles once she stands";
        return figures.swing;
      });
  EXPECT_GT(swing["Silk"], swing["Denim"]);
  EXPECT_GT(swing["Denim"], swing["Leather"]);
}

TEST(Presets, SofterFleshMovesFurtherAsBelleRuns) {
  const Rig rig{.tissues = {{.name = "flesh", .region = {.position = {0.0F, 1.2F, 0.1F}}}}};
  ByTitle travel = with_each_preset(belle("strands"), rig, ItemKind::tissue, [](Stage& stage) {
    std::vector<SoftJointState> joints;
    double sum = 0.0;
    for (int frame = 1; frame <= 120; ++frame) {
      stage.advance_to(frame / 60.0);
      stage.characters()[0].soft_joints(0, joints);
      for (const SoftJointState& state : joints) {
        sum += glm::distance(state.position, state.target);
      }
    }
    return sum / 120.0 / static_cast<double>(joints.size());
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
