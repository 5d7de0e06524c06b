#include "panels/presets.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <numbers>

#include "document/kinds.hpp"
#include "document/rounding.hpp"
#include "panels/selected_fields.hpp"

namespace flounce::editor {
namespace {

struct Fabric {
  const char* title;
  const char* note;
  double density;         ///< kg/m².
  double bending_length;  ///< Peirce's: half the overhang at which a strip droops by 41.5°; m.
  double stretch;         ///< N/m.
  double shear;           ///< N/m.
  double max_stretch;
};

// Threads slide over each other in a loose weave, so it shears easily. A knit's loops straighten,
// so it stretches too. Leather has no threads, and resists both alike.
constexpr std::array<Fabric, 6> fabrics{{
    {"Silk", "Very light and limp: it floats, and hangs in fine folds", 0.05, 0.018, 1000, 5, 0.1},
    {"Cotton", "A shirt or a summer dress", 0.15, 0.027, 2000, 20, 0.1},
    {"Jersey", "A knit, which clings and stretches", 0.2, 0.015, 100, 10, 0.3},
    {"Wool", "A coat or a pleated skirt", 0.3, 0.035, 2000, 40, 0.1},
    {"Denim", "Heavy and stiff: a few broad folds", 0.45, 0.05, 5000, 200, 0.05},
    {"Leather", "It keeps its shape, and air hardly moves it", 1.0, 0.07, 10000, 2000, 0.05},
}};

struct Flesh {
  const char* title;
  const char* note;
  double frequency;  ///< At which a joint rings; Hz.
  double damping_ratio;
  double travel;  ///< As a fraction of the region's radius.
};

constexpr std::array<Flesh, 5> fleshes{{
    {"Cheek", "A quick, small quiver", 9.0, 0.25, 0.15},
    {"Thigh", "Firm, over muscle", 6.5, 0.3, 0.2},
    {"Belly", "Soft, and soon still", 4.5, 0.25, 0.25},
    {"Breast", "A slow bounce", 3.5, 0.18, 0.35},
    {"Jelly", "It wobbles on and on", 3.0, 0.05, 0.45},
}};

double two_digits(double value) { return to_digits_of(value, value, 2); }

Preset preset_of(const Fabric& fabric, const Cloth& cloth) {
  // A bending length c means a rigidity B = density·g·c³, and the free edge of a square of side L
  // then has a stiffness of 3·B / L².
  constexpr double gravity = 9.8;
  constexpr double side = 0.1;
  const double rigidity = fabric.density * gravity * std::pow(fabric.bending_length, 3);
  Preset preset{fabric.title,
                fabric.note,
                {{"density", fabric.density},
                 {"bendStiffness", two_digits(3.0 * rigidity / (side * side))},
                 {"stretchStiffness", fabric.stretch},
                 {"shearStiffness", fabric.shear},
                 {"maxStretch", fabric.max_stretch}}};
  // A garment's pull toward its modelled shape would drown all that, so it goes with the fabric
  // too. A flag has none, and must get none.
  if (cloth.pose_stiffness > 0.0F) {
    constexpr double pull_per_metre = 3000.0;  // Of bending length; 1/s².
    preset.values.emplace_back("poseStiffness", two_digits(pull_per_metre * fabric.bending_length));
  }
  return preset;
}

Preset preset_of(const Flesh& flesh, const Tissue& tissue) {
  constexpr double mass = 0.025;  // kg. The default would go with the size, and change the pitch.
  const double rate = 2.0 * std::numbers::pi * flesh.frequency;
  return {flesh.title,
          flesh.note,
          {{"mass.value", mass},
           {"spring.value", two_digits(mass * rate * rate)},
           {"damper.value", two_digits(2.0 * flesh.damping_ratio * mass * rate)},
           {"distanceLimit.value", two_digits(flesh.travel * tissue.region.radius)}}};
}

Preset preset_of(const StrandPreset& strand) {
  const auto numbers = [](const Profile& values) { return Numbers(values.begin(), values.end()); };
  std::string title = strand.name;
  title[0] = static_cast<char>(std::toupper(title[0]));
  return {title,
          "",
          {{"stiffness", numbers(strand.stiffness)},
           {"drag", numbers(strand.drag)},
           {"gravityScale", numbers(strand.gravity_scale)},
           {"maxAngle", numbers(strand.max_angle)}}};
}

}  // namespace

void Preset::apply(Rig& rig, Item item) const {
  with_list(rig, item.kind, [&](auto& list) {
    for (const auto& [path, value] : values) {
      FieldView(list[item.index]).set(path, value);
    }
  });
}

bool Preset::matches(const Rig& rig, Item item) const {
  bool same = false;
  with_list(rig, item.kind, [&](const auto& list) {
    auto copy = list[item.index];
    const auto as_stored = [](double number) { return static_cast<float>(number); };
    same = std::ranges::all_of(values, [&](const auto& entry) {
      return std::ranges::equal(numbers_in(FieldView(copy).get(entry.first).value_or(FieldValue())),
                                numbers_in(entry.second), {}, as_stored, as_stored);
    });
  });
  return same;
}

std::vector<Preset> Presets::of(const Rig& rig, const Model& model, Item item) {
  std::vector<Preset> presets;
  if (item.kind == ItemKind::cloth) {
    for (const Fabric& fabric : fabrics) {
      presets.push_back(preset_of(fabric, rig.cloths[item.index]));
    }
  } else if (item.kind == ItemKind::tissue) {
    for (const Flesh& flesh : fleshes) {
      presets.push_back(preset_of(flesh, rig.tissues[item.index]));
    }
  } else if (item.kind == ItemKind::strand) {
    if (!strands_) {
      strands_.emplace(model);
    }
    for (const StrandPreset& strand : strands_->of(rig.strands[item.index])) {
      presets.push_back(preset_of(strand));
    }
  }
  return presets;
}

}  // namespace flounce::editor
