#include "program.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Give a folder to write in.\n";
    return 2;
  }
  try {
    const std::filesystem::path scratch = std::filesystem::path(argv[1]) / "v1_output";
    std::filesystem::remove_all(scratch);
    std::filesystem::create_directories(scratch);
    v1::use_files(scratch);
    v1::use_defaults();
    v1::use_fields();
    v1::use_models();
    v1::use_characters();
    v1::use_world();
    v1::use_stage(scratch);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  std::cout << v1::checks << " checks, " << v1::failures << " failed\n";
  return v1::failures == 0 ? 0 : 1;
}
