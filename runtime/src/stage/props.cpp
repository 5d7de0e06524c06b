#include "stage/props.hpp"

namespace flounce {

std::vector<Prop> props_of(const Scene& scene) {
  std::vector<Prop> props;
  props.reserve(scene.props.size() + 1);
  for (const SceneProp& prop : scene.props) {
    props.push_back({prop.name, prop.shape});
  }
  if (scene.environment.ground) {
    props.push_back({"ground", {.type = ShapeType::plane}});
  }
  return props;
}

Diagnostics check_props(const Scene& scene) {
  if (scene.props.empty()) {
    return {};
  }
  const auto model = std::make_shared<const Model>(Model{.bones = {{.name = "root"}}});
  return Character(*compile({}, model)).set_props(props_of(scene));
}

}  // namespace flounce
