#pragma once

#include <ostream>

#include "flounce/fit.hpp"
#include "flounce/input.hpp"

namespace flounce::cli {

/// What one rig of the input gave.
struct RigClipping {
  const Avatar* avatar = nullptr;
  ClippingReport report;
};

/// Prints it for people: each clip, and the parts that clip most.
void print_clipping(const RigClipping& measured, std::ostream& out);

/// Likewise, before and after a fit.
void print_comparison(const FitComparison& comparison, std::ostream& out);

}  // namespace flounce::cli
