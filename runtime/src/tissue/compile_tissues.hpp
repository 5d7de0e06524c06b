#pragma once

#include "layer/compile_input.hpp"
#include "tissue/tissue_blueprint.hpp"

namespace flounce {

/// Empty after an error. `cloth_meshes` go with the flesh under them, and take no joints of their
/// own unless a region has nothing else.
[[nodiscard]] TissueBlueprint compile_tissues(const CompileInput<Tissue>& source,
                                              std::span<const Index> cloth_meshes,
                                              Diagnostics& diagnostics);

}  // namespace flounce
