#pragma once

#include "flounce/clipping.hpp"
#include "support/rigs.hpp"

namespace flounce::testing {

inline constexpr float flap_width = 0.2F;
inline constexpr float flap_length = 0.6F;

/// A limp flap that is modelled along `way` from a hinge 0.4 m over a table.
inline Model flap_model(const glm::vec3& way = {1.0F, 0.0F, 0.0F}) {
  Model model;
  const Index root = add_bone(model, "Root", no_index, glm::vec3(0.0F));
  add_chain(model, "Flap", root, {0.0F, 1.0F, 0.0F}, way * flap_length, 1);
  model.meshes.resize(2);
  add_panel(model, model.meshes[0], {-0.9F, 0.6F, -0.7F}, {2, 0, 0}, {0, 0, 2}, 3, root);
  add_panel(model, model.meshes[1], {0, 1, 0}, {0, 0, flap_width}, way * flap_length, 1, 1);
  return model;
}

inline Rig flap_rig() {
  return {.strands = {{.name = "flap", .roots = {"Flap0"}, .stiffness = {0.0F}, .drag = {0.1F}}}};
}

inline Clips standing() { return {std::make_shared<const Clip>(Clip{"stand", 1.0})}; }

}  // namespace flounce::testing
