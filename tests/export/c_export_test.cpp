// The C++ API, linked apart from the shared library's own copy, is the peer.
#include <gmock/gmock.h>

#include <array>

#include "flounce/export.hpp"
#include "flounce/flounce.h"
#include "support/files.hpp"

namespace flounce {
namespace {

using ::testing::HasSubstr;

class CExport : public ::testing::Test {
 protected:
  void TearDown() override {
    flounce_vrm_destroy(vrm_);
    flounce_fitted_rig_destroy(rig_);
  }

  [[nodiscard]] FlounceVrmInfo info() const {
    FlounceVrmInfo info{.size = sizeof info};
    EXPECT_EQ(flounce_vrm_get_info(vrm_, &info), FLOUNCE_OK);
    return info;
  }

  [[nodiscard]] std::string bytes() const {
    return {static_cast<const char*>(info().bytes), info().byte_count};
  }

  std::string model_ = testing::source_file("samples/belle/belle.glb").string();
  const char* clip_ = "builtin:run";
  const char* author_ = "Flounce contributors";
  FlounceJob job_{
      .size = sizeof job_, .model_file = model_.c_str(), .clips = &clip_, .clip_count = 1};
  FlounceExportOptions options_{.size = sizeof options_, .authors = &author_, .author_count = 1};
  FlounceVrm* vrm_ = nullptr;
  FlounceFittedRig* rig_ = nullptr;
};

TEST_F(CExport, GivesTheFileTheLossesAndTheDeviationOfTheCppApi) {
  const std::string rig = testing::source_file("samples/belle/strands.rig.json").string();
  const FlounceTerm term{"commercialUsage", "corporation"};
  job_.rig_file = rig.c_str();
  options_.terms = &term;
  options_.term_count = 1;
  ASSERT_EQ(flounce_vrm_export(&job_, &options_, &vrm_), FLOUNCE_OK) << flounce_last_error();

  const Avatar avatar = *load_avatar(model_, rig);
  const ExportedVrm peer = *export_vrm(
      avatar, {.licence = {.authors = {author_}, .terms = {{term.name, term.value}}},
               .clips = Clips{
                   std::make_shared<const Clip>(load_clips(clip_, *avatar.model_file)->front())}});
  EXPECT_TRUE(bytes() == peer.bytes);
  EXPECT_EQ(info().version, 1);
  EXPECT_EQ(info().spring_count, peer.springs);
  EXPECT_EQ(info().deviation.mean, peer.deviation.mean);

  std::array<FlounceVrmLoss, 16> losses{{{.size = sizeof(FlounceVrmLoss)}}};
  std::size_t count = 0;
  ASSERT_EQ(flounce_vrm_get_losses(vrm_, losses.data(), losses.size(), &count), FLOUNCE_OK);
  ASSERT_EQ(count, peer.losses.size());
  EXPECT_EQ(losses[0].what, peer.losses[0].what);
  EXPECT_EQ(std::vector<std::string>(losses[0].parts, losses[0].parts + losses[0].part_count),
            peer.losses[0].parts);
  std::array<FlouncePartDeviation, 16> parts{{{.size = sizeof(FlouncePartDeviation)}}};
  ASSERT_EQ(flounce_vrm_get_parts(vrm_, parts.data(), parts.size(), &count), FLOUNCE_OK);
  ASSERT_EQ(count, peer.parts.size());
  EXPECT_EQ(parts[1].name, peer.parts[1].name);
  EXPECT_EQ(parts[1].deviation.worst, peer.parts[1].deviation.worst);
}

TEST_F(CExport, RigsAndExportsAModelInMemoryWithNoLoss) {
  const std::string glb = testing::read_file(model_);
  const FlounceMemoryFile file{
      .size = sizeof file, .name = "belle.glb", .bytes = glb.data(), .byte_count = glb.size()};
  job_.model_file = nullptr;
  job_.model = &file;
  ASSERT_EQ(flounce_autorig(&job_, FLOUNCE_FIT_FOR_VRM | FLOUNCE_FIT_UNTRIED, &rig_), FLOUNCE_OK)
      << flounce_last_error();
  FlounceFittedRigInfo rig{.size = sizeof rig};
  ASSERT_EQ(flounce_fitted_rig_get_info(rig_, &rig), FLOUNCE_OK);
  EXPECT_THAT(std::vector<std::string>(rig.findings, rig.findings + rig.finding_count),
              ::testing::Contains(HasSubstr("skirt")));

  job_.rig_text = rig.text;
  job_.rig_length = rig.length;
  ASSERT_EQ(flounce_vrm_export(&job_, &options_, &vrm_), FLOUNCE_OK) << flounce_last_error();
  std::size_t losses = 1;
  EXPECT_EQ(flounce_vrm_get_losses(vrm_, nullptr, 0, &losses), FLOUNCE_OK);
  EXPECT_EQ(losses, 0);
  EXPECT_EQ(info().spring_count, 36);  // Her 16 + 9 chains of clothes, 9 of hair and 2 sleeves.
  EXPECT_EQ(info().deviation.worst, 0.0);
}

TEST_F(CExport, SaysWhyThereIsNoResult) {
  options_.author_count = 0;
  EXPECT_EQ(flounce_vrm_export(&job_, &options_, &vrm_), FLOUNCE_BAD_INPUT);
  EXPECT_THAT(flounce_last_error(), HasSubstr("author"));
  EXPECT_EQ(flounce_fit(&job_, 64, &rig_), FLOUNCE_UNSUPPORTED);

  const std::string_view rig =
      "{\"version\": 1,\n\"strands\": [{\"name\": \"a\", \"roots\": [\"Hare\"]}]}";
  job_.rig_text = rig.data();
  job_.rig_length = rig.size();
  job_.rig_file = "mine.json";
  EXPECT_EQ(flounce_fit(&job_, 0, &rig_), FLOUNCE_BAD_INPUT);
  EXPECT_THAT(flounce_last_error(), HasSubstr("mine.json:2: strands[0].roots[0]"));

  model_ = testing::source_file("samples/belle/belle.vrm").string();
  job_ = {.size = sizeof job_, .model_file = model_.c_str(), .progress = [](double, void*) {
            return false;
          }};
  EXPECT_EQ(flounce_fit(&job_, FLOUNCE_FIT_FOR_VRM, &rig_), FLOUNCE_CANCELLED);
  EXPECT_EQ(rig_, nullptr);
}

TEST_F(CExport, WritesOverNothingButAnEarlierExportUnlessForced) {
  ASSERT_EQ(flounce_vrm_export(&job_, &options_, &vrm_), FLOUNCE_OK) << flounce_last_error();
  testing::ScratchFolder folder;
  const std::string file = folder.write("a.vrm", "mine").string();
  EXPECT_EQ(flounce_vrm_write(vrm_, file.c_str(), false), FLOUNCE_BAD_INPUT);
  EXPECT_EQ(testing::read_file(file), "mine");
  EXPECT_EQ(flounce_vrm_write(vrm_, file.c_str(), true), FLOUNCE_OK);
  EXPECT_EQ(flounce_vrm_write(vrm_, file.c_str(), false), FLOUNCE_OK);
  EXPECT_TRUE(testing::read_file(file) == bytes());
}

}  // namespace
}  // namespace flounce
