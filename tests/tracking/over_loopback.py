"""Drives the programs from tracker.mjs, whose OSC encoder is npm's osc-min."""
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import numpy as np

from gltf_player import Glb, rotation_matrix
from running import PROGRAM, ROOT, FlounceCase, Floats, Json, Trace, degrees_between

HERE = Path(__file__).resolve().parent
MODELS = Path(os.environ.get("FLOUNCE_TEST_DATA", ROOT.parent / "shared")) / "models"
Process = subprocess.Popen[str]

# In Unity's axes, where X is the figure's right, Y up and Z forward. The left arm is up, the right
# is down with its forearm forward, and the left knee is raised.
X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)
BONES = {name: {"axis": axis, "degrees": degrees, "position": position}
         for name, axis, degrees, position in [
             ("Hips", Y, 0, (0, 0.95, 0)), ("Head", Y, 25, (0, 0.1, 0)),
             ("LeftUpperArm", Z, -50, (-0.1, 0, 0)), ("LeftLowerArm", Y, 0, (-0.25, 0, 0)),
             ("RightUpperArm", Z, -60, (0.1, 0, 0)), ("RightLowerArm", Y, -80, (0.25, 0, 0)),
             ("LeftUpperLeg", X, -45, (-0.1, -0.05, 0)), ("LeftLowerLeg", X, 70, (0, -0.4, 0)),
             ("LeftFoot", X, 0, (0, -0.4, 0)), ("RightUpperLeg", X, 0, (0.1, -0.05, 0)),
             ("RightLowerLeg", X, 0, (0, -0.4, 0)), ("RightFoot", X, 0, (0, -0.4, 0))]}
FACE = {"A": 0.75, "Blink_L": 1.0, "Blink_R": 0.0, "Neutral": 0.0}
PLACE = (1, 0, 2)  # Of the root.
NOISE = 1.0  # Degrees, at most, about each axis of each bone.
LIMBS = [(["LeftUpperArm", "LeftLowerArm", "LeftHand"], (-1, 0, 0)),
         (["RightUpperArm", "RightLowerArm", "RightHand"], (1, 0, 0)),
         (["LeftUpperLeg", "LeftLowerLeg", "LeftFoot"], (0, -1, 0)),
         (["RightUpperLeg", "RightLowerLeg", "RightFoot"], (0, -1, 0))]


def turn_of(bone: Json) -> Floats:
    half = np.radians(bone["degrees"]) / 2
    return rotation_matrix(np.append(np.sin(half) * np.array(bone["axis"]), np.cos(half)))


