#pragma once

#include "flounce/model_file.hpp"

// What a model's licence means for a copy of it.
namespace flounce {

/// A file's own words on its authors and terms, a line for each.
[[nodiscard]] std::string copyright_of(const Licence& licence);

/// Warns if the terms forbid a changed copy. `copy` is such as "a bake".
void warn_of_terms(const Licence& licence, const std::string& copy, Diagnostics& diagnostics);

}  // namespace flounce
