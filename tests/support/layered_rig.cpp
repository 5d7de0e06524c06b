#include "support/layered_rig.hpp"

namespace flounce::testing {

Mesh ball_mesh(std::string name, Index bone, float radius, int cells) {
  Mesh mesh{.name = std::move(name), .node = bone, .skin = {{bone}}};
  const auto slope = [&](int step) {
    return std::tan(pi / 4.0F * static_cast<float>(2 * step - cells) / static_cast<float>(cells));
  };
  for (int side = 0; side < 6; ++side) {
    const float sign = side < 3 ? 1.0F : -1.0F;
    for (int corner = 0; corner < (cells + 1) * (cells + 1); ++corner) {
      const int row = corner / (cells + 1);
      const int column = corner % (cells + 1);
      glm::vec3 normal;
      normal[side % 3] = sign;
      normal[(side + 1) % 3] = slope(column) * sign;
      normal[(side + 2) % 3] = slope(row);
      const auto here = static_cast<Index>(mesh.positions.size());
      mesh.normals.push_back(glm::normalize(normal));
      mesh.positions.push_back(mesh.normals.back() * radius);
      mesh.influences.push_back({0, 1.0F});
      if (row < cells && column < cells) {
        mesh.triangles.emplace_back(here, here + 1, here + cells + 2);
        mesh.triangles.emplace_back(here, here + cells + 2, here + cells + 1);
      }
    }
  }
  return mesh;
}

Model layered_model() {
  constexpr Index head = 1;
  Model model = chain_model();
  model.meshes = {ball_mesh("Face", head, 0.15F, 6), ball_mesh("Hood", head, 0.17F, 4)};
  return model;
}

Rig layered_rig() {
  Rig rig = chain_rig();
  rig.body_chains[0].roots.clear();
  rig.body_chains[0].chains = {{"Hair0", "Hair1", "Hair2", "Hair3"}};
  rig.strands = {{.name = "end", .roots = {"Hair3"}, .stiffness = {0.2F}}};
  rig.bodies = {{.name = "bead", .bone = "Hair8", .shape = sphere(0.03F), .mass = 0.0F}};
  rig.tissues = {{.name = "cheek",
                  .region = {"Head", {0.15F, 0.0F, 0.0F}, 0.1F},
                  .joints = 16,
                  .colliders = {{"bead"}}}};
  const auto ribbon = [](const char* name, const char* bone) {
    return Cloth{.name = name,
                 .grid = ClothGrid{bone, {}, {0.04F, 0.1F}, {3, 4}},
                 .pins = {{.side = GridSide::top}}};
  };
  rig.cloths = {{.name = "hood", .mesh = "Hood", .pins = {{.above = 1.55F}}},
                ribbon("onBody", "Hair2"),
                ribbon("onStrand", "Hair6")};
  return rig;
}

}  // namespace flounce::testing
