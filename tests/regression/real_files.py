"""Our rigs on other people's models, each beside its plain animation (a weight of 0)."""
import json
import os
from pathlib import Path

import numpy as np

from running import ROOT, FlounceCase, Trace, degrees_between, length

MODELS = ROOT / os.environ.get("FLOUNCE_TEST_DATA", "../shared") / "models"
RIGS = Path(__file__).resolve().parent / "rigs"


class RealFileCase(FlounceCase):
    def play(self, model: Path, rig: str, record: str, **character: object) -> Trace:
        if not model.exists():
            self.skipTest(f"no {model}")
        return self.simulate(self.scene(2, model=model, rig=RIGS / rig, **character),
                             "--record", record, "--fps", 30)

    def check_tail(self, model: Path, rig: str, clip: str, tail: list[str], limit: float) -> None:
        """The tail alone swings, at its lengths, and within `limit` degrees of the clip."""
        live, plain = (self.play(model, rig, "bones", clip=clip, weight=w) for w in (1, 0))
        for bone in set(live.frames[0]["bones"]) - set(tail):
            self.assertLess(length(live.bone(bone) - plain.bone(bone)).max(), 1e-6, bone)
        links, plain_links = (np.diff([trace.bone(bone) for bone in tail], axis=0)
                              for trace in (live, plain))
        self.assertLess(np.abs(length(links) - length(plain_links)).max(), 1e-5)
        self.assertGreater(np.ptp(degrees_between(links[-1], plain_links[-1])), 10.0)
        bend = degrees_between(links[:-1], links[1:])
        animated_bend = degrees_between(plain_links[:-1], plain_links[1:])
        self.assertLess(np.abs(bend - animated_bend).max(), limit)

    def check_belly(self, model: Path, rig: str, clip: object, navel: list[float]) -> None:
        """Skin within 0.16 m of the navel is still at rest, and wobbles within 0.03 m in motion."""
        still = self.play(model, rig, "vertices")
        (mesh,) = still.frames[0]["vertices"]
        rest = still.vertices(mesh)
        self.assertLess(length(rest - rest[0]).max(), 1e-4)
        live, plain = (self.play(model, rig, "vertices", clip=clip, weight=w).vertices(mesh)
                       for w in (1, 0))
        wobble = length(live - plain)
        self.assertLess(wobble[:, length(rest[0] - np.array(navel)) > 0.16].max(), 1e-5)
        self.assertGreater(np.ptp(wobble[30:], axis=0).max(), 0.002)
        self.assertLess(wobble.max(), 0.03)


# Limits of 25 degrees about two axes allow a bend of acos(cos² 25°), which is 35 degrees.
class Fox(RealFileCase):
    def test_tail_swings_in_a_run(self) -> None:
        self.check_tail(MODELS / "gltf/Fox/Fox.gltf", "fox.rig.json", "Run",
                        ["b_Tail01_012", "b_Tail02_013", "b_Tail03_014"], 36.0)

    def test_its_auto_rig_checks_clean_and_swings_the_tail(self) -> None:
        model, rig = MODELS / "gltf/Fox/Fox.gltf", self.folder / "fox.rig.json"
        if not model.exists():
            self.skipTest(f"no {model}")
        self.assertIn('"b_Tail01_012"', self.flounce("autorig", model, "-o", rig).stdout)
        self.assertEqual(self.flounce("check", rig).stderr, "")
        (tail,) = json.loads(rig.read_text())["strands"]
        tail_bones = ["b_Tail01_012", "b_Tail02_013", "b_Tail03_014"]
        # The second bone swings within its maxAngle of the clip, which bends it too.
        plain = self.play(model, str(rig), "bones", clip="Run", weight=0)
        links = np.diff([plain.bone(bone) for bone in tail_bones], axis=0)
        limit = np.max(tail["maxAngle"]) + degrees_between(links[0], links[1]).max()
        self.check_tail(model, str(rig), "Run", tail_bones, limit)


class Wuson(RealFileCase):
    def test_tail_swings_in_a_run(self) -> None:
        self.check_tail(Path("/usr/share/assimp/models/X/Testwuson.X"), "wuson.rig.json",
                        "Wuson_Run", [f"Tail0{number}" for number in range(1, 7)], 36.0)


class CesiumMan(RealFileCase):
    def test_belly_wobbles_in_a_walk(self) -> None:
        self.check_belly(MODELS / "gltf/CesiumMan.glb", "cesium_man.rig.json", "animations[0]",
                         [0.11, 0.8, 0.0])


class FbxFigure(RealFileCase):
    def test_belly_wobbles_in_a_run_from_a_second_file(self) -> None:
        self.check_belly(MODELS / "fbx/ozz_arnaud.fbx", "fbx_figure.rig.json",
                         MODELS / "fbx/ozz_run.fbx", [0.0, 1.15, 0.12])
