#include <gmock/gmock.h>

#include <QTest>

#include "autorig/locks.hpp"
#include "document/painting.hpp"
#include "editor/window/driver.hpp"

namespace flounce::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

/// Belle with no rig, standing still and seen from behind, where her coat is.
class PaintWindow : public Window {
 protected:
  static constexpr glm::dvec3 on_coat{0.0, 0.75, -0.24};
  static constexpr glm::dvec3 on_skirt{0.0, 0.3, -0.37};

  void SetUp() override {
    Window::SetUp();
    ASSERT_TRUE(window->files().open(copy_sample("belle/belle.glb")));
    workspace().session().playback().set_clip(nullptr);
    play(0.05);
    look_at(on_coat, 3.0, 180.0);
  }

  void make_coat_cloth() {
    press("C");
    click(on_coat);
    ASSERT_THAT(rig().cloths, SizeIs(1));
    play(0.05);
  }

  const Blueprint& blueprint() { return workspace().character().blueprint(); }
  const ClothMesh& coat() { return blueprint().cloth_mesh(0); }

  /// The coat's particle nearest to a point on its back, as that is seen from behind.
  Index particle_at(double x, double y) {
    return std::ranges::min(coat().particles, {}, [&](Index vertex) {
      const glm::dvec3 place = coat().rest_positions[vertex];
      return place.z > 0.0 ? 1.0 : std::hypot(place.x - x, place.y - y);
    });
  }
  glm::dvec3 shown(Index vertex) { return cloth_points(workspace().character(), 0).at(vertex); }
  double stray(Index vertex) {
    std::vector<glm::vec3> targets;
    workspace().character().cloth_targets(0, targets);
    return glm::distance(workspace().character().cloth_vertices(0).positions[vertex],
                         targets[vertex]);
  }
  void run_for(double seconds) {
    const ModelFile& file = *workspace().session().avatar().model_file;
    workspace().session().playback().set_clip(
        std::make_shared<Clip>(load_clips("builtin:run", file)->front()));
    play(seconds);
  }
};

TEST_F(PaintWindow, HerCoatIsMadeClothItsPinsArePaintedAndAllIsUndoneRedoneAndSaved) {
  const Rig bare = rig();
  make_coat_cloth();
  const Rig as_cloth = rig();
  EXPECT_THAT(workspace().problems(), IsEmpty());
  EXPECT_THAT(rig().cloths[0].bones, ::testing::Each(::testing::StartsWith("Coat")));
  EXPECT_THAT(rig().cloths[0].bones, SizeIs(9));
  const Index left = particle_at(0.12, 0.75);
  const Index right = particle_at(-0.12, 0.75);
  const Index hem = particle_at(0.0, 0.58);
  ASSERT_TRUE(coat().is_free(left) && coat().is_free(right));

  press("V");
  drag(shown(particle_at(0.1, 0.88)), shown(left));
  const Rig painted = rig();
  EXPECT_THAT(painted.cloths[0].strokes, SizeIs(2)) << "one, and its mirror image";
  const std::vector<Index> pins = coat().pinned;
  run_for(0.5);
  EXPECT_LT(stray(left), 1e-5);
  EXPECT_LT(stray(right), 1e-5);
  EXPECT_GT(stray(hem), 0.01);

  for (const auto& [keys, expected] : {std::pair("Ctrl+Z", &as_cloth),
                                       {"Ctrl+Z", &bare},
                                       {"Ctrl+Y", &as_cloth},
                                       {"Ctrl+Y", &painted}}) {
    press(keys);
    EXPECT_TRUE(rig() == *expected && blueprint().rig() == *expected) << keys;
  }
  answer("belle.rig.json");
  press("Ctrl+S");
  const Result<Avatar> saved = load_avatar(folder.path() / "belle.glb");
  ASSERT_TRUE(saved) << to_string(saved.diagnostics);
  EXPECT_TRUE(saved->rig_file.rig.cloths == painted.cloths);
  EXPECT_EQ(saved->blueprint.cloth_mesh(0).pinned, pins);
}

