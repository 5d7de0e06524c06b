// Props, wind, the medium and wearers.
#include "c_api/handles.hpp"

struct FlounceProps {
  flounce::SharedProps props;
};

namespace flounce::c_api {
namespace {

static_assert(static_cast<int>(ShapeType::sphere) == FLOUNCE_SHAPE_SPHERE &&
              static_cast<int>(ShapeType::box) == FLOUNCE_SHAPE_BOX &&
              static_cast<int>(ShapeType::capsule) == FLOUNCE_SHAPE_CAPSULE &&
              static_cast<int>(ShapeType::cylinder) == FLOUNCE_SHAPE_CYLINDER &&
              static_cast<int>(ShapeType::mesh) == FLOUNCE_SHAPE_HULL &&
              static_cast<int>(ShapeType::plane) == FLOUNCE_SHAPE_PLANE &&
              static_cast<int>(ShapeType::tapered_capsule) == FLOUNCE_SHAPE_TAPERED_CAPSULE);

Wind to_wind(const FlounceWind& wind) {
  Wind value{.turbulence = {.strength = wind.turbulence_strength, .seed = wind.turbulence_seed}};
  if (wind.turbulence_size != 0.0F) {
    value.turbulence.size = wind.turbulence_size;
  }
  for (std::size_t i = 0; i < wind.layer_count; ++i) {
    const FlounceWindLayer layer = read_struct(wind.layers, "layers", i);
    value.layers.push_back({layer.height, twin(layer.velocity)});
  }
  return value;
}

Medium to_medium(const FlounceMedium& medium) {
  Medium value{.density = medium.density,
               .viscosity = medium.viscosity,
               .waves = {.amplitude = medium.wave_amplitude}};
  if (medium.has_surface != 0) {
    value.surface = medium.surface;
  }
  if (medium.wave_frequency != 0.0F) {
    value.waves.frequency = medium.wave_frequency;
  }
  return value;
}

}  // namespace

Prop to_prop(const FlounceProp& prop) {
  require_known(prop.type >= FLOUNCE_SHAPE_EMPTY && prop.type <= FLOUNCE_SHAPE_TAPERED_CAPSULE,
                "a prop's type", prop.type);
  const auto type = static_cast<ShapeType>(prop.type);
  const std::size_t points = prop.type == FLOUNCE_SHAPE_HULL ? prop.point_count : 0;
  return {or_empty(prop.name),
          {.type = type,
           .radius = prop.radius,
           .height = prop.height,
           .size = twin(prop.lengths),
           .points = copy_array(prop.points, points, "a prop's points"),
           .inside = is_round(type) && prop.inside != 0,
           .end_radius = prop.end_radius},
          prop.groups != 0 ? prop.groups : world_group};
}

}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_props_create(const FlounceProp* list, size_t count, FlounceProps** props) {
  return call(__func__, [&] {
    FlounceProps*& made = new_handle(props, "props");
    std::vector<Prop> values(count);
    for (std::size_t i = 0; i < count; ++i) {
      values[i] = to_prop(read_struct(list, "list", i));
    }
    made = new FlounceProps{take(SharedProps::make(values))};
  });
}

void flounce_props_destroy(FlounceProps* props) { delete props; }

FlounceStatus flounce_character_set_props(FlounceCharacter* character, const FlounceProps* props) {
  return call_on(character, __func__, [&](Character& self) {
    self.share_props(need(props, "props").props);
    character->prop_places.resize(props->props.list().size());
  });
}

FlounceStatus flounce_character_set_wind(FlounceCharacter* character, const FlounceWind* wind) {
  return call_on(character, __func__, [&](Character& self) {
    require_no_errors(self.set_wind(to_wind(read_struct(wind, "wind"))));
  });
}

FlounceStatus flounce_character_set_medium(FlounceCharacter* character,
                                           const FlounceMedium* medium) {
  return call_on(character, __func__, [&](Character& self) {
    require_no_errors(self.set_medium(to_medium(read_struct(medium, "medium"))));
  });
}

FlounceStatus flounce_character_attach(FlounceCharacter* accessory, const FlounceCharacter* wearer,
                                       uint32_t bone) {
  return call_on(accessory, __func__, [&](Character& self) {
    const Character& worn_by = character_in(wearer, "wearer");
    require_index(bone, worn_by.pose().size(), "bone");
    require_no_errors(self.attach(worn_by, bone));
  });
}

FlounceStatus flounce_character_detach(FlounceCharacter* accessory) {
  return call_on(accessory, __func__, [](Character& self) { self.detach(); });
}
