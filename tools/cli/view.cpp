#include <unistd.h>

#include <cerrno>
#include <iostream>
#include <vector>

#include "cli_support/console.hpp"
#include "commands.hpp"

namespace flounce::cli {

ExitStatus view(std::span<char* const> arguments) {
  // Where the system does not say which file this program is, the PATH is searched instead.
  std::error_code unknown;
  std::string editor =
      std::filesystem::read_symlink("/proc/self/exe", unknown).replace_filename("flounce-editor");
  std::vector<char*> words{editor.data()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  words.push_back(nullptr);
  execvp(editor.c_str(), words.data());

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
