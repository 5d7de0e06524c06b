#include "report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>

#include "cli_support/console.hpp"

namespace flounce::cli {
namespace {

/// To the micrometre.
std::string millimetres(double metres) { return rounded(std::round(metres * 1e6) / 1e3) + " mm"; }

std::string microseconds(double seconds) { return rounded(std::round(seconds * 1e7) / 10) + " µs"; }

void print_parts(std::vector<PartMeasurements> parts, std::ostream& out) {
  constexpr std::size_t most_shown = 8;
  std::ranges::sort(parts, {}, [](const PartMeasurements& part) {
    return std::pair(-part.travel, std::string_view(part.name));
  });
  if (!parts.empty()) {
    out << "      travel  frames touching  part\n";
  }
  for (std::size_t i = 0; i < std::min(parts.size(), most_shown); ++i) {
    out << std::setw(12) << millimetres(parts[i].travel) << std::setw(17) << parts[i].contact_frames
        << "  " << printable(parts[i].name)
        << (parts[i].kind == PartKind::body ? "" : fmt::format(" ({})", kind_name(parts[i].kind)))
        << '\n';
  }
  if (parts.size() > most_shown) {
    out << "  and " << parts.size() - most_shown << " more, which --report lists\n";
  }
}

void print_role(const RoleMeasurements& measured, const Avatar& avatar, int copies,
                std::ostream& out) {
  const Blueprint& blueprint = avatar.blueprint;
  out << '\n'
      << printable(avatar.model_path.filename().string())
      << (copies > 1 ? fmt::format(" × {}", copies) : "") << ": "
      << counted(blueprint.bodies().size(), "body", "bodies") << ", "
      << counted(blueprint.constraints().size(), "constraint") << ", "
      << counted(blueprint.strands().size(), "strand") << ", "
      << counted(blueprint.tissues().size(), "tissue") << ", "
      << counted(blueprint.cloths().size(), "cloth") << '\n';
  print_parts(measured.parts, out);
  if (!measured.worst_joint.empty()) {
    out << "  Joint gap: " << millimetres(measured.mean_joint_gap) << " on average, "
        << millimetres(measured.worst_joint_gap) << " at worst (" << printable(measured.worst_joint)
        << ")\n";
  }
  if (measured.teleports > 0) {
    out << "  Teleports: " << measured.teleports << '\n';
  }
  if (measured.capped_updates > 0) {
    out << "  Updates too long to simulate whole: " << measured.capped_updates << '\n';
  }
  if (measured.recoveries > 0) {
    out << "  Parts put back on the animation: " << measured.recoveries << " (the last was "
        << printable(measured.last_recovered) << ")\n";
  }
}

}  // namespace

std::string kind_name(PartKind kind) {
  constexpr std::array names{"body", "constraint", "strand", "tissue", "prop", "cloth"};
  return names.at(static_cast<std::size_t>(kind));
}

void print_report(const Report& report, std::ostream& out) {
  const Measurements& measured = report.measurements;
  out << "Simulated " << rounded(static_cast<double>(measured.frames) / report.fps)
      << " s: " << counted(measured.frames, "frame") << " at " << rounded(report.fps)
      << " fps. An update took " << microseconds(measured.mean_update_cost) << " on average, "
      << microseconds(measured.worst_update_cost) << " at worst.\n";
  for (std::size_t role = 0; role < measured.roles.size(); ++role) {
    print_role(measured.roles[role], *report.scene.roles[role].avatar,
               report.scene.scene.characters[role].copies, out);
  }
  if (const std::optional<TraceComparison>& comparison = report.comparison;
      comparison && !comparison->diagnostics.has_errors()) {
    out << "\nAs expected: " << counted(comparison->values, "value") << " in "
        << counted(comparison->frames, "frame") << ". The worst differs by "
        << millimetres(comparison->worst) << ", at frame " << comparison->worst_frame << " in "
        << printable(comparison->worst_path) << ".\n";
  }
}

}  // namespace flounce::cli
