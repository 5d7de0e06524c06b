#pragma once

#include <string>

#include "document/symmetry.hpp"

// The mirror image of each kind of part, on the twins of its bones. Names are left to the caller.
namespace flounce::editor {

[[nodiscard]] Body reflected(const Body& body, const Symmetry& symmetry);
[[nodiscard]] BodyChain reflected(const BodyChain& chain, const Symmetry& symmetry);
[[nodiscard]] Strand reflected(const Strand& strand, const Symmetry& symmetry);
[[nodiscard]] Tissue reflected(const Tissue& tissue, const Symmetry& symmetry);
[[nodiscard]] Cloth reflected(const Cloth& cloth, const Symmetry& symmetry);

/// Between the bodies `a` and `b` of `rig`.
[[nodiscard]] Constraint reflected(const Constraint& constraint, const Symmetry& symmetry,
                                   const Rig& rig, const std::string& a, const std::string& b);

}  // namespace flounce::editor