class LiveCase(FlounceCase):
    def setUp(self) -> None:
        super().setUp()
        subprocess.run(os.environ["WRITE_FIGURES"], cwd=self.folder, check=True)
        self.belle = ROOT / "samples/belle/belle.vrm"
        self.trace = self.folder / "take.jsonl"

    def launch(self, *command: object, stderr: int = subprocess.PIPE) -> Process:
        process = self.enterContext(subprocess.Popen(
            list(map(str, command)), text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=stderr, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)))
        self.addCleanup(process.kill)
        return process

    def wait_for(self, process: Process, pattern: str) -> re.Match[str]:
        assert process.stderr
        lines = []
        for line in process.stderr:
            lines.append(line)
            if found := re.search(pattern, line):
                return found
        self.fail("".join(lines))

    def start_tracker(self) -> None:
        if not shutil.which("node") or not (HERE / "node_modules/osc-min").is_dir():
            self.skipTest("no osc-min")
        self.tracker = self.launch("node", HERE / "tracker.mjs")
        assert self.tracker.stdout
        self.assertEqual(self.tracker.stdout.readline(), "ready\n")

    def perform(self, port: int, **changes: object) -> None:
        plan = {"port": port, "root": PLACE, "bones": BONES, "face": FACE, "noise": NOISE}
        print(json.dumps(plan | changes), file=self.tracker.stdin, flush=True)

    def track(self, *arguments: object, flood: int = 0) -> Process:
        """Starts flounce on a port of its own choosing, and then the tracker."""
        self.start_tracker()
        process = self.launch(PROGRAM, *arguments, "--vmc", 0)
        port = int(self.wait_for(process, r"Waiting for a tracker on 127.0.0.1:(\d+)")[1])
        self.perform(port, flood=flood)
        return process

    def finish(self, process: Process) -> str:
        summary = self.wait_for(process, "The tracker sent .*")[0]
        self.tracker.kill()
        errors = process.communicate()[1]
        self.assertEqual(process.returncode, 0, errors)
        return summary

    def read_trace(self) -> Trace:
        lines = [json.loads(line) for line in self.trace.read_text().splitlines()]
        return Trace(np.array([line["time"] for line in lines]),
                     [line["characters"][0] for line in lines])

    def check_limbs(self, model: Path, mirror: tuple[int, int, int]) -> None:
        """`mirror` takes Unity's axes to the model's."""
        found = json.loads(self.flounce("inspect", model, "--json").stdout)
        rest = {bone["name"]: np.array(bone["position"]) for bone in found["bones"]}
        parts = {"UpperArm": "腕", "LowerArm": "ひじ", "Hand": "手首", "UpperLeg": "足",
                 "LowerLeg": "ひざ", "Foot": "足首"}
        is_mmd = model.suffix == ".pmx"
        roles = found["humanoid"] if not is_mmd else {
            side + part: mark + name for part, name in parts.items()
            for side, mark in [("left", "左"), ("right", "右")]}
        trace = self.read_trace()
        between_legs = (trace.bone(roles["leftUpperLeg"]) + trace.bone(roles["rightUpperLeg"])) / 2
        # An avatar's own legs need not be straight under its root.
        np.testing.assert_allclose(between_legs[-1, ::2],
                                   np.multiply(PLACE, mirror)[::2], atol=0.05)
        for limb, in_t_pose in LIMBS:
            names = [roles[name[0].lower() + name[1:]] for name in limb]
            turn = np.eye(3)
            for sent, start, end in zip(limb, names, names[1:]):
                turn = turn @ turn_of(BONES[sent])
                along = in_t_pose if is_mmd else (rest[end] - rest[start]) * mirror
                errors = degrees_between(trace.bone(end) - trace.bone(start), turn @ along * mirror)
                # The noise of three bones, each about two axes across the limb.
                self.assertLess(errors[trace.times > 1.5].max(), 3 * NOISE * 2**0.5, sent)

    def check_bake(self, model: Path, mirror: tuple[int, int, int]) -> None:
        baked = self.folder / "take.glb"
        summary = self.finish(self.track("bake", model, "-o", baked, "--duration", 2.5,
                                         "--trace", self.trace))
        self.assertRegex(summary, r"with [1-9]\d+ bad messages and [1-9]\d* dropout")
        self.check_limbs(model, mirror)
        glb = Glb(baked)
        animation = glb.animation("vmc_baked")
        self.assertEqual(len(glb.key_times("vmc_baked")), 151)
        shown = {round(weight, 3) for channel in animation["channels"]
                 if channel["target"]["path"] == "weights"
                 for weight in glb.sample(animation["samplers"][channel["sampler"]], 2.5)}
        self.assertEqual(shown | {0.0}, set(FACE.values()))


class Figures(LiveCase):
    def test_vrm_0(self) -> None:
        self.check_bake(self.folder / "old.vrm", (1, 1, -1))

    def test_vrm_1(self) -> None:
        self.check_bake(self.folder / "new.vrm", (-1, 1, 1))

    def test_pmx(self) -> None:
        self.check_bake(self.folder / "mmd.pmx", (-1, 1, 1))


class RealAvatars(LiveCase):
    def check(self, name: str, mirror: tuple[int, int, int]) -> None:
        if not (MODELS / name).exists():
            self.skipTest(f"no {name}")
        self.check_bake(MODELS / name, mirror)

    def test_godette(self) -> None:
        self.check("vrm/Godette.vrm", (1, 1, -1))

    def test_gene(self) -> None:
        self.check("pmx/gene/Gene_light.pmx", (-1, 1, 1))


