// What a bake keeps of a model's materials, vertices and terms.
#include <nlohmann/json.hpp>
#include <sstream>

#include "assets/gltf/gltf_files.hpp"
#include "assets/mmd/mmd_files.hpp"
#include "assets/side_files.hpp"
#include "bake/images.hpp"
#include "flounce/bake.hpp"
#include "flounce/input.hpp"

namespace flounce::testing {
namespace {

using ::testing::HasSubstr;

class BakedLooks : public Gltf {
 protected:
  /// Bakes, and loads the file. Its JSON goes to `root`.
  ModelFile bake(const std::filesystem::path& input, double duration = 0.0) {
    Result<Bake> job = Bake::prepare(or_fail(load_input(input)), {.duration = duration});
    said = to_string(job.diagnostics);
    const std::string glb = or_fail(or_fail(std::move(job)).run()).glb;
    std::istringstream(glb.substr(20)) >> root;
    return or_fail(load_model(folder.write("baked.glb", glb)));
  }

  /// Of a PMX whose triangle covers the upper left of a row of four texels with these alphas.
  std::string alpha_mode(const std::array<int, 4>& alphas, float reach = 1.0F) {
    std::string tga{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 64, 0, 32, 8};
    for (int texel = 0; texel < 64 * 64; ++texel) {
      tga += {1, 1, 1, static_cast<char>(alphas.at(texel % 64 / 16))};
    }
    folder.write("skin.tga", tga);
    pmx::Document file = triangle_pmx();
    file.textures = {"skin.tga"};
    file.materials[0].texture = 0;
    file.vertices[0].uv = {0, 0};
    file.vertices[1].uv = {0, 1};
    file.vertices[2].uv = {reach, 0};
    bake(folder.write("a.pmx", pmx_bytes(file)));
    return root["materials"][0].value("alphaMode", "OPAQUE");
  }

