"""Real models and our own figure, exported, and played in three-vrm."""
import json
import unittest
from pathlib import Path

import numpy as np

from exported_case import AUTHOR, BELLE, TIMES, ExportCase
from gltf_player import Glb
from real_files import MODELS
from running import Json, degrees_between, length

needs_models = unittest.skipUnless(MODELS.is_dir(), "there are no real models")
LIMBS = [("UpperArm", "LowerArm", "Hand"), ("UpperLeg", "LowerLeg", "Foot")]
PARENTS = {"spine": "hips", "head": "spine"} | {
    side + child: parent if parent in ("hips", "spine") else side + parent
    for side in ("left", "right") for top, limb in zip(("spine", "hips"), LIMBS)
    for parent, child in zip((top, *limb), limb)}


class Retuned(ExportCase):
    def retune(self, model: Path) -> Path:
        rig = self.rig_of(model)
        for number, strand in enumerate(rig["strands"]):
            strand |= {"stiffness": 0.9 + number / 8, "drag": 0.35, "gravityScale": 0.7,
                       "radius": 0.015}
        rig["bodies"][0]["shape"]["radius"] = 0.09
        return self.write("retuned.rig.json", rig)

    def check(self, model: Path) -> None:
        rig = self.retune(model)
        result = self.export(rig)
        self.assertIn("nothing is lost", result.stdout)
        self.assertEqual(result.stderr, "")
        self.assertEqual(self.rig_of(self.output) | {"model": str(model)},
                         json.loads(rig.read_text()))
        self.check_rest_is_kept(model)
        self.need_peers()
        self.check_valid(model)
        self.check_motion(rig, model.name)
        self.check_motion(rig, model.name, "builtin:run")

    @needs_models
    def test_godette(self) -> None:
        self.check(MODELS / "vrm/Godette.vrm")

    def test_belle(self) -> None:
        self.check(BELLE / "belle.vrm")

    def test_a_bake_carries_the_rig_and_plays_as_the_manual_says(self) -> None:
        rig = self.retune(BELLE / "belle.vrm")
        run = (rig, "--clip", "builtin:kick", "--duration", TIMES[-1] + 0.5)
        self.flounce("bake", *run, "--name", "test", "-o", self.output)
        self.assertEqual(self.rig_of(self.output)["strands"],
                         json.loads(rig.read_text())["strands"])
        self.need_peers()
        seen = self.three_vrm(self.output, len(TIMES), clip="test", baked=True)
        live = self.simulate(*run)
        for tip in seen.facts["tips"]:
            miss = length(seen.places[:, tip] - live.bone(seen.facts["names"][tip])[:len(TIMES)])
            self.assertLess(miss.max(), 1e-4)


class Converted(ExportCase):
    def check_humanoid(self) -> Json:
        """It is valid, stands as the specification asks, and all its skin follows its roles."""
        self.need_peers()
        self.check_valid()
        glb = Glb(self.output)
        seen = self.three_vrm(self.output, skin=True)
        self.assertEqual(seen.facts["meta"]["authors"], [AUTHOR[1]])
        roles = seen.facts["roles"]
        for child, parent in PARENTS.items():
            self.assertTrue(glb.path(roles[child]).startswith(glb.path(roles[parent]) + "/"), child)
        for side, outward in (("left", 1), ("right", -1)):
            for limb, way in zip(LIMBS, ([outward, 0, 0], [0, -1, 0])):
                lines = np.diff([seen.role(side + part) for part in limb], axis=0)
                self.assertLess(degrees_between(lines, np.array(way)).max(), 5.01, limb)
        self.assertAlmostEqual(seen.skin[:, 1].min(), 0, delta=0.01)
        self.assertNotIn("scale", {key for node in glb.nodes if "mesh" not in node for key in node})

        # Half a turn of the hips takes every vertex to the other side of them.
        turned = self.three_vrm(self.output, 2, skin=True, rigid=True,
                                turns={"hips": [0, 1, 0, 0]})
        hips = seen.role("hips")
        still = length(turned.skin - hips - (seen.skin - hips) * [-1, 1, -1]) < 0.002
        print(f"{self.id()}: {len(roles)} roles, {len(seen.facts['expressions'])} expressions")
        self.assertGreater(still.mean(), 0.999)
        return seen.facts

    @needs_models
    def test_an_mmd_model_keeps_its_hair_its_face_and_its_terms(self) -> None:
        printed = self.export(MODELS / "pmx/gene/Gene_light.pmx", *AUTHOR)
        self.assertIn("become the nearest springs", printed.stderr)
        mean, _, plain = self.deviation(printed.stdout)
        self.assertLess(mean, plain)
        facts = self.check_humanoid()
        self.assertLessEqual({"aa", "oh", "blink", "blinkLeft", "まばたき"}, set(facts["expressions"]))
        self.assertEqual(facts["names"][facts["roles"]["leftEye"]], "左目")
        self.assertIn("名工大", facts["meta"]["thirdPartyLicenses"])
        self.assertGreater(len(facts["tips"]), 50)

    @needs_models
    def test_sleeves_that_ik_kept_on_the_arms_hang_from_them(self) -> None:
        self.export(self.rig_on(MODELS / "pmx/uka/Uka.pmx"), *AUTHOR)
        glb = Glb(self.output)
        self.assertIn("/左ひじ/", glb.path(glb.find("左ひじ袖")))

    @needs_models
    def test_an_fbx_figure_and_a_gltf_that_lies_on_its_back(self) -> None:
        for model in ("fbx/ozz_arnaud.fbx", "gltf/CesiumMan.glb"):
            with self.subTest(model):
                self.export(MODELS / model, *AUTHOR)
                self.check_humanoid()

    @needs_models
    def test_vroid_auto_rigged_for_vrm(self) -> None:
        rig = self.folder / "vroid.rig.json"
        self.flounce("autorig", MODELS / "gltf/vroid.glb", "--for", "vrm", "-o", rig)
        printed = self.export(rig, *AUTHOR)
        self.assertEqual(self.deviation(printed.stdout)[1], 0)
        self.assertEqual(len(printed.stderr.splitlines()), 1, "it is only of WebP")
        facts = self.check_humanoid()
        self.assertGreater(len(facts["roles"]), 50)
        self.assertLessEqual({"aa", "blink", "happy", "jawOpen"}, set(facts["expressions"]))
        self.check_motion(rig, "vroid.glb")


class ForVrm(ExportCase):
    def clipping(self, model: Path) -> Json:
        """In clips that the fitting does not see."""
        clips = ("--clip", "builtin:walk", "--clip", "builtin:jump", "--clip", "builtin:sit")
        output = self.flounce("check", model, "--clipping", "--json", *clips).stdout
        report: Json = json.loads(output)["clipping"][0]
        return report

    def test_belles_mended_skirt_is_in_the_file(self) -> None:
        rig = self.folder / "mended.rig.json"
        self.flounce("fit", BELLE / "belle.vrm", "--for", "vrm", "--clip", "builtin:run",
                     "--clip", "builtin:kick", "-o", rig)
        self.assertIn("nothing is lost", self.export(rig).stdout)
        before, after = self.clipping(BELLE / "belle.vrm"), self.clipping(self.output)
        print(f"clipping: {before['clipping'] * 1000:.0f} mm, and {after['clipping'] * 1000:.0f}")
        self.assertLess(after["clipping"], 0.5 * before["clipping"])
        self.assertTrue(0.6 < after["swing"] / before["swing"] < 1.6)
        self.need_peers()
        self.check_valid()
        self.check_motion(rig, "Belle, mended", "builtin:walk")
