// The manual's code is the sample hosts' own, so it compiles and runs.
#include <gmock/gmock.h>

#include <sstream>

#include "support/files.hpp"

namespace flounce::testing {
namespace {

std::string without_indents(const std::string& text) {
  std::istringstream lines(text);
  std::string flat;
  for (std::string line; std::getline(lines >> std::ws, line);) {
    flat += line + '\n';
  }
  return flat;
}

void expect_first_block_from(const char* page, const std::string& language, const char* sample) {
  const std::string text = read_file(source_file(page));
  const std::string fence = "```" + language + '\n';
  ASSERT_THAT(text, ::testing::HasSubstr(fence));
  const std::size_t start = text.find(fence) + fence.size();
  const std::string block = text.substr(start, text.find("```", start) - start);
  EXPECT_GT(block.size(), 200U);
  EXPECT_THAT(without_indents(read_file(source_file(sample))),
              ::testing::HasSubstr(without_indents(block)));
}

TEST(Manual, TakesItsCodeFromTheSampleHosts) {
  expect_first_block_from("README.md", "cpp", "samples/embed/avatar/main.cpp");
  expect_first_block_from("docs/embedding.md", "cpp", "samples/embed/skeleton/main.cpp");
  expect_first_block_from("docs/c-api.md", "c", "samples/embed/c/main.c");
}

}  // namespace
}  // namespace flounce::testing