TEST_F(PaintWindow, HoveringLightsWhatAClickTakesFromTheStrands) {
  answer("OK");
  choose("autorig");
  const std::size_t colliders = rig().bodies.size();
  const auto strands_named = [&](const char* name) {
    return std::ranges::count(rig().strands, name, &Strand::name);
  };
  ASSERT_EQ(strands_named("skirt") + strands_named("cape"), 2);
  press("C");
  const auto lit_at = [&](const glm::dvec3& point) {
    hover(point);
    return window->viewport().draw_list().on_top.tints.size();
  };
  EXPECT_EQ(lit_at({0.25, 1.3, 0.0}), 0U) << "her arm";
  const std::size_t lit = lit_at(on_skirt);
  click(on_skirt);
  EXPECT_EQ(own_triangles(blueprint().cloth_mesh(0)).size(), lit);
  EXPECT_EQ(strands_named("skirt"), 0);
  EXPECT_EQ(strands_named("cape"), 1);
  click(on_coat);
  EXPECT_EQ(strands_named("cape"), 0);
  EXPECT_THAT(rig().cloths, SizeIs(2));
  EXPECT_THAT(rig().bodies, SizeIs(colliders));
  EXPECT_THAT(workspace().problems(), IsEmpty());

  press("Q");
  look_at({0.0, 1.15, 0.0}, 3.0, 0.0);
  click({0.0, 1.15, 0.1});
  EXPECT_EQ(workspace().selection().at(0).kind, ItemKind::bone) << "she shares the coat's mesh";
}

TEST_F(PaintWindow, AMaxDistanceIsPaintedSmoothedAndErased) {
  make_coat_cloth();
  const Index left = particle_at(0.2, 0.62);
  const Index right = particle_at(-0.2, 0.62);
  const auto value = [&](Index vertex) {
    return PaintMap(blueprint(), 0, Painted::max_distance).at(vertex);
  };
  const float unpainted = value(left);
  press("V");
  push("brush_max_distance");
  push("brush_mirror");
  type("brush_distance", "0.004");
  type("brush_radius", "0.08");
  press("]");
  click(shown(left));
  ASSERT_THAT(rig().cloths[0].strokes, SizeIs(1));
  EXPECT_EQ(rig().cloths[0].strokes[0].radius, 0.1F);
  EXPECT_EQ(value(left), 0.004F);
  EXPECT_EQ(value(right), unpainted);

  push("brush_smooth");
  click(shown(left));
  EXPECT_GT(value(left), 0.01F);
  EXPECT_LT(value(left), unpainted / 2.0F);
  push("brush_erase");
  click(shown(left));
  EXPECT_EQ(value(left), unpainted);
  click(shown(right));
  EXPECT_THAT(rig().cloths[0].strokes, SizeIs(3)) << "a stroke that changes nothing is not kept";
  push("brush_clear");
  EXPECT_THAT(rig().cloths[0].strokes, IsEmpty());
}

TEST_F(PaintWindow, AStrokeActsBeforeItEndsAndAnUndoOrAnotherFileEndsIt) {
  make_coat_cloth();
  press("V");
  const Index vertex = particle_at(0.1, 0.75);
  hold(shown(vertex), {0, 30});
  ASSERT_TRUE(QTest::qWaitFor([&] { return !coat().is_free(vertex); }));
  press("Ctrl+Z");
  press("Ctrl+Z");
  QTest::mouseMove(&window->viewport(), window->viewport().rect().center());
  release();
  EXPECT_THAT(rig().cloths, IsEmpty());
  EXPECT_EQ(workspace().document().redo_label(), "Make cloth");

  press("Ctrl+Y");
  play(0.05);
  hold(shown(vertex), {0, 30});
  ASSERT_TRUE(QTest::qWaitFor([&] { return !coat().is_free(vertex); }));
  ASSERT_FALSE(workspace().open(copy_sample("pendulum/hat.glb")).has_errors());
  release();
  EXPECT_THAT(rig().cloths, IsEmpty());
}

