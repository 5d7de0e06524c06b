#include "stress/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "compile/blueprint_data.hpp"
#include "stress/remedies.hpp"
#include "stress/rig_paths.hpp"

namespace flounce::stress {
namespace {

std::string two_digits(double number) {
  const double unit = std::pow(10.0, std::min(std::floor(std::log10(number)) - 1.0, 0.0));
  return to_text(std::round(number / unit) * unit);
}

std::string describe(const Blueprint& blueprint, const Finding& finding) {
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
                         in_quotes(blueprint.bodies()[finding.body].name), when, millimetres);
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

/// Whether the fault is gone from its entry, and has not given way to divergence.
bool is_cured(const Finding& finding, const Findings& left) {
  return std::ranges::none_of(left, [&](const Finding& other) {
    return other.path == finding.path &&
           (other.fault == finding.fault || other.fault == StressFault::reset);
  });
}

}  // namespace

std::string title_of(PartKind kind, std::string_view name) {
  constexpr std::array kinds{"body ", "constraint ", "strand ", "tissue ", "prop ", "cloth "};
  return kinds.at(static_cast<std::size_t>(kind)) + in_quotes(name);
}

std::optional<std::vector<StressFinding>> advise(const Rig& rig, const Blueprint& blueprint,
                                                 const Findings& findings, const Retest& retest) {
  const BlueprintData& data = blueprint.data();
  const auto left_by = [&](const Rig& draft) {
    const Result<Blueprint> changed =
        draft != rig ? compile_dressed(draft, data.model, data.outfits) : Result<Blueprint>();
    return changed ? retest(draft, *changed) : findings;
  };
  Rig draft = rig;
  std::vector<Remedy> remedies;
  for (const Finding& finding : findings) {
    remedies.push_back(apply_remedy(blueprint, finding, draft));
  }
  const std::optional<Findings> left = left_by(draft);
  if (!left) {
    return std::nullopt;
  }
  const auto has_worked = [&](const Finding& finding) { return is_cured(finding, *left); };
  draft = rig;
  const Remedy more_steps = raise_step_rate(blueprint, draft);
  const std::optional<Findings> left_by_steps =
      std::ranges::all_of(findings, has_worked) ? left : left_by(draft);
  if (!left_by_steps) {
    return std::nullopt;
  }
  std::vector<StressFinding> advice;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const Finding& finding = findings[index];
    Remedy& remedy = remedies[index];
    const char* outcome = "that was tried, and cured it";
    if (has_worked(finding)) {
      outcome = remedy.is_made ? outcome : "it went once the other advice was taken";
    } else if (is_cured(finding, *left_by_steps)) {
      remedy = more_steps;
    } else {
      outcome = remedy.is_made ? "that was tried, and was not enough"
                               : "a higher \"stepRate\" was tried, and was not enough";
    }
    advice.push_back({finding.fault, finding.part, finding.amount,
                      path_to_change(finding.path, finding.part.kind, remedy.field),
                      fmt::format("{} {}; {} ({})", title_of(finding.part.kind, finding.name),
                                  describe(blueprint, finding), remedy.text, outcome)});
  }
  return advice;
}

}  // namespace flounce::stress
