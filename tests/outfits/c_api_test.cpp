// The C API of outfits and rigs as text, against the C++ API.
#include <gmock/gmock.h>

#include "flounce/flounce.h"
#include "flounce/transfer.hpp"
#include "outfits/wardrobe.hpp"

namespace flounce::testing {
namespace {

template <typename Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// Calls a function whose last argument takes a new handle.
template <typename Handle, typename Function, typename... Arguments>
Owned<Handle> make(void (*destroy)(Handle*), Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  if (function(arguments..., &handle) != FLOUNCE_OK) {
    throw std::runtime_error(flounce_last_error());
  }
  return {handle, destroy};
}

template <typename Function, typename Handle>
std::string text_of(Function function, const Handle* handle) {
  std::size_t count = 0;
  EXPECT_EQ(function(handle, nullptr, 0, &count), FLOUNCE_OK);
  std::string text(count, '?');
  EXPECT_EQ(function(handle, text.data(), count, nullptr), FLOUNCE_OK);
  return text.substr(0, text.find('\0'));
}

std::string sample(const std::string& name) { return source_file("samples/" + name).string(); }

Owned<FlounceBlueprint> c_belle() {
  return make(flounce_blueprint_destroy, flounce_blueprint_load, nullptr,
              sample("belle/strands.rig.json").c_str());
}

TEST(COutfits, AHostDressesARunningCharacter) {
  const auto bare = c_belle();
  const auto wig = make(flounce_outfit_destroy, flounce_outfit_load,
                        sample("belle/twintails.glb").c_str(), nullptr);
  const auto model =
      make(flounce_model_destroy, flounce_model_load, sample("belle/scarf.glb").c_str(), 0.0F);
  const std::string json = read_file(sample("belle/scarf.rig.json"));
  const auto scarf = make(flounce_outfit_destroy, flounce_outfit_create, model.get(), json.data(),
                          json.size(), nullptr);
  const std::array wears{
      FlounceWear{.size = sizeof(FlounceWear), .outfit = wig.get(), .scale = 1.1F},
      FlounceWear{.outfit = scarf.get(), .name = "scarf", .offset = {0.0F, 0.0F, 0.01F}}};
  const auto dressed = make(flounce_blueprint_destroy, flounce_blueprint_dress, bare.get(),
                            wears.data(), wears.size());

  std::array outfits{must(load_outfit(sample("belle/twintails.glb"))),
                     must(load_outfit(sample("belle/scarf.glb")))};
  outfits[0].scale = 1.1F;
  outfits[1].offset.z = 0.01F;
  const Blueprint peer = must(dress(belle(), outfits)).blueprint;
  EXPECT_EQ(text_of(flounce_blueprint_get_rig, dressed.get()), to_json(peer.rig()));
  std::array<FlounceWornOutfit, 2> worn{{{.size = sizeof(FlounceWornOutfit)}}};
  ASSERT_EQ(flounce_blueprint_get_outfits(dressed.get(), worn.data(), worn.size(), nullptr),
            FLOUNCE_OK);
  EXPECT_STREQ(worn[1].name, "scarf");
  EXPECT_EQ(worn[1].first_mesh, peer.outfits()[1].first_mesh);
  EXPECT_EQ(std::vector(worn[1].bones, worn[1].bones + worn[1].bone_count),
            peer.outfits()[1].bones);

  const auto character = make(flounce_character_destroy, flounce_character_create, bare.get());
  ASSERT_EQ(flounce_character_set_blueprint(character.get(), dressed.get()), FLOUNCE_OK);
  std::vector<FlounceTransform> pose(peer.model().bones.size());
  ASSERT_EQ(flounce_character_get_local_pose(character.get(), pose.data(), pose.size(), nullptr),
            FLOUNCE_OK);
  const Index root = must(find_bone(peer.model(), "scarf:ScarfL1"));
  EXPECT_EQ(pose[root].position.z, peer.model().bones[root].rest.position.z);
}

TEST(COutfits, AHostReadsTheEmbeddedRigAndAddsToIt) {
  const auto model =
      make(flounce_model_destroy, flounce_model_load, sample("belle/belle.vrm").c_str(), 0.0F);
  Rig rig = must(load_model(sample("belle/belle.vrm"))).embedded_rig;
  ASSERT_FALSE(rig.strands.empty());
  EXPECT_EQ(text_of(flounce_model_get_embedded_rig, model.get()), to_json(rig));

  const auto base =
      make(flounce_blueprint_destroy, flounce_blueprint_compile_embedded, model.get());
  const std::string json =
      R"({"version": 1, "tissues": [{"name": "cheek", "region": {"bone": "Head"}}]})";
  const auto more = make(flounce_blueprint_destroy, flounce_blueprint_extend, base.get(),
                         json.data(), json.size(), nullptr);
  rig.tissues = {{.name = "cheek", .region = {.bone = "Head"}}};
  EXPECT_EQ(text_of(flounce_blueprint_get_rig, more.get()), to_json(rig));
}

TEST(COutfits, AHostCarriesARigToAnotherModel) {
  const auto model =
      make(flounce_model_destroy, flounce_model_load, sample("skirt/skirt.glb").c_str(), 0.0F);
  const auto source = c_belle();
  const auto carried =
      make(flounce_blueprint_destroy, flounce_blueprint_transfer, source.get(), model.get());
  const Avatar peer = belle();
  const Rig rig = must(transfer_rig(peer.blueprint, *peer.model_file,
                                    must(load_model(sample("skirt/skirt.glb")))))
                      .rig;
  EXPECT_EQ(text_of(flounce_blueprint_get_rig, carried.get()), to_json(rig));
}

}  // namespace
}  // namespace flounce::testing
