// A C++ host that lets Flounce load its avatar. It plays the model's first clip, and in place of
// drawing measures how far physics turns the bones from it.
#include <algorithm>
#include <flounce/character.hpp>
#include <flounce/input.hpp>
#include <glm/gtc/quaternion.hpp>
#include <iostream>

namespace {

class Screen {
 public:
  void draw(std::span<const flounce::Transform> shown, std::span<const flounce::Transform> clip) {
    for (std::size_t bone = 0; bone < shown.size(); ++bone) {
      const float cosine = std::abs(glm::dot(shown[bone].rotation, clip[bone].rotation));
      if (const float turn = glm::degrees(2 * std::acos(std::min(cosine, 1.0F))); turn > widest) {
        widest = turn;
        widest_bone = bone;
      }
    }
  }

  float widest = 0.0F;  // Degrees.
  std::size_t widest_bone = 0;
};

int play(const char* file) {
  Screen screen;

  const auto avatar = flounce::load_avatar(file);  // With its own physics, or the rig beside it.
  if (!avatar) {
    throw std::runtime_error(to_string(avatar.diagnostics));
  }
  flounce::Character character(avatar->blueprint);
  auto pose = flounce::rest_pose(avatar->blueprint.model());
  for (int frame = 0; frame < 240; ++frame) {
    flounce::sample_clip(avatar->model_file->clips.at(0), frame / 60.0, pose);  // Or your own.
    character.update({.pose = pose}, 1 / 60.0);
    screen.draw(character.pose(), pose);
  }

  std::cout << "Physics turned " << avatar->blueprint.model().bones[screen.widest_bone].name
            << " by up to " << screen.widest << " degrees\n";
  return screen.widest > 1.0F ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: avatar_host MODEL\n";
    return 2;
  }
  try {
    return play(argv[1]);
  } catch (const std::out_of_range&) {
    std::cerr << argv[1] << " has no clip to play\n";
  } catch (const std::exception& error) {
    std::cerr << error.what();
  }
  return 1;
}