class Commands(LiveCase):
    def test_a_trace_is_live_and_follows_through_a_flood(self) -> None:
        process = self.track("simulate", self.belle, "--duration", 2.5, "--trace", self.trace,
                             flood=30)
        self.finish(process)
        self.check_limbs(self.belle, (-1, 1, 1))

    def test_ctrl_c_ends_a_take_and_keeps_it(self) -> None:
        baked = self.folder / "take.glb"
        for command in (["simulate"], ["bake", "-o", str(baked)]):
            process = self.track(*command, self.belle, "--duration", 600, "--trace", self.trace)
            self.wait_for(process, "Recording 600 s")
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            self.finish(process)
            self.assertLess(self.read_trace().times[-1], 600)
        self.assertEqual(len(Glb(baked).key_times("vmc_baked")), len(self.read_trace().times))

    def test_on_a_terminal_it_waits_for_the_tracker_and_ctrl_c_leaves_nothing(self) -> None:
        ours, theirs = os.openpty()
        self.addCleanup(os.close, ours)
        process = self.launch(PROGRAM, "simulate", self.belle, "--vmc", 0, "--duration", 0,
                              "--trace", self.trace, stderr=theirs)
        os.close(theirs)
        shown = b""
        while b"Waiting" not in shown:
            shown += os.read(ours, 1000)
        self.assertRaises(subprocess.TimeoutExpired, process.wait, 2)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), -signal.SIGINT)
        self.assertEqual(list(self.folder.glob("*take*")), [])

    def test_with_no_tracker_a_trace_warns_and_a_bake_writes_nothing(self) -> None:
        options = [self.belle, "--vmc", 0, "--duration", 0.1]
        self.assertIn("warning: no tracker was heard", self.flounce("simulate", *options).stderr)
        baked = self.folder / "take.glb"
        self.assertIn("no tracker was heard",
                      self.flounce("bake", *options, "-o", baked, status=1).stderr)
        self.assertFalse(baked.exists())

    def test_mistakes_are_told_before_the_take(self) -> None:
        holder = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        for arguments, status, cause in [
                (["simulate", self.belle, "--vmc", port], 1, f"{port}: the port is in use"),
                (["simulate", self.belle, "--vmc", 70000], 2, "a port up to 65535"),
                (["simulate", "pendulum", "--vmc", 0], 1, "only a humanoid"),
                (["bake", self.belle, "--vmc", 0, "-o", self.folder / "a.glb", "--character", 3],
                 1, "no character 3")]:
            errors = self.flounce(*arguments, status=status).stderr
            self.assertIn(cause, errors)
            self.assertNotIn("Waiting", errors)


class SampleHost(LiveCase):
    def test_it_is_tracked_dressed_and_patted_without_allocating(self) -> None:
        self.start_tracker()
        host = self.launch(os.environ["LIVE_HOST"], ROOT / "samples/belle", 0)
        assert host.stdout
        port = int(host.stdout.readline().split()[-1])
        self.perform(port, root=(0, 0, 0), bones={"Head": BONES["Head"] | {"degrees": -10}})
        printed, errors = host.communicate()
        self.assertEqual(host.returncode, 0, errors)
        for outfit in ("scarf", "twintails"):
            self.assertRegex(printed, rf"{outfit}.*head [1-9]\d*, hair [1-9]\d*, cheek [1-9]")
        # Unity is left-handed, so its turn is the other way round.
        self.assertAlmostEqual(int(printed.split()[-2]), 10, delta=2)
        # It puts an outfit on before frames 0 and 240, and finds its room in the next few.
        frames = {int(frame) for frame in re.findall(r"allocated before frame (\d+)", errors)}
        self.assertLessEqual({0, 240}, frames)
        self.assertLessEqual(frames, {0, 1, 2, 240, 241})
