// Writes the test figures into the working folder, for tests that run programs on them.
#include <fstream>

#include "tracking/figures.hpp"

int main() {
  for (const auto& [name, bytes] : flounce::testing::figure_files()) {
    std::ofstream(name, std::ios::binary) << bytes;
  }
}
