#include "commands.hpp"

namespace flounce::cli {

ExitStatus transfer(const TransferCommand& /*command*/) { return ExitStatus::failed; }

}  // namespace flounce::cli
