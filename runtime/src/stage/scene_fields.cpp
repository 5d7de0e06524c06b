#include "stage/scene_fields.hpp"

#include <fmt/core.h>

#include <limits>

#include "base/text.hpp"
#include "character/space.hpp"
#include "fields/document.hpp"
#include "fields/field_check.hpp"
#include "flounce/limits.hpp"
#include "flounce/scene.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

constexpr std::size_t most_outfits = 64;
constexpr const char* default_rig =
    "NAME.rig.json beside the model, or else the model's own physics";

void check_character(const SceneCharacter& character, Diagnostics& diagnostics) {
  if (character.model.empty() && character.rig.empty()) {
    diagnostics.error("model", R"(a character needs a "model", or a "rig" that names one)");
  }
  if (character.scale.x == 0.0F || character.scale.y == 0.0F || character.scale.z == 0.0F) {
    diagnostics.error("scale", "must not be 0");
  }
  for (std::size_t i = 0; i < character.motion.keys.size(); ++i) {
    if (!is_valid_scale(character.motion.keys[i].scale * character.scale)) {
      diagnostics.warning(indexed("motion.keys", i) + ".scale",
                          "times the character's own is over a million, where it stops growing");
    }
  }
}

constexpr const char* character_schema_rules = R"(
  {"anyOf": [{"required": ["model"], "properties": {"model": {"minLength": 1}}},
             {"required": ["rig"], "properties": {"rig": {"minLength": 1}}}]},
  {"properties": {"scale": {"not": {"const": 0}, "items": {"not": {"const": 0}}}}})";

void check_prop(const SceneProp& prop, Diagnostics& diagnostics) {
  if (!prop.shape.to.empty()) {
    diagnostics.error("shape.to", R"(a prop has no bones; give it a "height")");
  }
  for (std::size_t i = 0; i < prop.motion.keys.size(); ++i) {
    if (prop.motion.keys[i].scale != glm::vec3(1.0F)) {
      diagnostics.error(indexed("motion.keys", i) + ".scale", "a prop's shape alone sets its size");
    }
  }
}

constexpr const char* prop_schema_rules = R"({"properties": {
  "shape": {"properties": {"to": {"const": ""}}},
  "motion": {"properties": {"keys": {"items": {
    "properties": {"scale": {"enum": [1, [1, 1, 1]]}}}}}}}})";

void check_wearers(const std::vector<SceneCharacter>& characters, Diagnostics& diagnostics) {
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const std::optional<Attachment>& attach = characters[i].attach;
    if (!attach || attach->character < 0) {
      continue;
    }
    if (static_cast<std::size_t>(attach->character) >= i) {
      diagnostics.error(indexed("characters", i) + ".attach.character",
                        "a wearer must come before its accessory");
    } else if (const int most = characters[attach->character].copies; characters[i].copies > most) {
      diagnostics.error(indexed("characters", i) + ".copies",
                        fmt::format("each copy rides one of its wearer, which has {}", most));
    }
  }
}

void check_scene(const Scene& scene, Diagnostics& diagnostics) {
  if (scene.version > scene_version) {
    diagnostics.error("version", newer_version_message(scene.version, scene_version));
  }
  check_wearers(scene.characters, diagnostics);
  std::size_t count = 0;
  for (const SceneCharacter& character : scene.characters) {
    count += std::max(character.copies, 0);
  }
  if (count > limits::characters) {
    diagnostics.error("characters", fmt::format("{} characters are too many; the limit is {}",
                                                count, limits::characters));
  }
  std::size_t points = 0;
  const auto count_points = [&](const auto& mover) {
    points += mover.motion.path ? mover.motion.path->points.size() : 0;
  };
  std::ranges::for_each(scene.characters, count_points);
  std::ranges::for_each(scene.props, count_points);
  if (points > max_path_points) {
    diagnostics.error(
        "", fmt::format("{} path points are too many; the limit is {}", points, max_path_points));
  }
}

FieldTable attachment_table() {
  return table_of<Attachment>(
      "Attachment",
      {
          field("character", &Attachment::character, "The wearer: an earlier character's index.")
              .range(0, limits::characters),
          field("bone", &Attachment::bone, "The wearer's bone that its origin sits on.").required(),
      });
}

void check_outfit(const SceneOutfit& outfit, Diagnostics& diagnostics) {
  if (outfit.model.empty() && outfit.rig.empty()) {
    diagnostics.error("model", R"(an outfit needs a "model", or a "rig" that names one)");
  }
}

