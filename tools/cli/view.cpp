#include <unistd.h>

#include <cerrno>
#include <iostream>
#include <vector>

#include "cli_support/console.hpp"
#include "cli_support/samples.hpp"
#include "commands.hpp"

namespace flounce::cli {

ExitStatus view(std::span<char* const> arguments) {
  std::string editor = program_folder() / "flounce-editor";
  std::vector<char*> words{editor.data()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.push_back(nullptr);
  execv(editor.c_str(), words.data());

  const std::error_code cause(errno, std::generic_category());
  std::cerr << "flounce: " << printable(editor);
  if (cause == std::errc::no_such_file_or_directory) {
    std::cerr << " was not built; it needs Qt 6, libepoxy and stb, which tools/demo installs\n";
  } else {
    std::cerr << " cannot be run: " << cause.message() << '\n';
  }
  return ExitStatus::failed;
}

}  // namespace flounce::cli
