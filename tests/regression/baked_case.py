"""Bakes, validates, and compares playback with the live run."""
import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np

from gltf_player import Glb, Pose, rotation_matrix
from running import FlounceCase, length

VALIDATOR = Path(__file__).resolve().parent / "validator"
BONE_LIMIT, VERTEX_LIMIT = 1e-4, 1e-3  # m.
FPS = 30


def validator_errors(file: Path) -> Counter[str]:
    report = subprocess.run(["node", VALIDATOR / "validate.mjs", file],
                            capture_output=True, text=True, check=True).stdout
    return Counter(message["code"] for message in json.loads(report) if message["severity"] == 0)


class BakedCase(FlounceCase):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "elsewhere").mkdir()
        self.output = self.folder / "elsewhere/baked.glb"

    def bake(self, *arguments: object) -> Glb:
        self.flounce("bake", *arguments, "--name", "test", "-o", self.output)
        return Glb(self.output)

    def check_valid(self, original: Path | None = None) -> None:
        """The file has no error that its original lacks. Call it last, since it may skip."""
        if not shutil.which("node") or not (VALIDATOR / "node_modules/gltf-validator").exists():
            self.skipTest(f"no Khronos validator: run npm install in {VALIDATOR}")
        own = validator_errors(original) if original else Counter()
        self.assertEqual(validator_errors(self.output) - own, Counter())

    def check_playback(self, *arguments: object, unit: float = 1.0, sheared: bool = False) -> Glb:
        """Bakes, and plays the file beside a separate live run. `unit` is metres in the file's.

        A bone's turn counts by how far it moves a point 10 cm away, unless uneven scale has
        `sheared` the bones."""
        glb = self.bake(*arguments, "--fps", FPS)
        live = self.simulate(*arguments, "--fps", FPS, "--record", "bones,vertices")
        np.testing.assert_allclose(glb.key_times("test"), live.times, atol=1e-6)
        nodes: dict[str, int] = {}
        # A twin that no path tells apart has a number, and is the one that the paths leave.
        for name in sorted(live.frames[0]["bones"], key=lambda name: "#" in name):
            nodes[name] = glb.find(name.split("#")[0], but=nodes.values())
        bone_error = vertex_error = 0.0
        for time, frame in zip(live.times, live.frames):
            pose = Pose(glb, "test", time)
            for name, bone in frame["bones"].items():
                matrix = pose.matrix(nodes[name])
                bone_error = max(bone_error, float(length(matrix[:3, 3] * unit - bone["position"])))
                if not sheared:
                    axes = (matrix[:3, :3] / length(matrix[:3, :3].T)).T
                    turn = length(np.cross(axes, rotation_matrix(np.array(bone["rotation"])).T))
                    bone_error = max(bone_error, 0.1 * turn.max())
            for name, mesh in frame["vertices"].items():
                corners = np.array(mesh["positions"])[live.frames[0]["vertices"][name]["triangles"]]
                misses = length(pose.triangles(name) * unit - corners)
                vertex_error = max(vertex_error, misses.max())
        print(f"{self.id()}: bones within {bone_error * 1e3:.4f} mm, "
              f"vertices within {vertex_error * 1e3:.4f} mm")
        self.assertLess(bone_error, BONE_LIMIT)
        self.assertLess(vertex_error, VERTEX_LIMIT)
        return glb

    def check_own_playback(self, scene: Path, rig: Path | None = None) -> None:
        """Flounce itself plays the baked file, with no physics, as the manual says."""
        trace = self.folder / "live.jsonl"
        # At its very end a clip starts again, so the last frame is left out.
        seconds = Glb(self.output).key_times("test")[-2]
        timing = ("--fps", FPS, "--duration", seconds)
        self.flounce("simulate", scene, *timing, "--trace", trace)
        self.flounce("simulate", self.output, *timing, *(("--rig", rig) if rig else ()), "--clip",
                     "test", "--weight", 0, "--expect", trace, "--tolerance", BONE_LIMIT)
