"""The cloth samples, and a real cape, through their traces."""
import json

import numpy as np

from real_files import MODELS, RIGS
from running import Floats, FlounceCase, Trace, length, sample


def rotated(rotations: Floats, vectors: Floats) -> Floats:
    """Each frame's vectors, turned by that frame's quaternion."""
    axis, w = rotations[:, None, :3], rotations[:, None, 3:]
    return np.asarray(vectors + 2 * np.cross(axis, np.cross(axis, vectors) + w * vectors))


def seen_from(trace: Trace, bone: str, points: Floats) -> Floats:
    back = trace.bone(bone, "rotation") * np.array([-1, -1, -1, 1])
    return rotated(back, points - trace.bone(bone)[:, None])


class ClothCase(FlounceCase):
    def play(self, *arguments: object) -> Trace:
        return self.simulate(*arguments, "--record", "bones,vertices", "--fps", 30)


class Cape(ClothCase):
    def test_swings_and_stays_out_of_the_mascot(self) -> None:
        for clip in ("run", "jump", "dance"):
            trace = self.play(sample("mascot", "rig"), "--clip", clip, "--duration", 3)
            cape = trace.vertices("Cape")
            on_chest = seen_from(trace, "Chest", cape)
            self.assertLess(np.ptp(on_chest[:, :25], axis=0).max(), 1e-5, "the top row is pinned")
            self.assertGreater(np.ptp(on_chest[15:], axis=0).max(), 0.03)
            # The belly's skin is an ellipsoid about this point of the hips.
            belly = seen_from(trace, "Hips", cape) - np.array([0, 0.035, 0.018])
            self.assertGreater(length(belly / np.array([0.162, 0.138, 0.15])).min(), 1.0)


class Drape(ClothCase):
    def test_lies_on_the_ball_by_its_thickness(self) -> None:
        sheet = self.play(sample("drape", "scene")).vertices("sheet")
        self.assertAlmostEqual(length(sheet[-1] - np.array([0, 0.25, 0])).min(), 0.255, delta=1e-3)
        self.assertLess(sheet[-1, :, 1].min(), 0.1)


class Fold(ClothCase):
    def test_piles_up_in_layers(self) -> None:
        heap = self.play(sample("fold", "scene")).vertices("sheet")[-1]
        self.assertTrue(0.03 < heap[:, 1].max() < 0.2, heap[:, 1].max())
        apart = length(heap[:, None] - heap[None]) + np.eye(len(heap))
        self.assertGreater(apart.min(), 0.9 * 2 * 0.006)


class Banner(ClothCase):
    def test_trails_behind_the_plane(self) -> None:
        scene = json.loads(sample("banner", "scene").read_text())
        scene["characters"][0]["rig"] = str(sample("banner", "rig"))
        del scene["environment"]["particles"]  # The snow moves no cloth, and is most of the time.
        trace = self.play(self.write("clear.scene.json", scene), "--duration", 8)
        # It starts at full speed, and cracks like a whip for the first two seconds.
        banner = seen_from(trace, "Pole", trace.vertices("banner"))[60:].reshape(-1, 12, 40, 3)
        tail = banner[:, :, -1].mean(axis=1)
        self.assertLess(tail[:, 2].max(), 0.0)
        self.assertLess(length(tail).max(), 1.1 * 2.5, "maxStretch holds")
        # Its flutter is chaotic, so its shortest reach turns on rounding. A quantile does not.
        self.assertGreater(np.quantile(length(tail), 0.1), 0.8 * 2.5)
        self.assertGreater(length(banner[:, 0] - banner[:, -1]).mean(), 0.8 * 0.7)
        self.assertGreater(np.ptp(trace.bone("Body")[:, 1]), 5.9, "it goes round the loop")


class Underwater(ClothCase):
    def test_hair_and_cape_drift_with_no_change_to_the_rig(self) -> None:
        def sway(medium: object) -> list[float]:
            scene = json.loads(sample("underwater", "scene").read_text())
            scene["characters"] = [{"rig": str(sample("mascot", "rig")), "warmUp": 10}]
            scene["environment"]["medium"] = medium or scene["environment"]["medium"]
            trace = self.play(self.write("wet.scene.json", scene), "--duration", 4)
            return [float(np.ptp(path, axis=0).max())
                    for path in (trace.vertices("Cape"), trace.bone("Mane4"), trace.bone("EarL5"))]

        self.assertGreater(min(sway(None)), 0.005)
        self.assertLess(max(sway("air")), 0.001)


class Rogue(ClothCase):
    MODEL = MODELS / "gltf/KayKit_Rogue_Hooded.glb"
    RING = [{"position": point} for point in ([5, 0, 0], [0, 0, 5], [-5, 0, 0], [0, 0, -5])]

    def test_cape_flows_and_stays_out_of_the_body(self) -> None:
        if not self.MODEL.exists():
            self.skipTest(f"no {self.MODEL}")
        rig = json.loads((RIGS / "rogue.rig.json").read_text())
        for halvings, clip, speed in ((0, "Running_A", 4), (2, "Running_A", 4),
                                      (0, "Jump_Full_Long", 1), (2, "Jump_Full_Long", 1)):
            with self.subTest(halvings=halvings, clip=clip):
                rig["cloths"][0]["subdivide"] = halvings
                trace = self.play(self.scene(
                    5, model=self.MODEL, rig=self.write("rogue.rig.json", rig), clip=clip,
                    motion={"path": {"points": self.RING, "loop": True, "speed": speed}}))
                cape = trace.vertices("Plane.007")
                on_chest = seen_from(trace, "chest", cape)
                self.assertGreater(np.ptp(on_chest[30:], axis=0).max(), 0.3)
                self.assertLess(on_chest[30:, :, 2].mean(), -0.3, "it stays behind")
                # The trunk is within 0.33 m of this part of the spine bone's axis.
                on_spine = seen_from(trace, "spine", cape)
                on_spine[..., 1] -= np.clip(on_spine[..., 1], 0.03, 0.23)
                self.assertGreater(length(on_spine).min(), 0.33)
