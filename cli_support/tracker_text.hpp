#pragma once

#include "flounce/vmc.hpp"

namespace flounce::cli {

/// The same, as mistakes of `--vmc`.
[[nodiscard]] Diagnostics of_vmc_option(Diagnostics diagnostics);

/// Such as "1200 packets, with 3 bad messages and 1 dropout".
[[nodiscard]] std::string tracker_summary(const VmcStatus& status);

}  // namespace flounce::cli
