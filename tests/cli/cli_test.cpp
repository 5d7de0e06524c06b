#include <gmock/gmock.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

#include "io/json.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the program as a user would, in a copy of the pendulum sample.
class Cli : public ::testing::Test {
 protected:
  Cli() { fs::copy(source_file("samples/pendulum"), folder.path()); }

  /// In the script, $flounce is the program.
  Outcome shell(const std::string& script) {
    const fs::path file =
        streams_.write("script", "flounce='" FLOUNCE_PROGRAM "'\nexport flounce\n" + script);
    const std::string command = "cd '" + folder.path().string() + "' && sh '" + file.string() +
                                "' >'" + file.string() + ".out' 2>'" + file.string() +
                                ".err' </dev/null";
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), read_file(file.string() + ".out"),
            read_file(file.string() + ".err")};
  }

  Outcome run(const std::string& arguments) { return shell("\"$flounce\" " + arguments); }
  Outcome simulate(const std::string& options) {
    return run("simulate pendulum.scene.json " + options);
  }
  [[nodiscard]] std::string read(const char* name) const { return read_file(folder.path() / name); }
  [[nodiscard]] std::ptrdiff_t count_files() const {
    return std::distance(fs::directory_iterator(folder.path()), {});
  }

  ScratchFolder folder;

 private:
  ScratchFolder streams_;
};

TEST_F(Cli, TakesASampleByNameUnlessThereIsSuchAFile) {
  EXPECT_THAT(run("--help").out, HasSubstr("The samples are in /"));
  EXPECT_THAT(run("simulate plush --duration 0.1").out, HasSubstr("stuffing"));
  EXPECT_THAT(run("check embed").err, HasSubstr(R"(no file "embed")"));
  folder.write("plush", "not a model");
  EXPECT_EQ(run("check plush").status, 1);
}

TEST_F(Cli, StressFindingsAreWarningsAndNeedASoundRig) {
  EXPECT_EQ(run("check pendulum.rig.json --stress --solver wide").out, "pendulum.rig.json: ok\n");
  folder.write("limp.rig.json", R"({"version": 1, "model": "hat.glb", "strands": [
    {"name": "hat", "roots": ["Hat1"], "stretch": 2}]})");
  EXPECT_EQ(run("check limp.rig.json").err, "");
  const Outcome stressed = run("check limp.rig.json --stress --json");
  EXPECT_EQ(stressed.status, 0);
  EXPECT_THAT(stressed.err, StartsWith("limp.rig.json:2: strands[0].stretch: warning: "));
  EXPECT_THAT(stressed.out, HasSubstr(R"("strands[0].stretch")"));
  EXPECT_EQ(run("check limp.rig.json --stress --clip nodd").status, 1);
}

TEST_F(Cli, GivesItsVersionAndHelp) {
  EXPECT_THAT(run("--version").out, StartsWith("flounce 0."));
  const Outcome help = run("simulate --help");
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("--expect"));
}

TEST_F(Cli, ExitsWith2OnBadUsage) {
  for (const char* arguments :
       {"", "dance", "simulate", "inspect a b", "check hat.glb --solver x"}) {
    EXPECT_EQ(run(arguments).status, 2) << arguments;
  }
  for (const char* options :
       {"--fps 0", "--fps nan", "--duration -1", "--scale 0", "--scale 0,5", "--bone-scale Hat1",
        "--threads 0", "--record hats", "--tolerance 1", "--solver jolt", "--trace - --report -",
        "--trace a --report ./a", "--colour"}) {
    const Outcome outcome = simulate(options);
    EXPECT_EQ(outcome.status, 2) << options;
    EXPECT_THAT(outcome.err, StartsWith("flounce: ")) << options;
  }
  EXPECT_THAT(simulate("--solver jolt").err, HasSubstr("wide"));
}

TEST_F(Cli, InspectsAModel) {
  EXPECT_THAT(run("inspect hat.glb").out, AllOf(HasSubstr("  Hat2  ["), HasSubstr("nod: ")));
  const Result<Json> json = parse_json(run("inspect hat.glb --json").out);
  ASSERT_TRUE(json);
  EXPECT_EQ(json->find("clips")->items.at(0).find("name")->text, "nod");
  EXPECT_EQ(run("inspect gone.glb").status, 1);
}

