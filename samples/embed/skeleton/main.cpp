// A C++ host with a skeleton of its own, which links no Assimp. A limp tail starts out level, and
// must end up hanging straight down.
#include <flounce/host.hpp>
#include <glm/geometric.hpp>
#include <iostream>

namespace {

int drop_tail(const char* rig_file) {
  const auto model = flounce::make_model({.bones = {
                                              {"Hips", flounce::no_index, {{0, 1, 0}}},
                                              {"Tail1", 0, {{0, 0, -0.1F}}},
                                              {"Tail2", 1, {{0, 0, -0.2F}}},
                                              {"Tip", 2, {{0, 0, -0.2F}}},
                                          }});
  if (!model) {
    throw std::runtime_error(to_string(model.diagnostics));
  }
  const auto blueprint = flounce::compile_rig_file(rig_file, *model);
  if (!blueprint) {
    throw std::runtime_error(to_string(blueprint.diagnostics));
  }
  flounce::Character character(*blueprint);
  std::vector<glm::mat4> matrices(4);
  for (int frame = 0; frame < 300; ++frame) {
    character.update({}, 1 / 60.0);  // With no pose given, the bones are at rest.
    character.write_model_matrices(matrices);
  }

  const glm::vec3 tip = matrices[3][3];
  std::cout << "The tip hangs at " << tip.x << ", " << tip.y << ", " << tip.z << '\n';
  const glm::vec3 under_its_root(0.0F, 1.0F - 0.4F, -0.1F);
  return glm::distance(tip, under_its_root) < 0.001F ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: skeleton_host tail.rig.json\n";
    return 2;
  }
  try {
    return drop_tail(argv[1]);
  } catch (const std::exception& error) {
    std::cerr << error.what();
    return 1;
  }
}
