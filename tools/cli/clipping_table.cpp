#include "clipping_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli_support/console.hpp"
#include "report.hpp"

namespace flounce::cli {
namespace {

void print_figures(const ClippingFigures& figures, const std::string& label, std::ostream& out) {
  out << fmt::format("{:10.0f}{:7.0f}%{:8.0f}{:8.0f}{:8.0f}{:8.1f}%  {}\n", figures.clipping * 1e3,
                     figures.fraction * 100.0, figures.worst * 1e3, figures.swing * 1e3,
                     figures.drift * 1e3, figures.stretch * 100.0, label);
}

/// Calls `print(part, label)` for the first few, and counts the rest.
template <typename Measured, typename Print>
void print_first_parts(const std::vector<Measured>& parts, const Print& print, std::ostream& out) {
  constexpr std::size_t most = 12;
  for (const Measured& part : std::span(parts).first(std::min(parts.size(), most))) {
    print(part, fmt::format("{} ({})", printable(part.name), kind_name(part.part.kind)));
  }
  if (parts.size() > most) {
    out << "  and " << counted(parts.size() - most, "more part") << '\n';
  }
}

}  // namespace

void print_clipping(const RigClipping& measured, std::ostream& out) {
  const ClippingReport& report = measured.report;
  out << printable(measured.avatar->model_path.filename().string()) << ", in "
      << counted(report.clips.size(), "clip") << ". Lengths are in mm.\n"
      << "  clipping  frames   worst   swing   drift  stretch\n";
  print_figures(report.all.whole, "all", out);
  out << '\n';
  for (const ClipClipping& clip : report.clips) {
    const std::string when =
        clip.whole.worst > 0.0 ? fmt::format(", worst at {:.2f} s", clip.whole.worst_time) : "";
    print_figures(clip.whole, printable(clip.name) + when, out);
  }
  out << '\n';
  std::vector<PartClipping> parts = report.all.parts;
  std::ranges::stable_sort(parts, std::greater(),
                           [](const PartClipping& part) { return part.figures.clipping; });
  const auto print = [&](const PartClipping& part, const std::string& label) {
    print_figures(part.figures, label, out);
  };
  print_first_parts(parts, print, out);
}

void print_comparison(const FitComparison& comparison, std::ostream& out) {
  const auto print = [&](const BeforeAndAfter& part, const std::string& label) {
    for (const auto figure :
         {&ClippingFigures::clipping, &ClippingFigures::swing, &ClippingFigures::drift}) {
      out << fmt::format("{:8.0f} → {:<5.0f}", part.before.*figure * 1e3, part.after.*figure * 1e3);
    }
    out << label << '\n';
  };
  out << "  clipping, mm       swing, mm       drift, mm\n";
  print(comparison.whole, comparison.whole.name);
  print_first_parts(comparison.parts, print, out);
  if (const std::optional<double>& plain = comparison.plain_vrm_clipping) {
    out << fmt::format("As a VRM and not fitted, its clipping is {:.0f} mm.\n", *plain * 1e3);
  }
}

}  // namespace flounce::cli
