#pragma once

#include "strands/strand_parameters.hpp"

namespace flounce {

/// Sets `skirt_rows` and `skirts`, once the rest is derived.
void derive_skirts(const StrandLayout& layout, const ScaledRest& rest,
                   StrandParameters& parameters);

}  // namespace flounce