constexpr const char* outfit_schema_rules = R"(
  {"anyOf": [{"required": ["model"], "properties": {"model": {"minLength": 1}}},
             {"required": ["rig"], "properties": {"rig": {"minLength": 1}}}]})";

FieldTable outfit_table() {
  return table_of<SceneOutfit>(
      "Outfit",
      {
          field("model", &SceneOutfit::model,
                "The model's file, whose name goes before its parts'.")
              .names(Referent::file)
              .when_unset("the one that the rig names"),
          field("rig", &SceneOutfit::rig, "The rig's file.")
              .names(Referent::file)
              .when_unset(default_rig)
              .in_place_of("model"),
          field("scale", &SceneOutfit::scale, "Multiplies the size that is found for it.")
              .range(0.01, 100),
          field("offset", &SceneOutfit::offset, "Moves it toward the wearer's left, top and front.")
              .unit("m")
              .within(10'000),
          field("bone", &SceneOutfit::bone,
                "For one with no bones of the body, such as a hat: the wearer's bone that its "
                "origin sits on."),
      },
      check_outfit, outfit_schema_rules);
}

FieldTable character_table() {
  return table_of<SceneCharacter>(
      "Character",
      {
          field("model", &SceneCharacter::model, "The model's file.")
              .names(Referent::file)
              .when_unset("the one that the rig names"),
          field("rig", &SceneCharacter::rig, "The rig's file.")
              .names(Referent::file)
              .when_unset(default_rig)
              .in_place_of("model"),
          field("clip", &SceneCharacter::clip,
                "A clip of the model, the first clip of a file, or `builtin:NAME`. It loops.")
              .when_unset("the rest pose"),
          field("morphs", &SceneCharacter::morphs, "Morph weights by name, in place of the clip's.")
              .within(100),
          field("scale", &SceneCharacter::scale, "Its size. A negative axis mirrors it.")
              .kind(FieldKind::axes)
              .within(max_scale),
          field("boneScales", &SceneCharacter::bone_scales,
                "Scales each named bone and all below it.")
              .within(max_scale),
          field("warmUp", &SceneCharacter::warm_up,
                "Time simulated on the first pose, so that the rig starts settled.")
              .unit("s")
              .range(0, max_warm_up),
          field("weight", &SceneCharacter::weight, "0 shows the animation alone, 1 the physics.")
              .range(0, 1),
          field("copies", &SceneCharacter::copies,
                "A crowd, on a square grid that grows from the first toward +X and +Z.")
              .range(1, limits::characters),
          object("motion", &SceneCharacter::motion, motion_table(), "Moves its root.")
              .when_unset("at the origin"),
          object("attach", &SceneCharacter::attach, attachment_table(),
                 "Makes it an accessory, which rides a bone of another and hits its bodies.")
              .when_unset("none"),
          list("outfits", &SceneCharacter::outfits, outfit_table(), most_outfits,
               "Wigs, coats and the like, which are merged into its model and its rig."),
      },
      check_character, character_schema_rules);
}

FieldTable prop_table() {
  return table_of<SceneProp>(
      "Prop",
      {
          field("name", &SceneProp::name, "Contacts know the prop by it."),
          object("shape", &SceneProp::shape, shape_table(), "Its shape, in the world's metres.")
              .when_unset("empty"),
          object("motion", &SceneProp::motion, motion_table(), "Places and moves it.")
              .when_unset("at the origin"),
      },
      check_prop, prop_schema_rules);
}

}  // namespace

const FieldTable& scene_table() {
  static const FieldTable table = table_of<Scene>(
      "Scene",
      {
          field("$schema", &Scene::schema, "Where a text editor finds scene.schema.json."),
          field("version", &Scene::version, "The format's version, which is 1.")
              .range(1, std::numeric_limits<int>::max())
              .required(),
          field("name", &Scene::name, "A title for people."),
          field("duration", &Scene::duration, "How long it plays.").unit("s").range(0, max_time),
          list("characters", &Scene::characters, character_table(), limits::characters,
               "Models with their rigs. Without `touch`, only an accessory collides with another."),
          field("touch", &Scene::touch,
                "Each character feels the kinematic bodies of the others, a frame late."),
          list("props", &Scene::props, prop_table(), limits::props,
               "Kinematic shapes of the world, which every character collides with."),
          object("environment", &Scene::environment, environment_table(), "What surrounds them."),
          field("extras", &Scene::extras, "Your own data, kept as it is.").kind(FieldKind::json),
      },
      check_scene);
  return table;
}

Diagnostics validate(const Scene& scene) { return check_fields(scene_table(), &scene); }

}  // namespace flounce
