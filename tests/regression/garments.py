"""The built-in motions, the clothed sample, and fitting."""
import json
import unittest
from pathlib import Path

import numpy as np

from real_files import MODELS
from running import ROOT, Floats, FlounceCase, Json, degrees_between, length

BELLE = ROOT / "samples/belle"
MOTIONS = "idle walk run jump kick spin bow sit headShake dance".split()
DANCES = [MODELS / f"bvh/cmu_{take}_dance.bvh" for take in ("05_20", "94_01")]


class ClippingCase(FlounceCase):
    def measure(self, rig: Path, *clips: object, reference: Path | None = None) -> Json:
        options = [word for clip in clips for word in ("--clip", clip)]
        output = self.flounce("check", rig, "--clipping", "--json", *options,
                              *(("--reference", reference) if reference else ())).stdout
        report: Json = json.loads(output)["clipping"][0]
        return report


class Motions(FlounceCase):
    def test_stay_on_the_ground_and_reach_a_dancers_poses(self) -> None:
        thigh = knee = hand = 0.0
        for name in MOTIONS:
            trace = self.simulate(BELLE / "belle.vrm", "--clip", f"builtin:{name}", "--fps", 30,
                                  "--duration", 20, "--weight", 0)
            hip, cap, ankle = (trace.bone("Left" + bone)
                               for bone in ("UpperLeg", "LowerLeg", "Foot"))
            lower = np.minimum(ankle[:, 1], trace.bone("RightFoot")[:, 1])
            with self.subTest(name):
                self.assertAlmostEqual(lower.min(), 0.085, delta=0.015)  # The ankle's at rest.
                self.assertLess(length(np.diff(ankle, axis=0)).max() * 30, 12.0)  # m/s.
            thigh = max(thigh, degrees_between(cap - hip, np.array([0, -1, 0])).max())
            knee = max(knee, degrees_between(cap - hip, ankle - cap).max())
            hand = max(hand, (trace.bone("LeftHand") - trace.bone("Head"))[:, 1].max())
        self.assertGreater(thigh, 90)
        self.assertGreater(knee, 110)
        self.assertGreater(hand, 0.2)

    @unittest.skipUnless(MODELS.is_dir(), "there are no real dances")
    def test_reach_as_far_as_captured_dances_mostly_do(self) -> None:
        def angles(clip: object) -> Floats:
            """Of each joint in each frame, left and right alike; degrees."""
            trace = self.simulate(BELLE / "belle.vrm", "--clip", clip, "--fps", 15,
                                  "--duration", 30, "--weight", 0)
            up = trace.bone("Neck") - trace.bone("Hips")
            sides = []
            for side in ("Left", "Right"):
                leg, arm = (np.diff([trace.bone(side + bone) for bone in limb], axis=0)
                            for limb in (("UpperLeg", "LowerLeg", "Foot"),
                                         ("UpperArm", "LowerArm", "Hand")))
                sides.append([degrees_between(leg[0], -up), degrees_between(*leg),
                              degrees_between(arm[0], -up), degrees_between(*arm),
                              degrees_between(up, np.array([0, 1, 0]))])
            return np.concatenate(sides, axis=1)

        ours = np.concatenate([angles(f"builtin:{name}") for name in MOTIONS], axis=1)
        for dance in DANCES:
            with self.subTest(dance.name):
                np.testing.assert_array_less(np.quantile(angles(dance), 0.95, axis=1),
                                             ours.max(axis=1))

    def test_a_wrong_name_gets_the_right_ones(self) -> None:
        self.assertIn("run", self.flounce("check", BELLE / "belle.vrm", "--clip", "builtin:rnu",
                                          status=1).stderr)


class Continuity(FlounceCase):
    def test_no_built_in_motion_is_taken_for_a_jump(self) -> None:
        for clip in MOTIONS:
            for fps in (60, 144):
                report = self.flounce("simulate", BELLE / "belle.vrm", "--clip",
                                      f"builtin:{clip}", "--fps", fps, "--duration", 4,
                                      "--report", "-").stdout
                self.assertRegex(report, r'"teleports": *0\b', f"{clip} at {fps}")


