#include "stage/props.hpp"

namespace flounce {

Result<SharedProps> props_of(const Scene& scene) {
  std::vector<Prop> props;
  props.reserve(scene.props.size() + 1);
  for (const SceneProp& prop : scene.props) {
    props.push_back({prop.name, prop.shape});
  }
  if (scene.environment.ground) {
    props.push_back({"ground", {.type = ShapeType::plane}});
  }
  return SharedProps::make(props);
}

}  // namespace flounce
