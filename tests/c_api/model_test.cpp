
#include "c_api/pair.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

/// The mascot, made again from the arrays that it gives.
Owned<FlounceModel> mascot_from_arrays() {
  const FlounceModel* source = mascot().model;
  const auto bones = list_of<FlounceBone>(flounce_model_get_bones, source);
  const auto meshes = list_of<FlounceMesh>(flounce_model_get_meshes, source);
  const auto morphs = list_of<FlounceMorph>(flounce_model_get_morphs, source);
  const auto targets = list_of<FlounceMorphTarget>(flounce_model_get_morph_targets, source);
  const FlounceModelDefinition arrays{sizeof arrays,  0,
                                      bones.data(),   bones.size(),
                                      meshes.data(),  meshes.size(),
                                      morphs.data(),  morphs.size(),
                                      targets.data(), targets.size()};
  return own(flounce_model_destroy, flounce_model_create, &arrays);
}

TEST(CApiModel, OneFromArraysMovesAsTheLoadedOneDoes) {
  const std::string rig = to_utf8(source_file("samples/mascot/mascot.rig.json"));
  Pair pair;
  // Every handle but the character's is gone before it runs.
  ok(flounce_character_set_blueprint(pair.c,
                                     own(flounce_blueprint_destroy, flounce_blueprint_compile_file,
                                         mascot_from_arrays().get(), rig.c_str())
                                         .get()));
  pair.cpp.set_blueprint(mascot().avatar.blueprint);
  const std::array weights{1.0F, 1.0F};
  pair.play(20);
  const FlounceFrame frame{.size = sizeof frame, .morph_weights = weights.data(), .morph_count = 2};
  ok(flounce_character_update(pair.c, &frame, 0.02));
  pair.cpp.update({.morph_weights = weights}, 0.02);

  for (Index mesh = 0; mesh < 2; ++mesh) {  // One has tissue, and both have morphs.
    std::vector<glm::vec3> expected(pair.cpp.blueprint().model().meshes[mesh].positions.size());
    pair.cpp.write_vertices(mesh, expected);
    std::vector<FlounceVec3> found(expected.size());
    ok(flounce_character_get_vertices(pair.c, mesh, found.data(), nullptr, found.size(), nullptr));
    float worst = 0.0F;
    for (std::size_t i = 0; i < found.size(); ++i) {
      worst = std::max(worst, glm::distance(expected[i], {found[i].x, found[i].y, found[i].z}));
    }
    EXPECT_LT(worst, 1e-5F);  // Weights are normalised anew, which rounds them.
  }

  const FlounceBlueprint* blueprint = nullptr;
  const FlounceModel* model = nullptr;
  ok(flounce_character_get_blueprint(pair.c, &blueprint));
  ok(flounce_blueprint_get_model(blueprint, &model));
  EXPECT_TRUE(list_of<FlounceClipInfo>(flounce_model_get_clips, model).empty());
  EXPECT_STREQ(list_of<FlounceMesh>(flounce_model_get_meshes, model).at(5).material, "Cape");
}

TEST(CApiModel, SparseTargetsHoldWhatTheFullOnesDo) {
  const FlounceModel* model = mascot().model;
  const auto meshes = list_of<FlounceMesh>(flounce_model_get_meshes, model);
  const auto full = list_of<FlounceMorphTarget>(flounce_model_get_morph_targets, model).at(0);
  const auto sparse =
      list_of<FlounceSparseMorphTarget>(flounce_model_get_sparse_morph_targets, model).at(0);
  std::vector<float> heights(meshes.at(sparse.mesh).vertex_count);
  ASSERT_GT(sparse.position_count, 0U);
  for (const FlounceOffset& entry : std::span(sparse.positions, sparse.position_count)) {
    heights.at(entry.vertex) = entry.offset.y;
  }
  EXPECT_TRUE(std::ranges::equal(heights, std::span(full.positions, heights.size()), {}, {},
                                 &FlounceVec3::y));
}