TEST_F(Cli, InspectShowsAnAvatarsAuthorAndTermsAsText) {
  folder.write("a.vrm", R"({"asset": {"version": "2.0"}, "nodes": [{}], "extensions": {"VRM":
      {"meta": {"author": "作者\u001b", "licenseName": "CC_BY_ND"}}}})");
  EXPECT_THAT(run("inspect a.vrm").out,
              AllOf(HasSubstr("Author: 作者\\x1b\n"), HasSubstr("licenseName: CC_BY_ND\n"),
                    HasSubstr("forbid sharing a changed copy")));
  EXPECT_THAT(run("inspect a.vrm --json").out, HasSubstr(R"("forbidsSharingChanges": true)"));
}

TEST_F(Cli, ChecksWithFileLinePathAndCause) {
  EXPECT_EQ(run("check pendulum.rig.json").out, "pendulum.rig.json: ok\n");
  folder.write(
      "my 帽子.rig.json",
      "{\"version\": 1, \"bodies\": [\n{\"name\": \"a\", \"bone\": \"Hta2\", \"mass\": 0}]}");
  const Outcome outcome = run("check hat.glb --rig 'my 帽子.rig.json' --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.err,
            "my 帽子.rig.json:2: bodies[0].bone: no bone \"Hta2\"; did you mean \"Hat2\"?\n");
  EXPECT_EQ(parse_json(outcome.out)->find("diagnostics")->items.at(0).find("line")->text, "2");
}

TEST_F(Cli, PassesWithWarnings) {
  const Outcome outcome = run("check hat.glb");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("warning: no rig"));
}

TEST_F(Cli, KeepsStandardOutputForWhatWasSentThere) {
  const Outcome trace =
      simulate("--duration 0.5 --fps 30 --trace - --record bodies,joints --verbose");
  EXPECT_EQ(std::ranges::count(trace.out, '\n'), 16);
  EXPECT_THAT(trace.out,
              AllOf(StartsWith(R"({"frame":0,)"), HasSubstr(R"({"frame":15,"time":0.5,)"),
                    HasSubstr("linearVelocity"), Not(HasSubstr("bones"))));
  EXPECT_THAT(trace.err, AllOf(HasSubstr("compiled"), HasSubstr("Simulated 0.5 s")));
  EXPECT_EQ(parse_json(simulate("--duration 1 --report -").out)->find("frames")->text, "60");
  const Outcome quiet = simulate("--quiet");
  EXPECT_EQ(quiet.out + quiet.err, "");
}

TEST_F(Cli, FailsAnExpectationWhenAnyOptionChangesTheRun) {
  ASSERT_EQ(simulate("--trace good.jsonl").status, 0);
  EXPECT_EQ(simulate("--expect good.jsonl --tolerance 0").status, 0);
  folder.write("bare.rig.json", R"({"version": 1})");
  for (const std::string change : {"--scale -1,1,1", "--bone-scale Hat1=2 --bone-scale Head=1",
                                   "--rig bare.rig.json", "--fps 30", "--duration 1"}) {
    const Outcome outcome = simulate("--expect good.jsonl " + change);
    EXPECT_EQ(outcome.status, 1) << change;
    EXPECT_THAT(outcome.err, StartsWith("good.jsonl:")) << change;
  }
  EXPECT_EQ(run("simulate --clip nod pendulum.rig.json --expect good.jsonl --tolerance 0").status,
            0);
}

