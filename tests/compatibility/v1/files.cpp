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
  CHECK(!file.had_comments && file.source.line_of("modelScale") == 6);
  CHECK(same(need(parse_rig(to_json(file.rig))).rig, full_rig()));
  CHECK(!write_rig(file.rig, scratch / "copy.rig.json").has_errors());
  CHECK(same(need(read_rig(scratch / "copy.rig.json")).rig, full_rig()));

  const RigFile plain = need(read_rig("plain.rig.json"));
  CHECK(plain.had_comments && need(parse_rig(to_json(plain.rig))).rig == plain.rig);
  CHECK(need(read_rig("similar.rig.json")).rig.settings.scaling == Scaling::similar);
  std::string utf16 = "\xFF\xFE";
  for (const char letter : to_json(plain.rig)) {
    utf16 += {letter, '\0'};
  }
  CHECK(need(parse_rig(utf16)).rig == plain.rig);
  CHECK(need(parse_rig("\xEF\xBB\xBF" + to_json(plain.rig) + "\r\n")).rig == plain.rig);
  CHECK(rig_version >= 1 && rig_schema().find("\"bodyChains\"") != std::string::npos);
}

void read_scenes(const std::filesystem::path& scratch) {
  const SceneFile file = need(read_scene("full.scene.json"));
  CHECK(same(file.scene, full_scene()));
  CHECK(!file.had_comments && file.source.line_of("duration") == 5);
  CHECK(same(need(parse_scene(to_json(file.scene), "copy")).scene, full_scene()));
  CHECK(!write_scene(file.scene, scratch / "copy.scene.json").has_errors());
  CHECK(same(need(read_scene(scratch / "copy.scene.json")).scene, full_scene()));

  const SceneFile plain = need(read_scene("plain.scene.json"));
  CHECK(plain.had_comments && need(parse_scene(to_json(plain.scene))).scene == plain.scene);
  CHECK(need(read_scene("air.scene.json")).scene.environment.medium == Medium::air);
  CHECK(need(read_scene("none.scene.json")).scene.environment.medium == Medium::none);
  CHECK(need(read_scene("water.scene.json")).scene.environment.medium == Medium::water);
  CHECK(scene_version >= 1 && scene_schema().find("\"characters\"") != std::string::npos);
}

void validate_values() {
  const Rig rig = full_rig();
  const Scene scene = full_scene();
  CHECK(!validate(rig).has_errors() && validate(Rig{.version = 0}).has_errors());
  CHECK(!validate(rig.settings).has_errors() && validate(Settings{.step_rate = 0.0F}).has_errors());
  CHECK(!validate(rig.bodies[1].shape).has_errors() &&
        validate(Shape{.type = ShapeType::sphere, .radius = -1.0F}).has_errors());
  CHECK(!validate(rig.bodies[1]).has_errors() && validate(Body{}).has_errors());
  CHECK(!validate(rig.constraints[0]).has_errors() && validate(Constraint{}).has_errors());
  CHECK(!validate(rig.body_chains[0]).has_errors() && validate(BodyChain{}).has_errors());
  CHECK(!validate(rig.strands[0]).has_errors() && validate(Strand{}).has_errors());
  CHECK(!validate(rig.tissues[0]).has_errors() && validate(Tissue{}).has_errors());
  CHECK(!validate(rig.cloths[0]).has_errors() && validate(Cloth{}).has_errors());
  CHECK(!validate(scene).has_errors() && validate(Scene{.duration = -1.0}).has_errors());
  CHECK(!validate(scene.environment.wind).has_errors() &&
        validate(Wind{.turbulence = {.strength = -1.0F}}).has_errors());
  CHECK(!validate(scene.environment.medium).has_errors() &&
        validate(Medium{.density = -1.0F}).has_errors());
  CHECK(!validate(scene.environment.particles[0]).has_errors() &&
        validate(Particles{.count = -1}).has_errors());
}

/// A limit may rise, but what fitted must still fit.
void keep_limits() {
  CHECK(limits::json_bytes >= 64U << 20U && limits::json_depth >= 64);
  CHECK(limits::json_values >= 4'000'000 && limits::bones >= 65'535 && limits::bodies >= 8'192);
  CHECK(limits::constraints >= 16'384 && limits::soft_joints >= 65'536);
  CHECK(limits::cloth_vertices >= 1'000'000 && limits::particles >= 1'000'000);
  CHECK(limits::wind_layers >= 16 && limits::characters >= 10'000 && limits::props >= 1'024);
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

  Diagnostics found;
  CHECK(found.empty());
  found.warning("version", "a doubt");
  CHECK(!found.has_errors() && found[0].severity == Severity::warning);
  SourceMap().locate(found);
  CHECK(found[0].line == 0);
  read->source.locate(found);
  CHECK(to_string(found).starts_with("bad.json:1: version: warning: a doubt"));
  Diagnostics later;
  later.error("version", "a fault");
  read->source.report(later, found);
  found.append(later);
  found.add(mistake);
  CHECK(found.has_errors() && found[1].line == 1 && found[2].line == 0 && found[3] == mistake);
  const Diagnostics& all = found;
  CHECK(std::distance(found.begin(), found.end()) == 4 &&
        std::distance(all.begin(), all.end()) == 4);
  CHECK(did_you_mean("Hta2", Names{"Hat2", "Tail1"}).find("Hat2") != std::string::npos);
}

void write_files(const std::filesystem::path& scratch) {
  CHECK(resolve_path(scratch / "a.json", "b\\c.obj") == scratch / "b" / "c.obj");
  CHECK(settled("./hull.obj") == std::filesystem::canonical("hull.obj"));
  CHECK(path_from("full.rig.json", "hull.obj") == "hull.obj");

  OutputFile file = need(OutputFile::open(scratch / "dropped.txt"));
  file = need(OutputFile::open(scratch / "kept.txt"));
  CHECK(file.write("hello") && !std::filesystem::exists(scratch / "kept.txt"));
  CHECK(file.commit().empty() && std::filesystem::file_size(scratch / "kept.txt") == 5);
  CHECK(!std::filesystem::exists(scratch / "dropped.txt"));
}

}  // namespace

void use_files(const std::filesystem::path& scratch) {
  read_rigs(scratch);
  read_scenes(scratch);
  validate_values();
  keep_limits();
  report_mistakes();
  write_files(scratch);
}

}  // namespace v1
