#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "flounce/trace.hpp"
#include "io/json_lines.hpp"
#include "stage/trace_difference.hpp"

namespace flounce {
namespace {

/// Covers a time that was rounded to milliseconds; s.
constexpr double time_rounding = 5.01e-4;

/// The sections that an expected frame mentions.
TraceContents contents_of(const Json& frame) {
  const Json* characters = frame.find("characters");
  const auto any_has = [&](const char* key) {
    return characters != nullptr && std::ranges::any_of(characters->items, [&](const Json& each) {
             return each.find(key) != nullptr;
           });
  };
  return {any_has("bones"), any_has("bodies"), any_has("joints"), any_has("vertices"),
          frame.find("particles") != nullptr};
}

std::optional<double> number_at(const Json& frame, const char* key) {
  const Json* value = frame.find(key);
  return value != nullptr && value->type == Json::Type::number ? std::optional(value->as_number())
                                                               : std::nullopt;
}

}  // namespace

class ExpectedTrace::Impl {
 public:
  Impl(const std::filesystem::path& file, const Stage& stage)
      : file_(to_utf8(file)), stage_(stage), writer_(stage), lines_(file) {
    read_frame();
  }

  [[nodiscard]] const Diagnostics& diagnostics() const { return comparison_.diagnostics; }

  void compare() {
    while (next_ && is_due(*next_)) {
      compare_frame(*next_);
      read_frame();
    }
  }

  [[nodiscard]] TraceComparison result(double tolerance) const {
    TraceComparison result = comparison_;
    Diagnostics& verdict = result.diagnostics;
    if (next_ && !verdict.has_errors()) {
      verdict.add({.file = file_,
                   .line = lines_.line_number(),
                   .message = fmt::format("the run ended before this frame, at frame {} and {} s",
                                          stage_.frame(), to_text(stage_.time()))});
    }
    if (result.values == 0 && !verdict.has_errors()) {
      verdict.add({.file = file_, .message = "holds no position, rotation or velocity to compare"});
    }
    if (!(result.worst <= tolerance)) {
      verdict.add(
          {.file = file_,
           .line = worst_line_,
           .path = result.worst_path,
           .message = fmt::format("differs by {} m at frame {}, over the tolerance of {} m",
                                  to_text(result.worst), result.worst_frame, to_text(tolerance))});
    }
    return result;
  }

 private:
  /// After any error the trace is not read further: every later frame would repeat it.
  void read_frame() {
    next_.reset();
    if (comparison_.diagnostics.has_errors()) {
      return;
    }
    Result<Json> line = lines_.next();
    add(line.diagnostics);
    if (line && !number_at(*line, "frame") && !number_at(*line, "time")) {
      fail("", R"(each line must be an object with a number in "frame" or "time")");
    } else if (line) {
      next_ = std::move(*line);
    }
  }

  [[nodiscard]] bool is_due(const Json& frame) const {
    if (const std::optional<double> number = number_at(frame, "frame")) {
      return *number <= static_cast<double>(stage_.frame());
    }
    return number_at(frame, "time") <= stage_.time() + time_rounding;
  }

  void compare_frame(const Json& expected) {
    const auto frame = static_cast<double>(stage_.frame());
    const double time = number_at(expected, "time").value_or(stage_.time());
    if (number_at(expected, "frame").value_or(frame) != frame) {
      fail("frame", "frames must be whole numbers from 0, in rising order");
      return;
    }
    if (std::abs(time - stage_.time()) > time_rounding) {
      fail("time",
           fmt::format("is {} s, but the run's frame {} is at {} s; run at the trace's frame rate",
                       to_text(time), stage_.frame(), to_text(stage_.time())));
      return;
    }
    const Result<Json> actual = parse_json(writer_.line(contents_of(expected)));
    if (!actual) {
      add(actual.diagnostics);
      return;
    }
    FrameDifference difference = frame_difference(expected, *actual);
    add(difference.mismatches);
    if (difference.values > 0 &&
        (comparison_.values == 0 || difference.worst > comparison_.worst)) {
      comparison_.worst = difference.worst;
      comparison_.worst_frame = stage_.frame();
      comparison_.worst_path = std::move(difference.worst_path);
      worst_line_ = lines_.line_number();
    }
    comparison_.values += difference.values;
    ++comparison_.frames;
  }

  void add(const Diagnostics& found) {
    for (const Diagnostic& diagnostic : found) {
      fail(diagnostic.path, diagnostic.message);
    }
  }

  void fail(const std::string& path, const std::string& message) {
    comparison_.diagnostics.add({Severity::error, file_, lines_.line_number(), path, message});
  }

  std::string file_;
  const Stage& stage_;
  TraceWriter writer_;
  JsonLines lines_;
  std::optional<Json> next_;  ///< The frame that the run has yet to reach.
  TraceComparison comparison_;
  int worst_line_ = 0;
};

Result<ExpectedTrace> ExpectedTrace::open(const std::filesystem::path& file, const Stage& stage) {
  auto impl = std::make_unique<Impl>(file, stage);
  if (impl->diagnostics().has_errors()) {
    return {std::nullopt, impl->diagnostics()};
  }
  return {ExpectedTrace(std::move(impl))};
}

ExpectedTrace::ExpectedTrace(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
ExpectedTrace::ExpectedTrace(ExpectedTrace&&) noexcept = default;
ExpectedTrace& ExpectedTrace::operator=(ExpectedTrace&&) noexcept = default;
ExpectedTrace::~ExpectedTrace() = default;

void ExpectedTrace::compare() { impl_->compare(); }

TraceComparison ExpectedTrace::result(double tolerance) const { return impl_->result(tolerance); }

}  // namespace flounce
