// The reader's side of schema_agreement.py: `read_files rig` or `read_files scene` takes a file on
// each line of its input, and answers with a line of that file's errors, with a tab after each.
#include <iostream>
#include <string>

#include "flounce/rig_file.hpp"
#include "flounce/scene_file.hpp"

int main(int argc, char** argv) {
  using namespace flounce;
  const bool is_scene = argc > 1 && std::string_view(argv[1]) == "scene";
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  for (std::string text; std::getline(std::cin, text);) {
    for (const Diagnostic& found :
         is_scene ? parse_scene(text).diagnostics : parse_rig(text).diagnostics) {
      if (found.severity == Severity::error) {
        std::cout << to_string(found) << '\t';
      }
    }
    std::cout << '\n';
  }
}