TEST_F(Cli, TheSolversDifferOnlyWhereBodiesTouchAndThenByRounding) {
  ASSERT_EQ(simulate("--trace swing.jsonl").status, 0);
  EXPECT_EQ(simulate("--expect swing.jsonl --tolerance 0 --solver wide").status, 0);

  folder.write("slope.rig.json", R"({"version": 1, "bodies": [
    {"name": "slope", "mass": 0, "shape": {"type": "plane"}, "offset": {"rotation": [0, 0, 10]}},
    {"name": "ball", "bone": "Hat2", "shape": {"type": "sphere"}}]})");
  const std::string roll = "--rig slope.rig.json --duration 1 ";
  ASSERT_EQ(simulate(roll + "--trace roll.jsonl").status, 0);
  EXPECT_EQ(simulate(roll + "--expect roll.jsonl --tolerance 0 --solver bullet").status, 0);
  EXPECT_EQ(simulate(roll + "--expect roll.jsonl --tolerance 0 --solver wide").status, 1);
  EXPECT_EQ(simulate(roll + "--expect roll.jsonl --tolerance 0.001 --solver wide").status, 0);
}

TEST_F(Cli, GivesTheSameTraceOnAnyNumberOfThreads) {
  folder.write("crowd.scene.json", R"({"version": 1, "duration": 1,
    "characters": [{"rig": "pendulum.rig.json", "clip": "nod", "copies": 9}]})");
  const std::string one = run("simulate crowd.scene.json --trace - --threads 1").out;
  EXPECT_EQ(std::ranges::count(one, '\n'), 61);
  EXPECT_TRUE(run("simulate crowd.scene.json --trace - --threads 3").out == one);
}

TEST_F(Cli, NeverWritesOverAnInput) {
  ASSERT_EQ(simulate("--trace good.jsonl").status, 0);
  fs::create_symlink("hat.glb", folder.path() / "link");
  for (const char* input :
       {"hat.glb", "./pendulum.rig.json", "pendulum.scene.json", "link", "good.jsonl"}) {
    const std::string before = read(input);
    const Outcome outcome = simulate(std::string("--force --expect good.jsonl --report ") + input);
    EXPECT_EQ(outcome.status, 1) << input;
    EXPECT_THAT(outcome.err, HasSubstr("is an input")) << input;
    EXPECT_TRUE(read(input) == before) << input;
  }
}

TEST_F(Cli, ATraceOrAReportReplacesOnlyItsOwnKindUnlessForced) {
  ASSERT_EQ(simulate("--duration 0 --trace trace --report report").status, 0);
  const std::string from_a_formula = R"({"frame": 0, "time": 0, "characters": []})";
  for (const auto& [option, other] : {std::pair("--trace", "report"), {"--report", "trace"}}) {
    for (const std::string command : {"simulate", "bake -o baked.glb"}) {
      const std::string line = command + " pendulum.scene.json --duration 0.1 " + option + " out";
      for (const std::string& held :
           {read(other), read("pendulum.rig.json"), read("hat.glb"), from_a_formula}) {
        folder.write("out", held);
        const Outcome refused = run(line);
        EXPECT_EQ(refused.status, 1) << line;
        EXPECT_THAT(refused.err, AllOf(StartsWith("out: already exists"), HasSubstr("--force")));
        EXPECT_TRUE(read("out") == held) << line;
      }
      EXPECT_EQ(run(line + " --force").status, 0) << line;
      EXPECT_EQ(run(line).status, 0) << line;
    }
  }
}

TEST_F(Cli, WritesToAnEmptyFileAPipeOrADevice) {
  folder.write("empty", "");
  EXPECT_EQ(run("bake hat.glb --duration 0 --trace empty --report /dev/null -o /dev/null").status,
            0);
  const Outcome piped = shell(R"(mkfifo pipe; timeout 60 cat pipe &
    "$flounce" simulate hat.glb --duration 0 --quiet --trace pipe; wait)");
  EXPECT_THAT(piped.out, StartsWith(R"({"frame":0,)"));
  EXPECT_EQ(piped.out, read("empty"));
}

TEST_F(Cli, NoTextIsNamedAsAVrm) {
  for (const std::string command :
       {"simulate hat.glb --trace", "simulate hat.glb --report", "autorig hat.glb -o"}) {
    EXPECT_THAT(run(command + " out.vrm --force").err, HasSubstr("would not be a VRM")) << command;
    EXPECT_FALSE(fs::exists(folder.path() / "out.vrm")) << command;
  }
}

