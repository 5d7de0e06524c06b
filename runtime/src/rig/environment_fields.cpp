#include "fields/field_check.hpp"
#include "flounce/environment.hpp"
#include "flounce/limits.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

constexpr double max_height = 1e9;  // m.
constexpr double max_wind = 1000;   // m/s.

FieldTable wind_layer_table() {
  return table_of<WindLayer>(
      "Wind layer",
      {
          field("height", &WindLayer::height, "Where the wind has this velocity.")
              .unit("m")
              .within(max_height),
          field("velocity", &WindLayer::velocity, "In world axes.").unit("m/s").within(max_wind),
      });
}

FieldTable turbulence_table() {
  return table_of<Turbulence>(
      "Turbulence",
      {
          field("strength", &Turbulence::strength, "The eddies' root mean square speed.")
              .unit("m/s")
              .range(0, max_wind),
          field("size", &Turbulence::size, "Across a large eddy.")
              .unit("m")
              .range(0.001, max_length),
          field("seed", &Turbulence::seed, "The same seed gives the same eddies.").within(2e9),
      });
}

FieldTable waves_table() {
  return table_of<Waves>(
      "Waves",
      {
          field("amplitude", &Waves::amplitude, "From the level surface to a crest.")
              .unit("m")
              .range(0, 100),
          field("frequency", &Waves::frequency, "Slower waves are longer, and reach deeper.")
              .unit("Hz")
              .range(0.001, 100),
      });
}

FieldTable make_medium_table() {
  FieldTable table = table_of<Medium>(
      "Medium",
      {
          field("density", &Medium::density,
                "Gives buoyancy, and the drag that goes with speed squared.")
              .unit("kg/m³")
              .range(0, 1e5),
          field("viscosity", &Medium::viscosity,
                "Gives the drag that goes with speed. Oil has 0.1, honey 10.")
              .unit("Pa·s")
              .range(0, 1e6),
          field("surface", &Medium::surface,
                "The height that it reaches, with air and the wind above.")
              .unit("m")
              .within(max_height)
              .when_unset("it fills all space"),
          object(
              "waves", &Medium::waves, waves_table(),
              "They run toward +X and fade with depth below the surface, or else below height 0.")
              .when_unset("none"),
      });
  add_words<Medium>(table,
                    {{"air", Medium::air}, {"none", Medium::none}, {"water", Medium::water}});
  return table;
}

}  // namespace

const FieldTable& wind_table() {
  static const FieldTable table = table_of<Wind>(
      "Wind",
      {
          list("layers", &Wind::layers, wind_layer_table(), limits::wind_layers,
               "The wind is blended between their heights, and holds beyond the highest and the "
               "lowest."),
          object("turbulence", &Wind::turbulence, turbulence_table(), "Eddies, as curl noise.")
              .when_unset("none"),
      });
  return table;
}

const FieldTable& medium_table() {
  static const FieldTable table = make_medium_table();
  return table;
}

Diagnostics validate(const Wind& wind) { return check_fields(wind_table(), &wind); }

Diagnostics validate(const Medium& medium) { return check_fields(medium_table(), &medium); }

}  // namespace flounce
