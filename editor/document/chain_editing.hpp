#pragma once

#include <functional>

#include "flounce/body_chain.hpp"

namespace flounce::editor {

/// Makes a change to a chain's templates hold all the way along it. `change` sees no `along`. It
/// may work a number out from itself, and a limit from the opposite limit.
void change_all_along(BodyChain& chain, const std::function<void(BodyChain&)>& change);

}  // namespace flounce::editor
