"""The samples against their formulas."""
import json
from pathlib import Path

import numpy as np

from running import ROOT, Floats, FlounceCase, Trace, degrees_between, length, sample

GRAVITY = 10.0


class Pendulum(FlounceCase):
    ARM, RADIUS, TILT = 0.15, 0.05, np.radians(5.0)
    PERIOD = 2 * np.pi * np.sqrt((ARM ** 2 + 0.4 * RADIUS ** 2) / (GRAVITY * ARM))

    def released(self, tilt: float, damping: float) -> Path:
        """Tilting gravity is the same as letting the bobble go at that angle."""
        rig = self.sample_rig("pendulum")
        rig["settings"] = {"gravity": [GRAVITY * np.sin(tilt), -GRAVITY * np.cos(tilt), 0]}
        rig["bodies"][1] |= {"linearDamping": damping, "angularDamping": damping}
        return self.write("released.rig.json", rig)

    def swing(self, rig: Path) -> tuple[Floats, Floats]:
        trace = self.simulate(rig, "--duration", 10, "--fps", 120)
        arm = trace.bone("Hat2") - trace.bone("Hat1")
        return trace.times, np.arctan2(arm[:, 0], -arm[:, 1])

    def test_period_and_amplitude(self) -> None:
        times, angles = self.swing(self.released(self.TILT, 0.0))
        off = angles - self.TILT
        rising = np.flatnonzero((off[:-1] < 0) & (off[1:] >= 0))
        crossings = [np.interp(0.0, off[at:at + 2], times[at:at + 2]) for at in rising]
        self.assertAlmostEqual(np.diff(crossings).mean() / self.PERIOD, 1.0, delta=0.005)
        self.assertAlmostEqual(np.ptp(off[times >= 9]) / 2 / self.TILT, 1.0, delta=0.02)

    def test_rests_at_its_limit(self) -> None:
        _, angles = self.swing(self.released(np.radians(45.0), 0.25))
        self.assertAlmostEqual(np.degrees(angles[-1]), 15.0, delta=0.5)

    def test_expect_tells_the_right_formula_from_a_wrong_one(self) -> None:
        for period, status in ((self.PERIOD, 0), (1.05 * self.PERIOD, 1)):
            expected = self.folder / "formula.jsonl"
            with expected.open("w") as lines:
                for frame in range(121):
                    angle = self.TILT * (1 - np.cos(2 * np.pi * frame / 60 / period))
                    tip = [0.25 + self.ARM * np.sin(angle), 0.5 - self.ARM * np.cos(angle), 0]
                    print(json.dumps({"frame": frame, "time": frame / 60, "characters": [
                        {"bones": {"Hat2": {"position": tip}}}]}), file=lines)
            self.flounce("simulate", self.released(self.TILT, 0.0), "--duration", 2,
                         "--expect", expected, "--tolerance", 0.002, status=status)


class Goatee(FlounceCase):
    def test_hangs_straight_from_a_tilted_jaw(self) -> None:
        trace = self.simulate(sample("goatee", "rig"), "--clip", "tilt", "--duration", 10)
        above = 0.035  # The chin, from the neck that the head tilts about by 30 degrees.
        chin = np.array([-above / 2, 0.16 + above * np.sqrt(3) / 2, 0.105])
        self.assertLess(length(trace.bone("Chin") - chin).max(), 1e-5)
        beard = trace.bone("Beard") - trace.bone("Chin")
        self.assertLess(degrees_between(beard[-60:], np.array([0, -1, 0])).max(), 0.5)


class Balloon(FlounceCase):
    # Each body lifts 20 N and weighs 10 N, so the links carry 20 N and 10 N at 300 N/m.
    STRING = 0.22 + 20 / 300
    BALLOON = STRING + 0.24 + 10 / 300

    def test_rest_heights_at_any_step_rate(self) -> None:
        for rate in (60, 120, 240):
            rig = self.sample_rig("balloon") | {"settings": {"stepRate": rate}}
            trace = self.simulate(self.write("rate.rig.json", rig), "--duration", 10)
            self.assertAlmostEqual(trace.bone("String")[-1, 1], self.STRING, delta=0.001)
            self.assertAlmostEqual(trace.bone("Balloon")[-1, 1], self.BALLOON, delta=0.001)

    def test_trails_a_pulled_base_and_rights_itself(self) -> None:
        trace = self.simulate(sample("balloon", "scene"))
        offset = trace.bone("Balloon") - trace.bone("Base")
        self.assertLess(offset[(trace.times > 1) & (trace.times < 3), 0].mean(), -0.02)
        self.assertLess(length(offset - np.array([0, self.BALLOON, 0]))[-1], 0.002)


