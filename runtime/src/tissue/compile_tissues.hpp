#pragma once

#include "layer/compile_input.hpp"
#include "tissue/tissue_blueprint.hpp"

namespace flounce {

/// Empty after an error. It leaves out `cloth_meshes`, in whose place a cloth is drawn.
[[nodiscard]] TissueBlueprint compile_tissues(const CompileInput<Tissue>& source,
                                              std::span<const Index> cloth_meshes,
                                              Diagnostics& diagnostics);

}  // namespace flounce