TEST(CApiModel, AVrmLoadsFromMemoryWithItsBufferClipAndSprings) {
  const std::string gltf =
      R"({"asset": {"version": "2.0"}, "nodes": [{"name": "a", "children": [1]}, {"translation": [0, -1, 0]}],
      "buffers": [{"uri": "keys.bin"}], "bufferViews": [{"buffer": 0, "byteLength": 12}],
      "accessors": [{"bufferView": 0, "type": "SCALAR", "count": 1, "componentType": 5126},
                    {"bufferView": 0, "type": "VEC3", "count": 1, "componentType": 5126}],
      "animations": [{"samplers": [{"input": 0, "output": 1}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
      "extensions": {"VRMC_springBone": {"springs": [{"name": "hair", "joints": [{"node": 0}, {"node": 1}]}]}}})";
  std::array keys{2.0F, 0.0F, 0.0F};
  const auto read = [](void* user, const char* name, size_t* count) -> const void* {
    *count = sizeof keys;
    return std::string_view(name) == "keys.bin" ? user : nullptr;
  };
  FlounceMemoryFile file{sizeof file, 0, "a.vrm", gltf.data(), gltf.size(), read, keys.data()};
  const auto model = own(flounce_model_destroy, flounce_model_load_memory, &file, 0.0F);
  FlounceClipInfo info{.size = sizeof info};
  ok(flounce_clip_get_info(
      own(flounce_clip_destroy, flounce_clip_load_memory, model.get(), &file, 0U).get(), &info));
  EXPECT_EQ(info.duration, 2.0);
  FlouncePart hair{};
  ok(flounce_blueprint_find_part(
      own(flounce_blueprint_destroy, flounce_blueprint_compile_embedded, model.get()).get(),
      FLOUNCE_PART_STRAND, "hair", &hair));

  file.read_file = nullptr;
  FlounceModel* none = nullptr;
  EXPECT_EQ(flounce_model_load_memory(&file, 0.0F, &none), FLOUNCE_BAD_INPUT);
  EXPECT_THAT(flounce_last_error(), ::testing::HasSubstr("keys.bin"));
}

TEST(CApiModel, ABareMeshIsCompletedAndABadOneNamed) {
  const FlounceBone bone{.size = sizeof bone, .parent = FLOUNCE_NO_INDEX};
  const std::array<FlounceVec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
  FlounceTriangle triangle{{0, 1, 2}};
  const FlounceMesh mesh{sizeof mesh, 0, "sail", nullptr, corners.data(), 3, &triangle, 1};
  const FlounceModelDefinition arrays{sizeof arrays, 0, &bone, 1, &mesh, 1};
  const auto model = own(flounce_model_destroy, flounce_model_create, &arrays);
  const FlounceMesh whole = list_of<FlounceMesh>(flounce_model_get_meshes, model.get()).at(0);
  EXPECT_EQ(whole.normals[2].z, 1.0F);
  EXPECT_EQ(whole.influences[2].weight, 1.0F);
  EXPECT_EQ(whole.uvs, nullptr);
  EXPECT_TRUE(same_bytes(list_of<FlounceTransform>(flounce_model_get_rest_pose, model.get()),
                         std::array{Transform{}}));

  triangle.vertices[2] = 3;
  FlounceModel* refused = model.get();
  EXPECT_TRUE(failed(flounce_model_create(&arrays, &refused), FLOUNCE_BAD_INPUT,
                     R"(mesh "sail": a triangle names a vertex that does not exist)"));
  EXPECT_EQ(refused, nullptr);
}

TEST(CApiModel, LoadsAModelAtAScaleWithClipsFromAFile) {
  ScratchFolder folder;
  const std::string file =
      to_utf8(folder.write("帽子.glb", read_file(source_file("samples/mascot/mascot.glb"))));
  auto model = own(flounce_model_destroy, flounce_model_load, file.c_str(), 2.0F);
  Index hips = 0;
  ok(flounce_model_find_bone(model.get(), "Hips", &hips));
  const auto rest = list_of<FlounceTransform>(flounce_model_get_rest_pose, model.get());
  EXPECT_FLOAT_EQ(rest[hips].position.y, 2 * 0.25F);

  const auto own_clip = own(flounce_clip_destroy, flounce_clip_create, model.get(), 2U);
  const auto read = own(flounce_clip_destroy, flounce_clip_load, model.get(), file.c_str(), 2U);
  EXPECT_STREQ(list_of<FlounceClipInfo>(flounce_model_get_clips, model.get()).at(2).name, "jump");
  model.reset();
  auto info = sized<FlounceClipInfo>();
  ok(flounce_clip_get_info(read.get(), &info));
  EXPECT_STREQ(info.name, "jump");
  EXPECT_NEAR(info.duration, 1.3, 1e-6);
  auto first = rest;
  auto second = rest;
  ok(flounce_clip_sample(own_clip.get(), 0.6, first.data(), first.size(), nullptr, 0));
  ok(flounce_clip_sample(read.get(), 0.6, second.data(), second.size(), nullptr, 0));
  EXPECT_FALSE(same_bytes(first, rest));
  EXPECT_NEAR(first[hips].position.y, second[hips].position.y, 1e-6);
  EXPECT_TRUE(failed(flounce_clip_sample(read.get(), 0.6, first.data(), 61, nullptr, 0),
                     FLOUNCE_SHORT_BUFFER, "room for 61, and needs it for 62"));
}

TEST(CApiModel, ABlueprintsModelTakesClipsByTheRolesThatItsRigNames) {
  const std::string rig = R"({"version": 1, "humanoid": {"head": "Quiff1"}})";
  const auto blueprint = own(flounce_blueprint_destroy, flounce_blueprint_compile_text,
                             mascot().model, rig.c_str(), rig.size(), nullptr);
  const FlounceModel* named = nullptr;
  ok(flounce_blueprint_get_model(blueprint.get(), &named));
  Index quiff = 0;
  ok(flounce_model_find_bone(named, "Quiff1", &quiff));
  const std::string file = to_utf8(source_file("samples/skirt/skirt.glb"));
  const auto rest = list_of<FlounceTransform>(flounce_model_get_rest_pose, named);
  const auto turns_quiff = [&](const FlounceModel* model) {
    auto pose = rest;
    const auto clip = own(flounce_clip_destroy, flounce_clip_load, model, file.c_str(), 0U);
    ok(flounce_clip_sample(clip.get(), 0.3, pose.data(), pose.size(), nullptr, 0));
    return !same_bytes(std::vector{pose[quiff]}, std::vector{rest[quiff]});
  };
  EXPECT_TRUE(turns_quiff(named));
  EXPECT_FALSE(turns_quiff(mascot().model));
}

TEST(CApiModel, ABlueprintListsItsPartsAndItsCloth) {
  const FlounceBlueprint* blueprint = mascot().blueprint.get();
  const Blueprint& twin = mascot().avatar.blueprint;
  const auto parts =
      list_of<FlouncePartInfo>(flounce_blueprint_get_parts, blueprint, FLOUNCE_PART_NONE);
  EXPECT_EQ(parts.size(), twin.bodies().size() + twin.constraints().size() + 3 + 3 + 1);
  for (const FlouncePartInfo& info : parts) {
    EXPECT_TRUE(same_bytes(mascot().part(info.part.kind, info.name), info.part));
  }
  EXPECT_EQ(parts.at(0).bone, twin.bone_of(0));
  EXPECT_EQ(
      list_of<FlouncePartInfo>(flounce_blueprint_get_parts, blueprint, FLOUNCE_PART_STRAND).size(),
      3U);
  EXPECT_TRUE(
      same_bytes(list_of<Index>(flounce_blueprint_get_soft_meshes, blueprint), twin.soft_meshes()));
  EXPECT_TRUE(same_bytes(list_of<Index>(flounce_blueprint_get_soft_vertices, blueprint, 0),
                         twin.soft_vertices(0)));

  const ClothMesh& cape = twin.cloth_mesh(0);
  auto mesh = sized<FlounceClothMesh>();
  ok(flounce_blueprint_get_cloth_mesh(blueprint, 0, &mesh));
  EXPECT_TRUE(same_bytes(std::span(mesh.rest_positions, mesh.vertex_count), cape.rest_positions));
  EXPECT_TRUE(same_bytes(std::span(mesh.uvs, mesh.vertex_count), cape.uvs));
  EXPECT_TRUE(same_bytes(std::span(mesh.colors, mesh.vertex_count), cape.colors));
  EXPECT_TRUE(same_bytes(std::span(mesh.pinned, mesh.pinned_count), cape.pinned));
  const auto piece =
      list_of<FlounceClothPiece>(flounce_blueprint_get_cloth_pieces, blueprint, 0).at(0);
  EXPECT_EQ(piece.mesh, 5U);
  EXPECT_EQ(piece.vertex_count, 375U);
  EXPECT_TRUE(
      same_bytes(std::span(piece.triangles, piece.triangle_count), cape.pieces[0].triangles));
}

}  // namespace
}  // namespace flounce::testing