class Plush(FlounceCase):
    PROP, HELD = np.array([0.17, 0.15, 0.0]), 34  # The prop's centre in that frame, at 10 fps.

    def poke(self, pressure: bool) -> tuple[Floats, float]:
        """The ball's vertices, and the volume that it has lost while the prop is held in."""
        rig = self.sample_rig("plush")
        rig["tissues"][0]["meshPressure"] = pressure
        scene = json.loads(sample("plush", "scene").read_text())
        scene["characters"] = [{"model": rig["model"], "rig": str(self.write("p.rig.json", rig))}]
        trace = self.simulate(self.write("p.scene.json", scene), "--record", "vertices",
                              "--fps", 10)
        skin = trace.vertices("Ball")
        volumes = np.linalg.det(skin[:, trace.frames[0]["vertices"]["Ball"]["triangles"]])
        return skin, float(volumes[0].sum() - volumes[self.HELD].sum()) / 6

    def test_dents_bulges_and_recovers(self) -> None:
        skin, lost = self.poke(pressure=True)
        self.assertAlmostEqual(length(skin[self.HELD] - self.PROP).min(), 0.06, delta=0.005)
        given_back = 1 - lost / self.poke(pressure=False)[1]
        self.assertTrue(0.8 <= given_back <= 1.1, given_back)
        moved = length(skin - skin[0])
        self.assertLess(moved[:, length(skin[0] - np.array([0.15, 0.15, 0])) > 0.18].max(), 1e-6)
        self.assertLess(moved[-1].max(), 0.0005)


class Mascot(FlounceCase):
    def test_tips_swing_but_stay_out_of_the_body(self) -> None:
        rig = self.sample_rig("mascot")
        for clip in ("run", "jump", "dance"):
            live, stiff = (self.simulate(self.scene(4, model=rig["model"], clip=clip, weight=weight,
                                                    rig=sample("mascot", "rig")))
                           for weight in (1, 0))
            # The skull is about a ball of 0.175 m, 0.165 m up the head bone; the belly, of 0.14 m.
            x, y, z, w = live.bone("Head", "rotation").T
            up = 2 * np.column_stack([x * y - z * w, 0.5 - x * x - z * z, y * z + x * w])
            for tip in ("EarL5", "EarR5", "Tail6", "Mane4", "ManeL4", "Quiff4", "QuiffR4"):
                with self.subTest(clip=clip, tip=tip):
                    path = live.bone(tip)
                    self.assertGreater(np.ptp(path - stiff.bone(tip), axis=0).max(), 0.005)
                    self.assertGreater(length(path - live.bone("Head") - 0.165 * up).min(), 0.175)
                    self.assertGreater(length(path - live.bone("Hips")).min(), 0.14)


class Skirt(FlounceCase):
    RIBS = [[f"Skirt{letter}{joint}" for joint in range(1, 6)] for letter in "ABCDEFGHIJKL"]

    def play(self, rig: Path, clip: str, fps: int) -> tuple[Trace, Floats]:
        """The trace, and the skirt's joints by time, rib and joint."""
        trace = self.simulate(rig, "--clip", clip, "--duration", 4.8, "--fps", fps)
        joints = np.array([[trace.bone(bone) for bone in rib] for rib in self.RIBS])
        return trace, np.moveaxis(joints, 2, 0)

    def thigh_crossings(self, rig: Path, fps: int) -> int:
        """The frames in which a thigh's bone goes through the sheet between the ribs."""
        trace, joints = self.play(rig, "kick", fps)
        beside = np.roll(joints, 1, axis=1)
        a, b, c, d = joints[:, :, :-1], joints[:, :, 1:], beside[:, :, :-1], beside[:, :, 1:]
        crossed = np.zeros(len(joints), dtype=bool)
        for side in "LR":
            hip, knee = (trace.bone(bone + side)[:, None, None] for bone in ("Thigh", "Shin"))
            for p, q, r in ((a, b, c), (d, c, b)):
                # hip + t (knee - hip) = p + u (q - p) + v (r - p)
                axes = np.stack(np.broadcast_arrays(hip - knee, q - p, r - p), axis=-1)
                t, u, v = np.moveaxis(np.linalg.pinv(axes) @ (hip - p)[..., None], -2, 0)[..., 0]
                crossed |= ((t > 0) & (t < 1) & (u >= 0) & (v >= 0) & (u + v <= 1)).any(axis=(1, 2))
        return int(crossed.sum())

    def test_kicking_legs_stay_inside(self) -> None:
        for fps in (30, 60):
            self.assertEqual(self.thigh_crossings(sample("skirt", "rig"), fps), 0)
        rig = self.sample_rig("skirt")
        rig["strands"][0]["colliders"] = []
        self.assertGreater(self.thigh_crossings(self.write("through.rig.json", rig), 30), 20)

    def test_flares_in_a_twirl_and_falls_back(self) -> None:
        trace, joints = self.play(sample("skirt", "rig"), "twirl", 30)
        hem = joints[:, :, -1, 1].mean(axis=1)
        self.assertGreater(hem.max() - hem[0], 0.02)
        self.assertLess(abs(hem[90] - hem[0]), 0.02)
        bones = length(np.diff(joints, axis=2))
        self.assertLess(np.abs(bones - bones[0]).max(), 1e-5)

    def test_its_auto_rig_keeps_the_legs_inside_too(self) -> None:
        rig = self.folder / "auto.rig.json"
        self.flounce("autorig", ROOT / "samples/skirt/skirt.glb", "-o", rig)
        self.assertEqual(self.thigh_crossings(rig, 30), 0)


class EverySample(FlounceCase):
    def test_checks_without_a_warning(self) -> None:
        files = sorted(ROOT.glob("samples/*/*.json"))
        self.assertGreaterEqual(len(files), 19)
        for file in files:
            self.assertNotIn("warning", self.flounce("check", file).stderr)
