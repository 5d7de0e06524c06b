#include <iostream>

#include "cli_support/console.hpp"
#include "cli_support/samples.hpp"
#include "commands.hpp"
#include "platform/process.hpp"

namespace flounce::cli {

ExitStatus view(std::span<const std::string> arguments) {
  const std::filesystem::path editor = program_folder() / "flounce-editor";
  const std::error_code cause = platform::become(editor, arguments);
  std::cerr << "flounce: " << printable(editor.string());
  if (cause == std::errc::no_such_file_or_directory) {
    std::cerr << " was not built or installed. It is in the package flounce-editor, and in a "
                 "checkout tools/demo builds it\n";
  } else {
    std::cerr << " cannot be run: " << cause.message() << '\n';
  }
  return ExitStatus::failed;
}

}  // namespace flounce::cli
