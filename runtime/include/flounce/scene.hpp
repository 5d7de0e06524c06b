#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "flounce/character.hpp"
#include "flounce/particles.hpp"
#include "flounce/path.hpp"

// Lengths are in metres and times in seconds. Plain values that own what they hold: any threads may
// read one while none writes it. The functions keep no argument, and may run on any threads at
// once.
namespace flounce {

/// The newest scene format that this library reads, and the one that it writes.
inline constexpr int scene_version = 1;

struct MotionKey {
  double time = 0.0;         ///< s.
  glm::dvec3 position{0.0};  ///< In the world; m.
  Rotation rotation = glm::vec3(0.0F);
  glm::vec3 scale{1.0F};             ///< Multiplies the character's own.
  std::optional<Teleport> teleport;  ///< Holds the key before, and jumps at this key's time.

  bool operator==(const MotionKey&) const = default;
};

/// Moves a character's root or a prop. With no keys and no path it stays at the origin.
struct Motion {
  std::vector<MotionKey> keys;  ///< In order of time.
  std::optional<Path> path;     ///< In place of keys.

  bool operator==(const Motion&) const = default;
};

/// Makes a character an accessory, which rides a bone of another and hits its bodies.
struct Attachment {
  int character = 0;  ///< An earlier one, by its index.
  std::string bone;

  bool operator==(const Attachment&) const = default;
};

/// An outfit that a character wears, as in outfit.hpp. Paths are as a character's.
struct SceneOutfit {
  std::string model;  ///< Empty for the one that the rig names.
  std::string rig;    ///< Empty for the `NAME.rig.json` beside the model.
  float scale = 1.0F;
  glm::vec3 offset{0.0F};  ///< m.
  std::string bone;        ///< For one with no bones of the body, the wearer's that it sits on.

  bool operator==(const SceneOutfit&) const = default;
};

/// Paths are UTF-8, and relative to the scene's file.
struct SceneCharacter {
  std::string model;  ///< Empty for the one that the rig names.
  std::string rig;    ///< Empty for the `NAME.rig.json` beside the model.
  std::string clip;   ///< A clip of the model, or a file; it loops. Empty holds the rest pose.
  std::map<std::string, float> morphs;  ///< Weights by name, in place of the clip's.
  glm::vec3 scale{1.0F};                ///< A negative axis mirrors.
  std::map<std::string, glm::vec3> bone_scales;
  double warm_up = 0.0;  ///< Simulated before the first frame; s.
  float weight = 1.0F;   ///< 0 shows the animation alone, 1 the physics.
  int copies = 1;        ///< A crowd, on a grid.
  Motion motion;         ///< For an accessory, on its wearer's bone.
  std::optional<Attachment> attach;
  std::vector<SceneOutfit> outfits{};

  bool operator==(const SceneCharacter&) const = default;
};

struct SceneProp {
  std::string name;
  Shape shape;
  Motion motion;

  bool operator==(const SceneProp&) const = default;
};

struct Environment {
  std::optional<double> ground;  ///< The height of a level floor; m.
  Wind wind;
  Medium medium = Medium::air;
  std::vector<Particles> particles;

  bool operator==(const Environment&) const = default;
};

/// Characters and props in motion, as plain data that refers to files and names.
struct Scene {
  std::string schema;  ///< `$schema`, for text editors.
  int version = scene_version;
  std::string name;
  double duration = 10.0;  ///< s.
  std::vector<SceneCharacter> characters;
  std::vector<SceneProp> props;
  Environment environment;
  std::string extras;  ///< The user's own data as JSON text, or empty.
  bool touch = false;  ///< The characters feel one another's colliders.

  bool operator==(const Scene&) const = default;
};

/// Reports each value outside its range, and whatever else is wrong whichever the files it names.
[[nodiscard]] Diagnostics validate(const Scene& scene);

struct MotionSample {
  WorldTransform transform;
  glm::vec3 scale{1.0F};
};

/// Where the motion is at `time`: straight between keys, turning the shorter way, and held at the
/// ends. A teleport counts as reached a microsecond early, so that rounding never delays it.
/// A path is measured anew in each call: to follow one for long, keep a Route.
[[nodiscard]] MotionSample sample_motion(const Motion& motion, double time);

/// The teleport that the motion makes after `from` and by `to`. Of several, a reset wins.
[[nodiscard]] std::optional<Teleport> teleport_between(const Motion& motion, double from,
                                                       double to);

}  // namespace flounce
