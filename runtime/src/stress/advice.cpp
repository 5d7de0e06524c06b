#include "stress/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "fields/field_check.hpp"
#include "stress/penetration.hpp"
#include "stress/rig_paths.hpp"

namespace flounce::stress {
namespace {

struct Suggestion {
  std::string field;  ///< Of the part; or one of `settings`; or empty.
  std::string text;
};

std::string two_digits(double number) {
  const double unit = std::pow(10.0, std::min(std::floor(std::log10(number)) - 1.0, 0.0));
  return to_text(std::round(number / unit) * unit);
}

Suggestion more_steps(const Character& character) {
  const float rate = std::clamp(2.0F * character.settings().step_rate, Settings{}.step_rate, 1e4F);
  return {"settings.stepRate", "raise \"stepRate\" to " + to_text(rate)};
}

Suggestion calm_body(const Character& character, const Finding& finding) {
  const Body& body = character.body(finding.part.index);
  if (finding.body != no_index &&
      body.restitution * character.body(finding.body).restitution > 0.5F) {
    return {"restitution", "lower \"restitution\""};
  }
  static const Body defaults;
  if (std::min(body.linear_damping, body.angular_damping) < defaults.linear_damping) {
    return {"linearDamping", R"(raise "linearDamping" and "angularDamping" to 0.5 or more)"};
  }
  if (finding.body != no_index) {
    return {"collidesWith",
            fmt::format(
                "make room between it and {}, or leave that body's group out of \"collidesWith\"",
                in_quotes(character.body(finding.body).name))};
  }
  return {"linearDamping", R"(raise "linearDamping" and "angularDamping", or else "stepRate")"};
}

Suggestion calm(const Character& character, const Finding& finding) {
  const Index index = finding.part.index;
  const auto make_room = [&](const char* field) {
    return Suggestion{field, fmt::format("lower {}, or make {} smaller", in_quotes(field),
                                         in_quotes(character.body(finding.body).name))};
  };
  switch (finding.part.kind) {
    case PartKind::strand:
      if (std::ranges::min(character.strand(index).drag) < 0.1F) {
        return {"drag", "raise \"drag\" to 0.2 or more"};
      }
      return finding.body != no_index ? make_room("radius") : Suggestion{"drag", "raise \"drag\""};
    case PartKind::tissue:
      return {"damper", "raise \"damper\""};
    case PartKind::cloth:
      if (character.cloth(index).damping < Cloth{}.damping) {
        return {"damping",
                fmt::format("raise \"damping\" to {} or more", to_text(widen(Cloth{}.damping)))};
      }
      return finding.body != no_index
                 ? make_room("thickness")
                 : Suggestion{"bendStiffness", R"(lower "bendStiffness", or raise "damping")"};
    default:
      return calm_body(character, finding);
  }
}

std::string listed(const std::set<std::string>& names) {
  return one_of({names.begin(), names.end()}, " and ");
}

Suggestion let_collide(const Character& character, const Finding& finding) {
  std::set<std::string> names;
  if (finding.part.kind != PartKind::body) {
    for (const Index other : finding.bodies) {
      names.insert(character.body(other).name);
    }
    return {"colliders", fmt::format("add {} to \"colliders\"", listed(names))};
  }
  // Both bodies must agree, so either may need the change.
  const Body& body = character.body(finding.part.index);
  std::set<std::string> groups;
  for (const Index index : finding.bodies) {
    const Body& other = character.body(index);
    if (!accepts(body, other)) {
      groups.insert(other.group);
    }
    if (!accepts(other, body)) {
      names.insert(other.name);
    }
  }
  const std::string own = fmt::format("add {} to \"collidesWith\"", listed(groups));
  const std::string theirs =
      fmt::format("add {} to the \"collidesWith\" of {}", in_quotes(body.group), listed(names));
  if (groups.empty()) {
    return {"group", theirs};
  }
  return {"collidesWith", names.empty() ? own : fmt::format("{}, and {}", own, theirs)};
}

Suggestion keep_out(const Character& character, const Finding& finding) {
  const Index index = finding.part.index;
  switch (finding.part.kind) {
    case PartKind::strand:
      return character.strand(index).collide_segments
                 ? Suggestion{"stiffness", R"(raise "stiffness" or "radius", or else "stepRate")"}
                 : Suggestion{"collideSegments",
                              "only its tips collide, so set \"collideSegments\""};
    case PartKind::tissue:
      return {"distanceLimit", "raise \"distanceLimit\", so that it can give way"};
    case PartKind::cloth:
      return character.cloth(index).max_distance
                 ? Suggestion{"maxDistance", "raise \"maxDistance\", so that it can give way"}
                 : Suggestion{"thickness", R"(raise "thickness", or else "stepRate")"};
    default:
      return {"", "widen the limits of its constraints, so that it can give way, or else " +
                      more_steps(character).text};
  }
}

/// More steps are no cure, since cloth divides them into substeps of the same length.
Suggestion tighten(const Cloth& cloth) {
  if (cloth.max_stretch > 0.2F) {
    return {"maxStretch", "lower \"maxStretch\" to 0.1"};
  }
  const std::string room = "give it more room among its colliders";
  if (cloth.grid) {
    return {"grid.resolution", "lower \"resolution\", or " + room};
  }
  return cloth.subdivide > 0 ? Suggestion{"subdivide", "lower \"subdivide\", or " + room}
                             : Suggestion{"", "pin more of it, or " + room};
}

Suggestion hold_together(const Character& character, const Finding& finding) {
  const Index index = finding.part.index;
  switch (finding.part.kind) {
    case PartKind::strand:
      return {"stretch", "lower \"stretch\" to 0.2 or less"};
    case PartKind::tissue:
      return {"distanceLimit", R"(lower "distanceLimit", or raise "spring" and "linkStiffness")"};
    case PartKind::cloth:
      return tighten(character.cloth(index));
    default:
      if (finding.slid) {
        return {"linear", R"(give "linear" a "lower" and an "upper" limit, or more "stiffness")"};
      }
      return {"",
              "see that no other constraint or collider forces it open, and that its bodies "
              "weigh about the same; or else " +
                  more_steps(character).text};
  }
}

Suggestion steady(const Character& character, const Finding& finding) {
  if (finding.part.kind == PartKind::body) {
    const Body& body = character.body(finding.part.index);
    constexpr float hardest_push = 1000.0F;  // m/s².
    if (glm::length(body.external_force) > hardest_push * body.mass) {
      return {"externalForce", R"(lower "externalForce", or raise "mass")"};
    }
  }
  return {"", "lower its stiffness and the forces on it, or " + more_steps(character).text};
}

Suggestion suggestion_for(const Character& character, const Finding& finding) {
  if (finding.felt_jump) {
    return {"settings.teleportDistance",
            "lower \"teleportDistance\", so that the jump is taken for a teleport"};
  }
  if (finding.ignored) {
    return let_collide(character, finding);
  }
  constexpr float least_sound_rate = 60.0F;  // Hz.
  if (finding.fault != StressFault::jitter && character.settings().step_rate < least_sound_rate) {
    return more_steps(character);
  }
  switch (finding.fault) {
    case StressFault::jitter:
      return calm(character, finding);
    case StressFault::penetration:
      return keep_out(character, finding);
    case StressFault::stretch:
      return hold_together(character, finding);
    case StressFault::reset:
    case StressFault::clipping:
      break;
  }
  return steady(character, finding);
}

std::string describe(const Character& character, const Finding& finding) {
  constexpr std::array occasions{"at rest",
                                 "when shaken",
                                 "when spun",
                                 "when dropped",
                                 "when frames are late",
                                 "when teleported",
                                 "when moved far in one frame",
                                 "in the clip"};
  const std::string when = occasions.at(static_cast<std::size_t>(finding.trial));
  const std::string millimetres = two_digits(finding.amount * 1000.0) + " mm";
  switch (finding.fault) {
    case StressFault::jitter:
      return fmt::format("jitters at rest, by {}/s", millimetres);
    case StressFault::penetration:
      return fmt::format("passes through {} {}, {} deep",
                         in_quotes(character.body(finding.body).name), when, millimetres);
    case StressFault::stretch:
      return fmt::format("stretches by {} {}",
                         finding.part.kind == PartKind::constraint
                             ? millimetres
                             : two_digits(finding.amount * 100.0) + '%',
                         when);
    case StressFault::reset:
    case StressFault::clipping:
      break;
  }
  return fmt::format("had to be reset {}{}",
                     finding.amount > 1.0 ? to_text(finding.amount) + " times, first " : "", when);
}

/// A body chain keeps its bodies' and constraints' fields in templates.
std::string path_to_change(const std::string& owner, PartKind kind, const std::string& field) {
  if (field.empty() || field.starts_with("settings.")) {
    return field.empty() ? owner : field;
  }
  const char* within = kind == PartKind::body ? ".body." : ".constraint.";
  return owner + (owner.starts_with("bodyChains") ? within : ".") + field;
}

}  // namespace

std::string title_of(PartKind kind, std::string_view name) {
  constexpr std::array kinds{"body ", "constraint ", "strand ", "tissue ", "prop ", "cloth "};
  return kinds.at(static_cast<std::size_t>(kind)) + in_quotes(name);
}

StressFinding advise(const Rig& rig, const Character& character, const Finding& finding) {
  const Part part = finding.part;
  const Suggestion suggestion = suggestion_for(character, finding);
  return {finding.fault, part, finding.amount,
          path_to_change(path_of(rig, character.blueprint(), part), part.kind, suggestion.field),
          fmt::format("{} {}; {}", title_of(part.kind, character.name_of(part)),
                      describe(character, finding), suggestion.text)};
}

}  // namespace flounce::stress
