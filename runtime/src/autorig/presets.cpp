#include "autorig/presets.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "autorig/sheets.hpp"
#include "autorig/sleeves.hpp"

namespace flounce::rigging {
namespace {

struct Preset {
  const char* name;
  Role role;
  glm::vec2 stiffness;  ///< At the root and at the tip.
  float drag;
  float gravity;        ///< For a chain that hangs straight down.
  glm::vec2 max_angle;  ///< Degrees.
  float thickest;       ///< The greatest radius, as a fraction of the model's size.
};

constexpr Preset short_hair{"shortHair", Role::hair, {1.2F, 0.7F}, 0.25F, 0.3F, {25, 35}, 0.012F};
constexpr Preset bow{"bow", Role::accessory, {0.9F, 0.6F}, 0.25F, 0.5F, {25, 30}, 0.012F};
constexpr Preset cuffs{"cuffs", Role::sleeves, {1.2F, 1.2F}, 0.25F, 0.3F, {15, 15}, 0.008F};
// Long hair bends a little at each bone: a wide angle lets it kink like a whip. A curtain of it is
// curved round the head, and so is stiffer than a lock.
constexpr Preset long_hair{"hair", Role::hair, {0.6F, 0.25F}, 0.15F, 1.0F, {15, 20}, 0.04F};
constexpr Preset curtain{"hair", Role::hair, {1.2F, 0.7F}, 0.15F, 1.0F, {8, 12}, 0.04F};
constexpr std::array<Preset, 6> presets{{
    {"tail", Role::tail, {1.2F, 0.9F}, 0.25F, 0.4F, {25, 25}, 0.06F},
    {"ears", Role::ears, {1.5F, 0.7F}, 0.2F, 0.5F, {25, 35}, 0.02F},
    {"skirt", Role::skirt, {0.4F, 0.25F}, 0.12F, 0.35F, {180, 180}, 0.012F},
    {"sleeves", Role::sleeves, {0.15F, 0.08F}, 0.15F, 1.0F, {180, 180}, 0.025F},
    {"cape", Role::cape, {0.3F, 0.12F}, 0.15F, 1.0F, {180, 180}, 0.012F},
    {"accessory", Role::accessory, {0.4F, 0.25F}, 0.12F, 1.0F, {70, 70}, 0.02F},
}};

const Preset& preset_for(const Anatomy& anatomy, const Chain& chain) {
  const bool dangles = chain.length >= 0.1F * anatomy.size && chain.hang >= 0.6F;
  if (chain.role == Role::hair) {
    return dangles ? long_hair : short_hair;
  }
  if (chain.role == Role::accessory && !dangles) {
    return bow;
  }
  if (find_cuff(anatomy, chain)) {
    return cuffs;
  }
  const auto found = std::ranges::find(presets, chain.role, &Preset::role);
  return found != presets.end() ? *found : presets.back();
}

Profile profile_of(Profile values) {
  if (std::ranges::count(values, values[0]) == std::ssize(values)) {
    values.resize(1);
  }
  return values;
}

/// The skin's distance from its bones at the root, the middle and the tip. The skin of a sheet or
/// a card of hair lies far to each side of its bone, so the preset bounds it.
Profile radius_of(const Anatomy& anatomy, const Bunch& bunch, float thickest) {
  std::array<std::vector<Measured>, 3> distances;
  for (const Chain& chain : bunch.chains) {
    const std::vector<Index>& line = chain.lines[0];
    const std::size_t swinging = std::max<std::size_t>(line.size() - (chain.tip > 0.0F ? 0 : 1), 1);
    for (std::size_t knot = 0; knot < distances.size(); ++knot) {
      const std::size_t i = (knot * (swinging - 1) + 1) / 2;
      const glm::vec3 head = anatomy.position(line[i]);
      const glm::vec3 tip = i + 1 < line.size() ? anatomy.position(line[i + 1])
                                                : head + chain.tip_direction * chain.tip;
      for (const SkinPatch& patch : anatomy.bones[line[i]].skin) {
        distances[knot].push_back({distance_to_segment(patch.point, head, tip), patch.area});
      }
    }
  }
  Profile radius;
  for (std::vector<Measured>& skin : distances) {
    const float measured = skin.empty() ? 0.01F * anatomy.size : quantile(std::move(skin), 0.85F);
    radius.push_back(to_digits(std::min(measured, thickest * anatomy.size), 2));
  }
  return profile_of(radius);
}

void choose_bones(const Anatomy& anatomy, const Bunch& bunch, Strand& strand) {
  const bool whole = std::ranges::all_of(bunch.chains, &Chain::whole);
  for (const Chain& chain : bunch.chains) {
    if (whole) {
      strand.roots.push_back(anatomy.bones[chain.root()].name);
      continue;
    }
    // Each listed chain is linked to the next, so a sheet's side branches only ride along.
    const std::size_t lines = bunch.links == Links::none ? chain.lines.size() : 1;
    for (const std::vector<Index>& line : std::span(chain.lines).first(lines)) {
      std::vector<std::string>& names = strand.chains.emplace_back();
      for (const Index bone : line) {
        names.push_back(anatomy.bones[bone].name);
      }
    }
  }
}

/// Returns the chains that are in no sheet with another.
std::vector<Chain> add_sheets(std::vector<Sheet> sheets, std::vector<Bunch>& bunches) {
  std::vector<Chain> singles;
  for (Sheet& sheet : sheets) {
    if (sheet.chains.size() == 1) {
      singles.push_back(std::move(sheet.chains[0]));
    } else {
      bunches.push_back({std::move(sheet.chains), sheet.closed ? Links::loop : Links::open});
    }
  }
  return singles;
}

/// One radius and one stiffness do not suit a braid and twin tails three times as long.
void add_by_length(std::vector<Chain> chains, std::vector<Bunch>& bunches) {
  constexpr float widest_ratio = 2.5F;
  while (!chains.empty()) {
    const float least = std::ranges::max(chains, {}, &Chain::length).length / widest_ratio;
    const auto shorter = std::ranges::stable_partition(
        chains, [&](const Chain& chain) { return !(chain.length < least); });
    bunches.push_back({{chains.begin(), shorter.begin()}});
    chains.erase(chains.begin(), shorter.begin());
  }
}

StrandPreset suited(const Preset& preset, const Anatomy& anatomy, std::span<const Chain> chains) {
  float hang = chains.empty() ? 1.0F : 0.0F;
  float length = 0.0F;
  std::size_t most_bones = 1;
  for (const Chain& chain : chains) {
    hang += chain.hang / static_cast<float>(chains.size());
    length = std::max(length, chain.length);
    most_bones = std::max(most_bones, chain.lines[0].size());
  }
  // Each bone whips the next a little harder, so a chain of many needs more drag. Its stiffness
  // rises too, so that it does not trail as if under water.
  const float drag_for_length = std::min(0.04F * (static_cast<float>(most_bones) - 2.0F), 0.35F);
  const float drag = std::max(preset.drag, to_digits(drag_for_length, 2));
  glm::vec2 stiffness = preset.stiffness * std::sqrt(drag / preset.drag);
  if (&preset == &long_hair && length > 0.0F) {
    // Stiffness pulls on a tip, and so turns a long bone less.
    constexpr float usual_bone = 0.07F;  // Of the model's size.
    stiffness *=
        std::max(length / static_cast<float>(most_bones) / (usual_bone * anatomy.size), 1.0F);
  }
  // The model's own shape already shows its weight: whole gravity would pull what stands out flat.
  return {.stiffness = profile_of({to_digits(stiffness.x, 2), to_digits(stiffness.y, 2)}),
          .drag = {drag},
          .gravity_scale = {to_digits(preset.gravity * std::max(hang * hang, 0.15F), 1)},
          .max_angle = profile_of({preset.max_angle.x, preset.max_angle.y})};
}

bool is_sheet(Role role) { return role == Role::skirt || role == Role::cape; }

}  // namespace

std::vector<Bunch> bunches_of(const Anatomy& anatomy, std::span<const Chain> chains) {
  // A strand has one tip length, so chains that end in a bone of their own go apart from the rest.
  std::map<std::tuple<Role, std::string_view, bool>, std::vector<Chain>> alike;
  for (const Chain& chain : chains) {
    const bool tipped = chain.tip > 0.0F && !is_sheet(chain.role);
    alike[{chain.role, preset_for(anatomy, chain).name, tipped}].push_back(chain);
  }
  std::vector<Bunch> bunches;
  for (auto& [kind, members] : alike) {
    if (is_sheet(members[0].role)) {
      members = add_sheets(sheets_of(anatomy, std::move(members)), bunches);
      if (!members.empty()) {
        bunches.push_back({std::move(members)});
      }
    } else if (&preset_for(anatomy, members[0]) == &long_hair) {
      add_by_length(add_sheets(curtains_of(anatomy, std::move(members)), bunches), bunches);
    } else {
      add_by_length(std::move(members), bunches);
    }
  }
  return bunches;
}

Strand strand_for(const Anatomy& anatomy, const Bunch& bunch) {
  const bool is_curtain = bunch.chains[0].role == Role::hair && bunch.links != Links::none;
  const Preset& preset = is_curtain ? curtain : preset_for(anatomy, bunch.chains[0]);
  Strand strand{.name = preset.name, .links = bunch.links};
  choose_bones(anatomy, bunch, strand);
  std::vector<Measured> tips;
  for (const Chain& chain : bunch.chains) {
    if (chain.tip > 0.0F) {
      tips.push_back({chain.tip, 1.0F});
    }
  }
  strand.tip_length = to_digits(quantile(std::move(tips), 0.5F), 2);
  const StrandPreset values = suited(preset, anatomy, bunch.chains);
  strand.stiffness = values.stiffness;
  strand.drag = values.drag;
  strand.gravity_scale = values.gravity_scale;
  strand.max_angle = values.max_angle;
  strand.radius = radius_of(anatomy, bunch, preset.thickest);
  if (&preset == &cuffs) {
    strand.colliders.emplace();  // It is inside the arm's.
    for (const Chain& chain : bunch.chains) {
      const float own = find_cuff(anatomy, chain).value_or(Cuff{}).max_angle;
      strand.max_angle[0] = std::min(strand.max_angle[0], own);
    }
  }
  return strand;
}

std::vector<StrandPreset> presets_for(const Anatomy& anatomy, std::span<const Chain> chains) {
  std::vector<StrandPreset> all;
  const auto add = [&](const Preset& preset, const char* name) {
    all.emplace_back(suited(preset, anatomy, chains)).name = name;
  };
  add(long_hair, "long hair");
  add(short_hair, "short hair");
  add(curtain, "curtain of hair");
  for (const Preset& preset : presets) {
    add(preset, preset.name);
  }
  add(bow, bow.name);
  return all;
}

}  // namespace flounce::rigging
