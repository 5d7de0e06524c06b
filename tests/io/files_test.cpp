#include "flounce/files.hpp"

#include <gmock/gmock.h>

#include "flounce/rig_file.hpp"
#include "support/files.hpp"

namespace flounce {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using testing::read_file;

std::ptrdiff_t count_files(const fs::path& folder) {
  return std::distance(fs::directory_iterator(folder), {});
}

TEST(ResolvePath, TakesBackslashesAnyScriptAndAnotherCase) {
  testing::ScratchFolder folder;
  fs::create_directory(folder.path() / "モデル");
  const fs::path model = folder.write("モデル/帽子.GLB", "");
  const fs::path rig = folder.path() / "hat.rig.json";
  EXPECT_EQ(resolve_path(rig, "モデル\\帽子.GLB"), model);
  EXPECT_EQ(resolve_path(rig, "モデル/帽子.glb"), model);
  EXPECT_EQ(resolve_path(rig, "/no/such.glb"), "/no/such.glb");
}

TEST(OutputFile, LeavesTheOldFileUntilCommitted) {
  testing::ScratchFolder folder;
  const fs::path file = folder.write("out.txt", "old");
  EXPECT_TRUE(OutputFile::open(file)->write("abandoned"));
  EXPECT_EQ(count_files(folder.path()), 1);

  Result<OutputFile> output = OutputFile::open(file);
  output->write("new");
  EXPECT_EQ(read_file(file), "old");
  EXPECT_TRUE(output->commit().empty());
  EXPECT_EQ(read_file(file), "new");
  EXPECT_EQ(count_files(folder.path()), 1);
}

TEST(WriteRig, KeepsLinksAndPermissions) {
  testing::ScratchFolder folder;
  const fs::path file = folder.write("real.json", "old");
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, owner_only);
  fs::create_symlink(file, folder.path() / "link.json");
  EXPECT_TRUE(write_rig({.name = "hat"}, folder.path() / "link.json").empty());
  EXPECT_EQ(read_rig(file)->rig.name, "hat");
  EXPECT_EQ(fs::status(file).permissions(), owner_only);
}

TEST(WriteRig, SaysWhyItFailedAndLosesNothing) {
  testing::ScratchFolder folder;
  const fs::path file = folder.write("hat.rig.json", "old");
  EXPECT_THAT(to_string(write_rig({.bodies = {{}}}, file)), HasSubstr("bodies[0].name"));
  EXPECT_EQ(read_file(file), "old");
  EXPECT_THAT(to_string(write_rig({}, folder.path() / "no/hat.rig.json")),
              HasSubstr("cannot be written"));
  EXPECT_THAT(to_string(write_rig({}, folder.path())), HasSubstr("cannot be written"));
}

TEST(ReadRig, SaysWhyAFileCannotBeRead) {
  testing::ScratchFolder folder;
  EXPECT_THAT(to_string(read_rig(folder.path() / "no.json").diagnostics),
              HasSubstr("No such file"));
  EXPECT_THAT(to_string(read_rig(folder.path()).diagnostics), HasSubstr("directory"));
  const fs::path huge = folder.write("huge.json", "{}");
  fs::resize_file(huge, (64U << 20U) + 1);
  EXPECT_THAT(to_string(read_rig(huge).diagnostics), HasSubstr("limit of 64 MB"));
}

}  // namespace
}  // namespace flounce
