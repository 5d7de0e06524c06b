#include "flounce/fit.hpp"

#include <gtest/gtest.h>

#include "autorig/puppet.hpp"
#include "clipping/flap.hpp"
#include "fit/evolution.hpp"
#include "fit/loss.hpp"
#include "fit/tuning.hpp"

namespace flounce::testing {
namespace {

TEST(Evolution, FindsTheFootOfABowl) {
  constexpr fitting::Genome foot{2.0F, -1.0F, 0.0F, 0.5F, -2.5F};
  const auto height = [&](const fitting::Genome& genome) {
    double sum = 0.0;
    for (std::size_t gene = 0; gene < foot.size(); ++gene) {
      sum += std::pow(genome[gene] - foot[gene], 2.0F);
    }
    return sum;
  };
  fitting::Evolution search({});
  for (int generation = 0; generation < 12; ++generation) {
    std::array<double, fitting::Evolution::population> losses{};
    std::ranges::transform(search.ask(0.5F), losses.begin(), height);
    search.tell(losses);
  }
  EXPECT_LT(height(search.mean()), height({}) / 20.0);
}

TEST(Loss, CheatingDoesNotPay) {
  const fitting::Loss loss{1.6F};
  const ClippingFigures before{.clipping = 0.4, .swing = 0.1, .drift = 0.01, .stretch = 0.05};
  const auto with = [&](double ClippingFigures::* figure, double value) {
    ClippingFigures after = before;
    after.clipping = 0.1;
    after.*figure = value;
    return loss(before, after);
  };
  EXPECT_LT(with(&ClippingFigures::swing, 0.1), 0.0);
  EXPECT_GT(with(&ClippingFigures::swing, 0.0), 0.0) << "frozen";
  EXPECT_GT(with(&ClippingFigures::drift, 0.1), 0.0) << "blown up";
  EXPECT_GT(with(&ClippingFigures::stretch, 0.4), 0.0) << "torn";
}

TEST(Fit, CanBeCancelled) {
  const Progress half_way = [](double fraction) { return fraction < 0.5; };
  const ModelFile file{.model = std::make_shared<const Model>(flap_model())};
  EXPECT_FALSE(fit_rig(file, flap_rig(), standing(), {}, half_way));
}

TEST(Fit, LeavesARigThatDoesNotClipAsItIs) {
  const ModelFile file{.model = std::make_shared<const Model>(flap_model({0.0F, -1.0F, 0.0F}))};
  std::vector<double> told;
  const Result<FittedRig> fitted = fit_rig(file, flap_rig(), standing(), {}, [&](double fraction) {
    told.push_back(fraction);
    return true;
  });
  ASSERT_TRUE(fitted);
  EXPECT_TRUE(fitted->rig == flap_rig());
  EXPECT_TRUE(std::ranges::is_sorted(told));
  EXPECT_EQ(told.back(), 1.0);
}

TEST(Fit, ReportsARigsMistakes) {
  const ModelFile file{.model = std::make_shared<const Model>(flap_model())};
  const Result<FittedRig> fitted =
      fit_rig(file, {.strands = {{.name = "flap", .roots = {"Flop"}}}}, standing());
  EXPECT_FALSE(fitted);
  EXPECT_TRUE(fitted.diagnostics.has_errors());
}

TEST(Fit, AStartersSkirtWithNoBonesBecomesClothOverTheLegs) {
  Puppet puppet;
  puppet.skirt(0.9F, 0.5F, 0.22F);
  const ModelFile file{.model = std::make_shared<const Model>(puppet.model)};
  const Rig starter = puppet.rigged().rig;
  const Clips run{std::make_shared<const Clip>(load_clips("builtin:run", file)->front())};
  const auto fitted = [&](const FitOptions& options) {
    return fit_rig(file, starter, run, options)->rig;
  };
  EXPECT_TRUE(fitted({.cloth = false, .is_starter = true}) == starter);
  EXPECT_TRUE(fitted({}) == starter) << "an artist's rig gains no part";

  const Rig rig = fitted({.is_starter = true, .generations = 0});
  ASSERT_EQ(rig.cloths.size(), 1U);
  EXPECT_NEAR(std::ranges::find(rig.bodies, "Hips", &Body::bone)->shape.radius, 0.11, 0.02);
  const Blueprint as_cloth = *compile(rig, file.model);
  const auto clipping_of = [&](const Blueprint& blueprint) {
    return measure_clipping(blueprint, run, {.reference = as_cloth})->all.whole.clipping;
  };
  EXPECT_LT(clipping_of(as_cloth), clipping_of(*compile(starter, file.model)) / 20.0);
}

TEST(Fit, ASkirtWithNoBonesIsToldFromAClothWhoseNameComesLater) {
  Puppet puppet;
  puppet.skirt(0.9F, 0.5F, 0.22F);
  const ModelFile file{.model = std::make_shared<const Model>(puppet.model)};
  Rig starter = puppet.rigged().rig;
  starter.cloths = {{.name = "veil",
                     .grid = ClothGrid{.bone = "Head", .resolution = {3, 3}},
                     .pins = {{.side = GridSide::top}}}};
  const Clips run{std::make_shared<const Clip>(load_clips("builtin:run", file)->front())};
  const Result<FittedRig> fitted =
      fit_rig(file, starter, run, {.is_starter = true, .generations = 0});
  ASSERT_TRUE(fitted) << to_string(fitted.diagnostics);
  ASSERT_EQ(fitted->rig.cloths.size(), 2U);
  EXPECT_EQ(fitted->changes.front().name, "skirt");
}

TEST(Fit, ComparesAsTheMeasureOfClippingDoesOnTheFirstRigsTriangles) {
  Model model = flap_model();
  add_chain(model, "Clear", 0, {0.0F, 3.0F, 0.0F}, {flap_length, 0.0F, 0.0F}, 1);
  add_panel(model, model.meshes.emplace_back(), {0, 3, 0}, {0, 0, flap_width}, {flap_length, 0, 0},
            1, *find_bone(model, "Clear0"));
  const ModelFile file{.model = std::make_shared<const Model>(model)};
  Rig rig = flap_rig();
  rig.strands.push_back({.name = "clear", .roots = {"Clear0"}});
  const auto clipping_of = [&](const Rig& own) {
    return measure_clipping(*compile(own, file.model), standing(),
                            {.reference = *compile(rig, file.model)})
        ->all.whole.clipping;
  };
  std::vector<double> told;
  const Result<FittedRig> fitted =
      fit_rig(file, rig, standing(), {.for_vrm = true, .compares = true},
              [&](double fraction) { return told.emplace_back(fraction) >= 0.0; });
  ASSERT_TRUE(fitted) << to_string(fitted.diagnostics);
  EXPECT_TRUE(std::ranges::is_sorted(told));
  const FitComparison& comparison = fitted->comparison;
  EXPECT_EQ(comparison.whole.before.clipping, clipping_of(rig));
  EXPECT_EQ(comparison.whole.after.clipping, clipping_of(fitted->rig));
  EXPECT_NE(comparison.whole.after.clipping, comparison.whole.before.clipping);
  EXPECT_EQ(comparison.plain_vrm_clipping, clipping_of(rig_for_vrm(file, rig, standing())->rig));
  ASSERT_EQ(comparison.parts.size(), 2U);
  EXPECT_EQ(comparison.parts[0].name, "flap");
  EXPECT_EQ(comparison.parts[1].before.clipping, 0.0);
}

TEST(Fit, ACoatOverASkirtWithNoBonesBecomesClothWithIt) {
  Puppet puppet;
  puppet.skirt(0.9F, 0.5F, 0.22F);
  puppet.line({"Coat", "Coat.1", "Coat.2", "Coat.3"}, "Hips", {0, 0.95F, -0.3F}, {0, -0.1F, 0},
              0.04F);
  const ModelFile file{.model = std::make_shared<const Model>(puppet.model)};
  const Rig starter = puppet.rigged().rig;
  ASSERT_EQ(starter.strands.size(), 1U);
  const Clips run{std::make_shared<const Clip>(load_clips("builtin:run", file)->front())};
  const Rig rig = fit_rig(file, starter, run, {.is_starter = true, .generations = 0})->rig;
  EXPECT_TRUE(rig.strands.empty());
  EXPECT_EQ(rig.cloths.size(), 2U);
}

TEST(Tuner, GarmentsOverANewClothBecomeCloth) {
  const Rig rig{.strands = {{.name = "cloak", .over = {"coat"}},
                            {.name = "coat", .over = {"skirt"}},
                            {.name = "hair", .over = {"cloak"}},
                            {.name = "skirt", .over = {"slip"}},
                            {.name = "slip"}}};
  std::vector<fitting::Subject> subjects(rig.strands.size());
  for (Index index = 0; index < subjects.size(); ++index) {
    subjects[index] = {.garment_bones = {"Bone"}, .strands = {index}};
  }
  subjects[2].garment_bones.clear();
  std::vector<fitting::Tuning> tunings(subjects.size());
  tunings[3].as_cloth = true;
  const fitting::Tuner tuner{rig, subjects, {rigging::Anatomy(Puppet().model), rig}};
  tuner.keep_layers(tunings);
  std::vector<bool> as_cloth(tunings.size());
  std::transform(tunings.begin(), tunings.end(), as_cloth.begin(),
                 std::mem_fn(&fitting::Tuning::as_cloth));
  EXPECT_EQ(as_cloth, (std::vector{true, true, false, true, false}));
}

TEST(SkinColliders, ABodyKeepsItsMarginOrItsOverlapAtRest) {
  for (const auto& [height, resting] : {std::pair(0.3F, 0.17), std::pair(0.12F, 0.12)}) {
    Model model;
    add_bone(model, "Ball", add_bone(model, "Root", no_index, glm::vec3(0.0F)), {0, height, 0});
    Player player(
        model,
        {.bodies = {{.name = "table",
                     .bone = "Root",
                     .shape = box({1.0F, 0.2F, 1.0F}),
                     .mass = 0.0F,
                     .allow_overlap = true},
                    {.name = "ball", .bone = "Ball", .shape = sphere(0.05F), .margin = 0.02F}}});
    player.play(2.0);
    EXPECT_NEAR(player.position("Ball").y, resting, 1e-3);
  }
}

}  // namespace
}  // namespace flounce::testing
