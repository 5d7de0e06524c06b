#pragma once

#include <string_view>

namespace flounce {

/// Notes progress on the host's logger, if it has set one. Not for use in an update.
void log_info(std::string_view message);

}  // namespace flounce
