#pragma once

#include "cli_support/outputs.hpp"

// What `bake` and `export` share.
namespace flounce::cli {

/// Opens the output, unless `check`, given `force`, refuses a file there. A pipe is not checked.
[[nodiscard]] Result<Output> open_glb_output(const std::filesystem::path& path, bool force,
                                             const std::function<Diagnostics(bool)>& check);

/// With the command line's options in place of the library's names for them.
[[nodiscard]] Diagnostics with_option_names(Diagnostics diagnostics);

/// The size of a file, such as "3.2 MB".
[[nodiscard]] std::string megabytes_of(std::string_view bytes);

}  // namespace flounce::cli
