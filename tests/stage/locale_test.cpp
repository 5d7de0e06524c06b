// A host may take up its user's locale, as every Qt and GTK program does.
#include <gtest/gtest.h>

#include <clocale>
#include <cstdlib>
#include <locale>

#include "flounce/rig_file.hpp"
#include "flounce/scene_file.hpp"
#include "flounce/trace.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

/// Reads a scene, a rig, a glTF and a hull, and gives all that is then written or said.
std::string everything_written() {
  Result<LoadedScene> loaded = load_input(source_file("tests/compatibility/v1/full.scene.json"));
  std::string text = to_string(loaded.diagnostics) + to_json(loaded->scene) +
                     to_json(loaded->roles.front().avatar->rig_file.rig) +
                     to_string(parse_rig(R"({"version": 1, "modelScale": -1234.5})").diagnostics);
  Stage stage(std::move(*loaded));
  stage.advance_to(0.1);
  return text + TraceWriter(stage).line({true, true, true, true, true});
}

TEST(Locale, WithDecimalCommasChangesNothingThatIsReadOrWritten) {
  ScratchFolder folder;
  const std::string make = "localedef -i de_DE -f ISO-8859-1 " + (folder.path() / "de").string();
  if (std::system(make.c_str()) != 0) {
    GTEST_SKIP() << "no German locale can be made";
  }
  const std::string plain = everything_written();
  setenv("LOCPATH", folder.path().c_str(), 1);
  const std::locale before = std::locale::global(std::locale("de"));
  EXPECT_STREQ(std::localeconv()->decimal_point, ",");
  EXPECT_EQ(everything_written(), plain);
  std::locale::global(before);
  unsetenv("LOCPATH");
}

}  // namespace
}  // namespace flounce::testing