TEST_F(Cli, ReportsAFailedWriteAndKeepsTheOldFile) {
  folder.write("old.jsonl", "old");
  const std::ptrdiff_t files = count_files();
  const Outcome full =
      shell(R"(ulimit -f 8; "$flounce" simulate pendulum.scene.json --trace old.jsonl --force)");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("old.jsonl: cannot be written"));
  EXPECT_EQ(simulate("--trace old.jsonl --force --report gone/report.json").status, 1);
  EXPECT_EQ(read("old.jsonl"), "old");
  EXPECT_EQ(count_files(), files);
  EXPECT_EQ(simulate("--trace - >&-").status, 1);
}

TEST_F(Cli, LeavesNothingBehindWhenStopped) {
  const std::ptrdiff_t files = count_files();
  const Outcome outcome =
      shell(R"("$flounce" simulate pendulum.scene.json --duration 1e7 --report r.json &
    for try in $(seq 600); do ls -A | grep -q tmp && break; sleep 0.05; done
    kill $!; wait $!)");
  EXPECT_EQ(outcome.status, 128 + SIGTERM);
  EXPECT_EQ(count_files(), files);
}

TEST_F(Cli, ShowsProgressOnlyAtATerminal) {
  if (shell("script -qc true /dev/null").status != 0) {
    GTEST_SKIP() << "no `script` to make a terminal with";
  }
  const std::string long_run =
      R"(timeout 2 "$flounce" simulate pendulum.scene.json --duration 1e7)";
  EXPECT_THAT(shell("script -qc '" + long_run + "' /dev/null").out, HasSubstr("s left"));
  EXPECT_EQ(shell(long_run).err, "");
}

TEST_F(Cli, FitAndExportRefuseADressedCharacter) {
  const std::string scene = " '" + source_file("samples/belle/outfits.scene.json").string() + "'";
  for (const char* command : {"fit -o out.rig.json", "export --author Flounce -o out.vrm"}) {
    const std::ptrdiff_t files = count_files();
    const Outcome refused = run(command + scene);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("outfits"));
    EXPECT_EQ(count_files(), files);
  }
}

TEST_F(Cli, EvenWithForceARigReplacesNoInputButTheRigThatItComesFrom) {
  const std::string belle = "'" + source_file("samples/belle/belle.vrm").string() + "'";
  const std::string model = read("hat.glb");
  EXPECT_THAT(run("transfer pendulum.rig.json --force -o hat.glb --to " + belle).err,
              HasSubstr("hat.glb: is an input"));
  EXPECT_TRUE(read("hat.glb") == model);

  ASSERT_EQ(run("bake pendulum.scene.json --duration 0.2 -o clip.glb").status, 0);
  const std::string clip = read("clip.glb");
  const std::string fit = "fit pendulum.rig.json --clip clip.glb --force -o ";
  EXPECT_THAT(run(fit + "clip.glb").err, HasSubstr("clip.glb: is an input"));
  EXPECT_TRUE(read("clip.glb") == clip);
  EXPECT_EQ(run(fit + "pendulum.rig.json").status, 0);
}

TEST_F(Cli, ABakeOfABuiltInMotionPlaysByItsName) {
  const std::string belle = "'" + source_file("samples/belle/belle.vrm").string() + "'";
  ASSERT_EQ(run("bake --clip builtin:run --duration 0.1 -o run.vrm " + belle).status, 0);
  const Outcome played = run("check run.vrm --clip run_baked");
  EXPECT_EQ(played.status, 0) << played.err;
}

TEST_F(Cli, AReferenceOnlyChoosesTrianglesWhateverItsModelScale) {
  fs::copy(source_file("samples/skirt"), folder.path() / "skirt");
  folder.write("skirt/small.rig.json",
               R"({"modelScale": 0.5,)" + read("skirt/skirt.rig.json").substr(1));
  const std::string check = "check skirt/skirt.rig.json --clipping --clip kick --reference ";
  const Outcome alike = run(check + "skirt/skirt.rig.json");
  ASSERT_EQ(alike.status, 0) << alike.err;
  EXPECT_EQ(run(check + "skirt/small.rig.json").out, alike.out);
}

}  // namespace
}  // namespace flounce::testing