class Belle(ClippingCase):
    CLIPS = [f"builtin:{name}" for name in ("run", "kick", "sit", "spin")]

    def test_clips_under_a_fiftieth_as_much_as_on_spring_bones(self) -> None:
        springs = self.measure(BELLE / "belle.vrm", *self.CLIPS)
        for rig in ("strands", "cloth"):
            report = self.measure(BELLE / f"{rig}.rig.json", *self.CLIPS)
            with self.subTest(rig):
                self.assertLess(report["clipping"], springs["clipping"] / 50)
                self.assertGreater(report["swing"], 0.04)
                for clip in report["clips"]:  # She hangs again as if she had never moved.
                    self.assertAlmostEqual(clip["drift"], report["drift"], delta=0.003)

    def test_no_hand_carries_her_skirt_off_in_a_dance_with_a_deep_squat(self) -> None:
        for rig in ("strands", "cloth"):
            report = self.measure(BELLE / f"{rig}.rig.json", "builtin:dance")
            with self.subTest(rig):
                self.assertAlmostEqual(report["clips"][0]["drift"], report["drift"], delta=0.003)

    def test_her_starter_rig_has_her_layers_and_openings(self) -> None:
        output = self.flounce("autorig", BELLE / "belle.glb", "--no-fit", "-o", "-").stdout
        strands = {strand["name"]: strand for strand in json.loads(output)["strands"]}
        self.assertEqual((strands["skirt"]["links"], strands["cape"]["links"]), ("loop", "open"))
        self.assertEqual((strands["hair"]["over"], strands["cape"]["over"]), (["cape"], ["skirt"]))
        self.assertEqual(strands["cuffs"]["colliders"], [])

    def test_her_sleeves_stay_on_her_arms(self) -> None:
        parts = self.measure(BELLE / "strands.rig.json", "builtin:run")["parts"]
        cuffs = next(part for part in parts if part["name"] == "cuffs")
        self.assertLess(cuffs["drift"], 0.005)
        self.assertEqual(cuffs["clipping"], 0)


class Fit(ClippingCase):
    def careless_rig(self) -> Path:
        rig = self.sample_rig("skirt")
        rig["strands"][0]["colliders"] = []
        return self.write("careless.rig.json", rig | {"extras": {"note": "kept"}})

    def test_halves_the_clipping_alike_on_any_number_of_threads(self) -> None:
        rig = self.careless_rig()
        for threads in (1, 3):
            printed = self.flounce("fit", rig, "--clip", "kick", "--threads", threads, "--no-cloth",
                                   "-o", self.folder / f"{threads}.rig.json").stdout
        text = (self.folder / "1.rig.json").read_text()
        self.assertEqual(text, (self.folder / "3.rig.json").read_text())
        self.assertEqual(json.loads(text)["extras"], {"note": "kept"})
        self.assertNotIn("cloths", json.loads(text))
        before, after = (self.measure(each, "kick", reference=rig)["clipping"]
                         for each in (rig, self.folder / "1.rig.json"))
        self.assertLess(after, before / 2)
        self.assertRegex(printed, rf"{1000 * before:.0f} → {1000 * after:.0f} ")

    def test_does_not_replace_its_input_unasked(self) -> None:
        rig = self.careless_rig()
        text = rig.read_text()
        self.assertIn("--force", self.flounce("fit", rig, "-o", rig, status=1).stderr)
        self.assertEqual(rig.read_text(), text)

    def test_the_stress_test_sees_the_clipping_and_has_tried_a_cure(self) -> None:
        found = self.flounce("check", self.careless_rig(), "--stress", "--clip", "kick").stderr
        self.assertRegex(found, r'strand "skirt" cuts the body in \d+% of frames.*that fell to')


@unittest.skipUnless(MODELS.is_dir(), "there are no real models")
class RealFit(ClippingCase):
    def test_the_auto_rig_beats_ukas_artist(self) -> None:
        self.compare(MODELS / "pmx/uka/Uka.pmx")

    def test_the_auto_rig_beats_genes_artist(self) -> None:
        self.assertLess(self.compare(MODELS / "pmx/gene/Gene_light.pmx")[0], 0.75)

    def compare(self, model: Path) -> list[float]:
        """In dances that the fitting never saw. Gives each one's ratio of clipping."""
        artist, auto = self.folder / "artist.rig.json", self.folder / "auto.rig.json"
        self.flounce("import", model, "-o", artist)
        self.flounce("autorig", model, "-o", auto)
        theirs, ours = (self.measure(rig, *DANCES, reference=artist) for rig in (artist, auto))
        self.assertLess(ours["clipping"], 0.6 * theirs["clipping"])
        self.assertTrue(0.6 < ours["swing"] / theirs["swing"] < 1.6)
        self.assertLess(ours["drift"], 1.25 * theirs["drift"] + 0.01)
        ratios = [own["clipping"] / their["clipping"]
                  for own, their in zip(ours["clips"], theirs["clips"])]
        self.assertLess(max(ratios), 1.0)
        return ratios
