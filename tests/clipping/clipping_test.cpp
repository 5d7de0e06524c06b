#include "flounce/clipping.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "clipping/flap.hpp"

namespace flounce::testing {
namespace {

ClippingReport measured(const Model& model, const Rig& rig, const ClippingOptions& options = {}) {
  return measure_clipping(must_compile(rig, model), standing(), options).value_or(ClippingReport());
}

TEST(Clipping, IsTheLengthOfTheCutInEachFrame) {
  const ClippingReport report = measured(flap_model(), flap_rig());
  const ClippingFigures& figures = report.clips.at(0).parts.at(0).figures;
  EXPECT_EQ(report.all.parts.at(0).name, "flap");
  ASSERT_EQ(figures.frames.size(), 30U);
  for (const float cut : figures.frames) {
    EXPECT_NEAR(cut, flap_width, 1e-5);
  }
  EXPECT_EQ(figures.fraction, 1.0);
  // Two corners stay at the hinge, and two make a quarter turn.
  EXPECT_NEAR(report.all.whole.drift, flap_length * std::numbers::sqrt2 / 2.0, 1e-3);
  EXPECT_NEAR(figures.stretch, 0.0, 1e-5);
}

TEST(Clipping, LeavesOutWhatIsCutAsModelled) {
  EXPECT_EQ(measured(flap_model({0.0F, -1.0F, 0.0F}), flap_rig()).all.parts.at(0).figures.clipping,
            0.0);
}

TEST(Clipping, AReferenceChoosesTheTriangles) {
  EXPECT_TRUE(measured(flap_model(), {}).all.parts.empty());
  const ClippingReport stiff =
      measured(flap_model(), {}, {.reference = must_compile(flap_rig(), flap_model())});
  EXPECT_EQ(stiff.all.parts.at(0).vertices, 4U);
  EXPECT_EQ(stiff.all.whole.clipping, 0.0);
  EXPECT_NEAR(stiff.all.whole.swing, 0.0, 1e-6);
}

TEST(Clipping, CanBeCancelled) {
  const Progress half_way = [](double fraction) { return fraction < 0.5; };
  EXPECT_FALSE(measure_clipping(must_compile(flap_rig(), flap_model()), standing(), {}, half_way));
}

}  // namespace
}  // namespace flounce::testing
