// Reading and writing rigs and scenes, and reporting their mistakes.
#include <sstream>

#include "program.hpp"

namespace v1 {
namespace {

/// Compares two rigs or scenes, and shows the first line in which their files would differ.
template <typename Document>
bool same(Document read, Document expected) {
  // The layout of the user's own JSON is no part of the format.
  for (std::string* extras : {&read.extras, &expected.extras}) {
    std::erase_if(*extras, [](char letter) { return letter == ' ' || letter == '\n'; });
  }
  std::istringstream read_text(to_json(read));
  std::istringstream expected_text(to_json(expected));
  for (std::string a, b; std::getline(read_text, a) && std::getline(expected_text, b);) {
    if (a != b) {
      std::cerr << "    read: " << a << "\nexpected: " << b << '\n';
      break;
    }
  }
  return read == expected;
}

void read_rigs(const std::filesystem::path& scratch) {
  const RigFile file = need(read_rig("full.rig.json"));
  CHECK(same(file.rig, full_rig()));
  CHECK(same(need(parse_rig(to_json(file.rig))).rig, full_rig()));
  CHECK(!write_rig(file.rig, scratch / "copy.rig.json").has_errors());
  CHECK(same(need(read_rig(scratch / "copy.rig.json")).rig, full_rig()));

  const RigFile plain = need(read_rig("plain.rig.json"));
  CHECK(need(parse_rig(to_json(plain.rig))).rig == plain.rig);
  CHECK(need(read_rig("similar.rig.json")).rig.settings.scaling == Scaling::similar);
  std::string utf16 = "\xFF\xFE";
  for (const char letter : to_json(plain.rig)) {
    utf16 += {letter, '\0'};
  }
  CHECK(need(parse_rig(utf16)).rig == plain.rig);
  CHECK(need(parse_rig("\xEF\xBB\xBF" + to_json(plain.rig) + "\r\n")).rig == plain.rig);
}

void read_scenes() {
  const SceneFile file = need(read_scene("full.scene.json"));
  CHECK(same(file.scene, full_scene()));

  CHECK(need(read_scene("air.scene.json")).scene.environment.medium == Medium::air);
  CHECK(need(read_scene("none.scene.json")).scene.environment.medium == Medium::none);
  CHECK(need(read_scene("water.scene.json")).scene.environment.medium == Medium::water);
}

void report_mistakes() {
  Result<RigFile> read = parse_rig("{\"version\": 1,\n\"name\": 5}", "bad.json");
  const Result<RigFile>& fixed = read;
  CHECK(!read && read.value.has_value() && read.diagnostics.size() == 1);
  CHECK(read->rig.version == 1 && (*read).rig.name.empty() && fixed->rig == (*fixed).rig);
  const Diagnostic mistake = read.diagnostics[0];
  CHECK(mistake.severity == Severity::error && mistake.file == "bad.json" && mistake.line == 2);
  CHECK(mistake.path == "name" && !mistake.message.empty());
  CHECK(to_string(mistake) == "bad.json:2: name: " + mistake.message);
}

void write_files(const std::filesystem::path& scratch) {
  OutputFile file = need(OutputFile::open(scratch / "dropped.txt"));
  file = need(OutputFile::open(scratch / "kept.txt"));
  CHECK(file.write("hello") && !std::filesystem::exists(scratch / "kept.txt"));
  CHECK(file.commit().empty() && std::filesystem::file_size(scratch / "kept.txt") == 5);
  CHECK(!std::filesystem::exists(scratch / "dropped.txt"));
}

}  // namespace

void use_files(const std::filesystem::path& scratch) {
  read_rigs(scratch);
  read_scenes();
  report_mistakes();
  write_files(scratch);
}

}  // namespace v1