  nlohmann::json root;
};

TEST_F(BakedLooks, APmxMaterialIsOpaqueMaskedOrBlendedAsItsPartOfTheImageIs) {
  EXPECT_EQ(alpha_mode({255, 255, 255, 255}), "OPAQUE");
  EXPECT_EQ(alpha_mode({255, 255, 0, 255}), "MASK");
  EXPECT_EQ(alpha_mode({255, 128, 0, 255}), "BLEND");
  EXPECT_EQ(alpha_mode({255, 255, 128, 0}, 0.5F), "OPAQUE");
}

TEST_F(BakedLooks, AJpegTakesTheAlphaBesideItUnlessThatIsALinkToAnotherFolder) {
  const std::string jpeg = read_file(source_file("samples/belle/belle.jpg"));
  const AlphaImage size = alpha_of(with_alpha(jpeg, jpeg).value_or(""));
  const std::string grey(size.alpha.size(), '\x80');
  const std::string alpha =
      "P5 " + std::to_string(size.width) + ' ' + std::to_string(size.height) + " 255\n" + grey;
  folder.write("a.b.jpga.jpg", jpeg);
  pmx::Document file = triangle_pmx();
  file.textures = {"a.b.jpga.jpg"};
  file.materials[0].texture = 0;
  const auto baked_image = [&] {
    return std::string(
        as_text(bake(folder.write("a.pmx", pmx_bytes(file))).model->textures.at(0).bytes));
  };
  EXPECT_EQ(baked_image(), jpeg);

  const std::filesystem::path beside = folder.write("a.b.alpha.png", alpha);
  EXPECT_THAT(alpha_of(baked_image()).alpha, ::testing::Each(0x80));
  EXPECT_EQ(root["materials"][0]["alphaMode"], "BLEND");

  ScratchFolder elsewhere;
  std::filesystem::remove(beside);
  std::filesystem::create_symlink(elsewhere.write("private.png", alpha), beside);
  EXPECT_EQ(baked_image(), jpeg);
  EXPECT_THAT(said, HasSubstr("a.b.alpha.png"));
}

TEST_F(BakedLooks, APmxKeepsItsAmbientColourItsCommentAndItsMorphs) {
  pmx::Document file = triangle_pmx();
  file.materials[0].shading.colors = {.diffuse = {0, 0, 0, 1}, .ambient = glm::vec3(1)};
  file.morphs = {
      {.name = "scroll", .uvs = {{1, {0.5F, 0}}}},
      {.name = "fade", .materials = {{.multiplies = true, .colors = {.diffuse = {1, 1, 1, 0}}}}}};
  const ModelFile still = bake(folder.write("a.pmx", pmx_bytes(file)));
  EXPECT_FALSE(still.model->materials.at(0).blended);
  EXPECT_EQ(still.model->materials[0].base_color, glm::vec4(1));
  EXPECT_EQ(still.model->meshes.at(0).morph_targets.at(0).uvs[1], glm::vec2(0.5F, 0));
  EXPECT_EQ(root["asset"]["copyright"], "a comment");

  folder.write("a.vmd", vmd_bytes({.morphs = {{"fade", 0, 0.0F}, {"fade", 30, 1.0F}}}));
  bake(folder.write("a.scene.json",
                    R"({"version": 1, "characters": [{"model": "a.pmx", "clip": "a.vmd"}]})"),
       1.0);
  EXPECT_EQ(root["materials"][0]["alphaMode"], "BLEND");
  EXPECT_THAT(root["animations"].dump(),
              HasSubstr("/materials/0/pbrMetallicRoughness/baseColorFactor"));
}

TEST_F(BakedLooks, AVrmKeepsItsTermsAndSaysWhenTheyForbidTheCopy) {
  const auto under = [&](const std::string& licence) {
    return bake(
        write(R"("nodes": [{}], "extensions": {"VRM": {"meta": {"author": "A", "licenseName": ")" +
              licence + "\"}}}"));
  };
  EXPECT_EQ(under("CC_BY_ND").licence.authors, std::vector<std::string>{"A"});
  EXPECT_THAT(said, HasSubstr("warning: its terms forbid sharing a changed copy"));
  under("CC0");
  EXPECT_EQ(said, "");
}

TEST_F(BakedLooks, ClothOnSharedVerticesIsBakedInTheFilesNumbering) {
  add<float>("VEC3", 6, {5, 0, 0, 6, 0, 0, 5, 1, 0, 0, 1, 0, 1, 1, 0, 0, 0.9F, 1});
  add<std::uint8_t>("SCALAR", 3, {0, 1, 2}, R"("componentType": 5121)");
  add<std::uint8_t>("SCALAR", 3, {3, 5, 4}, R"("componentType": 5121)");
  write(R"("nodes": [{"mesh": 0}], "materials": [{"name": "flag"}], "meshes": [{"name": "both",
      "primitives": [{"attributes": {"POSITION": 0}, "indices": 1}, {"attributes": {"POSITION": 0}, "indices": 2, "material": 0}]}])");
  for (const char* subdivide : {"0", "1"}) {
    const auto rig = folder.write(
        "データ/a.rig.json",
        R"({"version": 1, "model": "Модель.GLTF", "cloths": [{"name": "flag", "mesh": "both",
        "material": "flag", "pins": [{"above": 0.99}], "subdivide": )" +
            std::string(subdivide) + "}]}");
    const ModelFile file = bake(rig, 0.5);
    Stage live(or_fail(load_input(rig)));
    for (int frame = 1; frame <= 30; ++frame) {
      live.advance_to(frame / 60.0);
    }
    const Posed posed(*file.model, file.clips.at(0), 0.5);
    EXPECT_EQ(posed.vertices(0), Posed(*file.model).vertices(0));
    EXPECT_LT(posed.vertices(1).at(2).y, 0.7F);
    EXPECT_THAT(posed.vertices(1).at(2),
                is_near(live.characters()[0].cloth_vertices(0).positions[2], 1e-3F));
  }
}

}  // namespace
}  // namespace flounce::testing
