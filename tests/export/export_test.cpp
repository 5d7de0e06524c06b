#include "flounce/export.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "flounce/fit.hpp"
#include "support/files.hpp"
#include "support/threads.hpp"

namespace flounce {
namespace {

using ::testing::HasSubstr;

Avatar belle(const char* model) {
  return *load_avatar(testing::source_file(std::string("samples/belle/") + model));
}

Clips one_run(const ModelFile& file) {
  return {std::make_shared<const Clip>(load_clips("builtin:run", file)->front())};
}

MemoryFile in_memory(const std::string& name, const std::string& bytes) {
  return {name, std::as_bytes(std::span(bytes))};
}

Rig jointed_hair() {
  BodyChain chain{.name = "hair", .roots = {"HairSideL1", "HairSideR1"}, .radius = 0.01F};
  chain.body.mass = 0.02F;
  chain.body.linear_damping = chain.body.angular_damping = 0.99F;  // As MMD's hair mostly has.
  chain.constraint.angular = {.lower = glm::vec3(-60.0F), .upper = glm::vec3(60.0F)};
  chain.constraint.angular.stiffness = glm::vec3(0.002F);
  return {.body_chains = {chain}};
}

void on_two_threads(std::size_t count, const std::function<void(std::size_t)>& task) {
  testing::on_a_thread_each(2, [&](std::size_t first) {
    for (std::size_t index = first; index < count; index += 2) {
      task(index);
    }
  });
}

TEST(Export, FromMemoryGivesTheSameBytesAsFromTheDisk) {
  const Avatar avatar = belle("belle.vrm");
  const ExportOptions options{.clips = Clips()};
  const std::string bytes = testing::read_file(avatar.model_path);
  const Result<ExportedVrm> own = export_vrm(in_memory("a.vrm", bytes), std::nullopt, options);
  ASSERT_TRUE(own) << to_string(own.diagnostics);
  EXPECT_TRUE(own->bytes == export_vrm(avatar, options)->bytes);
  EXPECT_THAT(own->losses, ::testing::IsEmpty());
  EXPECT_EQ(load_model_from_memory(in_memory("b.vrm", own->bytes))->embedded_rig,
            avatar.model_file->embedded_rig);
}

TEST(Export, FromMemoryTakesAnImageFromTheHostAndNeverFromTheDisk) {
  testing::ScratchFolder folder;
  const auto png = [](const std::string& text) {
    return std::string("\x89PNG\r\n\x1A\n\0\0\0\6tEXt", 16) + text +
           std::string("crc.\0\0\0\0IENDcrc.", 16);
  };
  const std::string secret = folder.write("a.png", png("secret")).generic_string();
  const std::string gltf = R"({"asset": {"version": "2.0"}, "nodes": [{}],
      "images": [{"uri": ")" +
                           secret + R"("}], "textures": [{"source": 0}],
      "extensions": {"VRMC_vrm": {"humanoid": {}}}})";
  MemoryFile file = in_memory((folder.path() / "a.gltf").string(), gltf);
  EXPECT_THAT(export_vrm(file, std::nullopt)->bytes, ::testing::Not(HasSubstr("secret")));
  file.read_file = [&](const std::string&) {
    const std::string image = png("shared");
    const std::span bytes = std::as_bytes(std::span(image));
    return std::vector(bytes.begin(), bytes.end());
  };
  EXPECT_THAT(export_vrm(file, std::nullopt)->bytes, HasSubstr("shared"));
}

TEST(Export, FromMemoryKeepsTheAlphaBesideARealPmxsJpegs) {
  const std::filesystem::path path = testing::test_data("models/pmx/appearance-miku/amiku.pmx");
  FLOUNCE_SKIP_WITHOUT(path);
  const std::string bytes = testing::read_file(path);
  MemoryFile file = in_memory("amiku.pmx", bytes);
  file.read_file = [&](const std::string& name) {
    const std::filesystem::path beside = path.parent_path() / name;
    const std::string image = exists(beside) ? testing::read_file(beside) : "";
    const std::span content = std::as_bytes(std::span(image));
    return std::vector(content.begin(), content.end());
  };
  const ExportOptions options{.licence = {.authors = {"Flounce"}}, .clips = Clips()};
  EXPECT_TRUE(export_vrm(file, std::nullopt, options)->bytes ==
              export_vrm(*load_avatar(path), options)->bytes);
}

