#include "clipping_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "cli_support/console.hpp"
#include "report.hpp"

namespace flounce::cli {
namespace {

constexpr std::size_t most_parts_listed = 12;

/// The parts that clip most, worst first.
std::vector<std::size_t> worst_parts(const ClipClipping& measured) {
  std::vector<std::size_t> order(measured.parts.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t part) { return measured.parts[part].figures.clipping; });
  order.resize(std::min(order.size(), most_parts_listed));
  return order;
}

std::string label_of(const PartClipping& part) {
  return fmt::format("{} ({})", printable(part.name), kind_name(part.part.kind));
}

void print_figures(const ClippingFigures& figures, const std::string& label, std::ostream& out) {
  out << fmt::format("{:10.0f}{:7.0f}%{:8.0f}{:8.0f}{:8.0f}{:8.1f}%  {}\n", figures.clipping * 1e3,
                     figures.fraction * 100.0, figures.worst * 1e3, figures.swing * 1e3,
                     figures.drift * 1e3, figures.stretch * 100.0, label);
}

void print_parts_left_out(const ClipClipping& measured, std::ostream& out) {
  if (measured.parts.size() > most_parts_listed) {
    out << "  and " << counted(measured.parts.size() - most_parts_listed, "more part") << '\n';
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
  for (const std::size_t part : worst_parts(report.all)) {
    print_figures(report.all.parts[part].figures, label_of(report.all.parts[part]), out);
  }
  print_parts_left_out(report.all, out);
}

void print_change(const ClipClipping& before, const ClipClipping& after, std::ostream& out) {
  const auto print = [&](const ClippingFigures& old, const ClippingFigures& now,
                         const std::string& label) {
    for (const auto figure :
         {&ClippingFigures::clipping, &ClippingFigures::swing, &ClippingFigures::drift}) {
      out << fmt::format("{:8.0f} → {:<5.0f}", old.*figure * 1e3, now.*figure * 1e3);
    }
    out << label << '\n';
  };
  out << "  clipping, mm       swing, mm       drift, mm\n";
  print(before.whole, after.whole, "all");
  for (const std::size_t part : worst_parts(before)) {
    print(before.parts[part].figures, after.parts[part].figures, label_of(before.parts[part]));
  }
  print_parts_left_out(before, out);
}

}  // namespace flounce::cli
