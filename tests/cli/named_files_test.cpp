// What a rig, a scene or a model names is only ever read, and only if it is a plain file.
#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/wait.h>

#include <array>
#include <cstdlib>
#include <map>

#include "support/files.hpp"

namespace flounce::testing {
namespace {

/// With the name in place of each @.
std::string filled(const std::string& name, std::string_view text) {
  std::string whole;
  for (const char letter : text) {
    whole += letter == '@' ? name : std::string(1, letter);
  }
  return whole;
}

class NamedFiles : public ::testing::Test {
 protected:
  /// Every kind of thing in it has the name: bones, mesh, morph, material, image, clip and spring.
  static std::string model_named(const std::string& name, const std::string& buffer = "keys.bin") {
    const std::string named = R"("name": ")" + name + '"';
    return R"({"asset": {"version": "2.0"}, "buffers": [{"uri": ")" + buffer + R"("}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                    {"bufferView": 0, "componentType": 5126, "count": 3, "type": "SCALAR"}],
      "nodes": [{"children": [1], "mesh": 0, )" +
           named + R"(},
                {"name": "Hair1", "children": [2], "translation": [0, 1, 0]},
                {"name": "Hair2", "children": [3], "translation": [0, -0.1, 0]},
                {"name": "Hair3", "translation": [0, -0.1, 0]}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
                  "targets": [{"POSITION": 0}]}], "extras": {"targetNames": [")" +
           name + R"("]}, )" + named + R"(}], "textures": [{"source": 0}], "images": [{"uri": ")" +
           name + R"("}],
      "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, )" +
           named + R"(}],
      "animations": [{"samplers": [{"input": 1, "output": 0}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], )" +
           named + R"(}],
      "extensions": {"VRMC_springBone": {"springs": [{"joints": [{"node": 1}, {"node": 2}], )" +
           named + "}]}}}";
  }

  NamedFiles() {
    const std::array<float, 9> corners{0, 0, 1, 1, 0, 0, 0, 1, 0};
    folder.write("in/keys.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  }

  /// Runs the program in the folder `in`, and gives its status.
  int run_program(const std::string& arguments, const std::string& piped = "") {
    const std::string log = (logs_.path() / "log").string();
    const int status =
        std::system(("cd '" + (folder.path() / "in").string() + "' && echo '" + piped + "' | '" +
                     FLOUNCE_PROGRAM "' " + arguments + " >'" + log + "' 2>&1")
                        .c_str());
    said = read_file(log);
    return WEXITSTATUS(status);
  }

  [[nodiscard]] std::map<std::filesystem::path, std::string> contents() const {
    std::map<std::filesystem::path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      files[entry.path()] = entry.is_regular_file() ? read_file(entry.path()) : "";
    }
    return files;
  }

  ScratchFolder folder;
  std::string said;

 private:
  ScratchFolder logs_;
};

TEST_F(NamedFiles, NoNameMakesACommandWriteAnywhereButItsOutput) {
  const std::filesystem::path bystander = folder.write("bystander", "Leave me be.");
  for (const std::string& name : {std::string("../bystander"), std::string(R"(..\\new)"),
                                  bystander.string(), bystander.string() + "-new"}) {
    folder.write("in/a.gltf", model_named(name));
    folder.write("in/b.rig.json", filled(name, R"({"version": 1, "model": "a.gltf", "name": "@",
      "strands": [{"roots": ["Hair1"], "name": "@"}],
      "cloths": [{"grid": {"resolution": 2}, "name": "@"}]})"));
    folder.write("in/a.scene.json", filled(name, R"({"version": 1, "duration": 0.1, "name": "@",
      "characters": [{"rig": "b.rig.json", "clip": "@"}],
      "props": [{"shape": {"type": "box"}, "name": "@"}]})"));
    const auto before = contents();
    for (const auto& [command, output] : {std::pair("import a.gltf -o", "out.rig.json"),
                                          {"autorig a.gltf -o", "out.rig.json"},
                                          {"bake a.scene.json -o", "out.glb"},
                                          {"simulate a.scene.json --trace", "out.jsonl"}}) {
      EXPECT_EQ(run_program(std::string(command) + ' ' + output), 0) << said;
      EXPECT_TRUE(std::filesystem::remove(folder.path() / "in" / output)) << command;
      EXPECT_EQ(contents(), before) << command;
    }
  }
}

TEST_F(NamedFiles, APipeADeviceOrAFolderIsRefusedWithoutBeingOpened) {
  const std::filesystem::path in = folder.path() / "in";
  std::map<std::string, std::string> causes{{"pipe", "a pipe or a device"}, {"folder", "a folder"}};
  ASSERT_EQ(mkfifo((in / "pipe").c_str(), 0600), 0);
  std::filesystem::create_directory(in / "folder");
  if (mknod((in / "device").c_str(), S_IFCHR | 0600, makedev(1, 3)) == 0) {  // Only root may.
    causes["device"] = "a pipe or a device";
  }
  folder.write("in/a.gltf", model_named("a"));
  for (const auto& [name, cause] : causes) {
    for (const auto& [file, text] :
         {std::pair<std::string, std::string>("b.gltf", model_named("b", name)),
          {"c.rig.json", R"({"version": 1, "model": "@"})"},
          {"c.rig.json", R"({"version": 1, "model": "a.gltf",
                             "bodies": [{"name": "h", "shape": {"type": "mesh", "file": "@"}}]})"},
          {"c.scene.json", R"({"version": 1, "characters": [{"model": "@"}]})"},
          {"c.scene.json", R"({"version": 1, "characters": [{"rig": "@"}]})"},
          {"c.scene.json", R"({"version": 1, "characters": [{"model": "a.gltf"}],
                               "props": [{"shape": {"type": "mesh", "file": "@"}}]})"}}) {
      folder.write("in/" + file, filled(name, text));
      EXPECT_EQ(run_program("check " + file), 1) << text;
      EXPECT_THAT(said, ::testing::HasSubstr(cause)) << text;
    }
    EXPECT_EQ(run_program("simulate a.gltf --clip " + name), 1);

    // A model goes without an image.
    folder.write("in/b.gltf", model_named(name));
    EXPECT_EQ(run_program("bake b.gltf --duration 0.1 -o " + name + ".glb"), 0) << said;
    EXPECT_THAT(said, ::testing::HasSubstr(cause));
  }
  std::filesystem::rename(in / "pipe", in / "a.rig.json");  // Where a model's rig is looked for.
  EXPECT_EQ(run_program("check a.gltf"), 1);
  EXPECT_THAT(said, ::testing::HasSubstr("a pipe or a device"));
}

TEST_F(NamedFiles, TheUserMayStillGiveARigThroughAPipe) {
  folder.write("in/a.gltf", model_named("a"));
  EXPECT_EQ(run_program("check a.gltf --rig /dev/stdin", R"({"version": 1})"), 0) << said;
}

}  // namespace
}  // namespace flounce::testing
