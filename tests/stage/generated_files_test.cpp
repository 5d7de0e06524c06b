#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

#include "flounce/rig_file.hpp"
#include "flounce/scene_file.hpp"
#include "rig/rig_fields.hpp"
#include "stage/reference_tables.hpp"
#include "stage/scene_fields.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

void expect_current(const char* name, const std::string& text) {
  if (std::getenv("FLOUNCE_REGENERATE") != nullptr) {
    std::ofstream(source_file(name), std::ios::binary) << text;
  }
  EXPECT_TRUE(read_file(source_file(name)) == text)
      << name << " is stale. Run: FLOUNCE_REGENERATE=1 ctest --preset release -R GeneratedFiles";
}

void expect_current_page(const char* name, const FieldTable& table) {
  const std::string mark = "<!-- The rest of this page is generated from the field table. -->\n";
  const std::string page = read_file(source_file(name));
  expect_current(name, page.substr(0, page.find(mark)) + mark + reference_tables(table));
}

TEST(GeneratedFiles, SchemasAreCurrent) {
  expect_current("schemas/rig.schema.json", rig_schema());
  expect_current("schemas/scene.schema.json", scene_schema());
}

TEST(GeneratedFiles, ReferencePagesAreCurrent) {
  expect_current_page("docs/rig-reference.md", rig_table());
  expect_current_page("docs/scene-reference.md", scene_table());
}

}  // namespace
}  // namespace flounce::testing