TEST(Export, OfARealPmxNamesItsSphereMapsAsLost) {
  const std::filesystem::path file = testing::test_data("models/pmx/appearance-miku/amiku.pmx");
  FLOUNCE_SKIP_WITHOUT(file);
  const Result<ExportedVrm> made =
      export_vrm(*load_avatar(file), {.licence = {.authors = {"Flounce"}}, .clips = Clips()});
  EXPECT_THAT(made->losses,
              ::testing::Contains(::testing::Field(&VrmLoss::what, HasSubstr("sphere maps"))));
}

TEST(Export, ProgressRisesAndCancels) {
  const Avatar avatar = belle("belle.vrm");
  const std::string bytes = testing::read_file(avatar.model_path);
  const ExportOptions options{.clips = one_run(*avatar.model_file)};
  for (const double stop : {0.3, 0.9}) {  // While it tunes, and while it measures.
    std::vector<double> seen;
    const Result<ExportedVrm> made =
        export_vrm(in_memory("a.vrm", bytes), jointed_hair(), options, [&](double fraction) {
          seen.push_back(fraction);
          return fraction < stop;
        });
    EXPECT_FALSE(made.value.has_value());
    EXPECT_FALSE(made.diagnostics.has_errors());
    EXPECT_TRUE(std::ranges::is_sorted(seen));
    EXPECT_NEAR(seen.back(), stop, 0.01);
  }
}

TEST(RigForVrm, IsTheSameOnAnyNumberOfThreadsAndThenLosesNothing) {
  const Avatar avatar = belle("belle.glb");
  const ModelFile& file = *avatar.model_file;
  const Clips clips = one_run(file);
  const Result<VrmRig> made = rig_for_vrm(file, jointed_hair(), clips);
  ASSERT_TRUE(made) << to_string(made.diagnostics);
  EXPECT_THAT(to_string(made->losses.at(0)), HasSubstr("nearest springs"));
  EXPECT_EQ(rig_for_vrm(file, jointed_hair(), clips, {.parallel_for = on_two_threads})->rig,
            made->rig);

  const Result<VrmRig> again = rig_for_vrm(file, made->rig, clips);
  EXPECT_THAT(again->losses, ::testing::IsEmpty());
  EXPECT_GT(again->deviation.swing, 0.005);
  EXPECT_EQ(again->deviation.worst, 0.0);
}

TEST(RigForVrm, TuningBringsSpringsNearerToTheBodiesInAClipThatItNeverSaw) {
  const Avatar avatar = belle("belle.glb");
  const ModelFile& file = *avatar.model_file;
  const Clip walk = load_clips("builtin:walk", file)->front();
  const auto tips_under = [&](const Rig& rig) {
    Character character(*compile(rig, file.model));
    std::vector<Transform> pose = rest_pose(*file.model);
    std::vector<Transform> shown(pose.size());
    std::vector<glm::vec3> tips;
    for (int frame = 0; frame < 240; ++frame) {
      sample_clip(walk, std::fmod(frame / 60.0, walk.duration), pose);
      character.update({.pose = pose}, 1.0 / 60.0);
      character.write_model_pose(shown);
      tips.push_back(shown[*find_bone(*file.model, "HairSideL3")].position);
    }
    return tips;
  };
  const std::vector<glm::vec3> bodies = tips_under(jointed_hair());
  const auto miss_of = [&](const Rig& rig) {
    const std::vector<glm::vec3> tips = tips_under(rig);
    return std::transform_reduce(tips.begin(), tips.end(), bodies.begin(), 0.0F, std::plus(),
                                 [](const auto& a, const auto& b) { return glm::distance(a, b); });
  };
  Clips others = trial_clips(file, {});
  std::erase_if(others, [&](const auto& clip) { return clip->name == walk.name; });
  const float tuned = miss_of(rig_for_vrm(file, jointed_hair(), others)->rig);
  EXPECT_LT(tuned, miss_of(rig_for_vrm(file, jointed_hair(), {})->rig));
  EXPECT_LT(tuned, 0.75F * miss_of({}));
}

}  // namespace
}  // namespace flounce