TEST_F(Window, RealGarmentsAreClickedIntoCloth) {
  for (const auto& [name, height, garment] :
       {std::tuple("models/gltf/vroid.glb", 0.88, "cloth"),  // Her shorts.
        {"models/pmx/appearance-miku/amiku.pmx", 0.85, "skirt"}}) {
    FLOUNCE_SKIP_WITHOUT(testing::test_data(name));
    ASSERT_FALSE(workspace().open(testing::test_data(name)).has_errors());
    play(0.05);
    look_at({0.0, height, 0.0}, 3.0, front_of(stage().scene()));
    press("C");
    click({0.0, height, 0.0});
    ASSERT_THAT(rig().cloths, SizeIs(1)) << name;
    EXPECT_EQ(rig().cloths[0].name, garment);
    EXPECT_FALSE(workspace().problems().has_errors());
    EXPECT_FALSE(workspace().character().blueprint().cloth_mesh(0).pinned.empty());
  }
}

TEST_F(Window, ALockIsGivenBonesInACopyOfTheModelWhichIsKeptOnlyIfSaved) {
  const std::string bytes = testing::with_bones_in_last_mesh(testing::puppet_with_locks())->bytes;
  const std::filesystem::path model = folder.write("doll.glb", bytes);
  ASSERT_TRUE(window->files().open(model));
  play(0.05);
  const glm::dvec3 on_lock = testing::lock_top - glm::vec3(0.0F, 0.1F, 0.0F);
  look_at(on_lock, 2.0, 180.0);
  const auto has_bones = [&] {
    return find_bone(workspace().model(), "Hair2_1").value.has_value();
  };
  press("J");
  click(on_lock);
  ASSERT_TRUE(has_bones());
  EXPECT_THAT(workspace().problems(), IsEmpty());
  EXPECT_THAT(workspace().character().blueprint().strands(), SizeIs(1));
  EXPECT_EQ(window->viewport().camera().target, on_lock);
  press("Ctrl+Z");
  EXPECT_FALSE(has_bones());
  click(on_lock);
  press("Ctrl+Z");
  press("Ctrl+Y");
  ASSERT_TRUE(has_bones());

  answer("doll-bones-2.rig.json");
  press("Ctrl+S");
  for (const char* name : {"doll-bones-2.rig.json", "doll-bones-2.glb"}) {
    ASSERT_TRUE(window->files().open(folder.path() / name));
    EXPECT_THAT(rig().strands.at(0).roots, ElementsAre("Hair2_1"));
    EXPECT_THAT(workspace().problems(), IsEmpty()) << name;
  }
  EXPECT_EQ(rig().model, "doll-bones-2.glb");
  EXPECT_FALSE(exists(folder.path() / "doll-bones.glb"));
  EXPECT_EQ(testing::read_file(model), bytes);
}

TEST_F(Window, AddedBonesLeaveTheOldRigTheTransportAndAnOpenedCopyAlone) {
  folder.write("doll.glb", testing::with_bones_in_last_mesh(testing::puppet_with_locks())->bytes);
  const std::string old_rig = R"({"version": 1, "model": "doll.glb"})";
  ASSERT_TRUE(window->files().open(folder.write("doll.rig.json", old_rig)));
  play(0.05);
  const glm::dvec3 on_lock = testing::lock_top - glm::vec3(0.0F, 0.1F, 0.0F);
  look_at(on_lock, 2.0, 180.0);
  press("Space");
  press("J");
  click(on_lock);
  EXPECT_FALSE(workspace().session().playback().playing());
  answer("Cancel");  // It asks for a new name.
  press("Ctrl+S");
  EXPECT_EQ(testing::read_file(folder.path() / "doll.rig.json"), old_rig);
  answer("Discard");
  ASSERT_TRUE(window->files().open(folder.path() / "doll-bones.glb"));
  EXPECT_TRUE(exists(folder.path() / "doll-bones.glb"));
}

}  // namespace
}  // namespace flounce::editor
