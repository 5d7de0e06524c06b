"""VRM's spring bones beside three-vrm's, and `flounce import` beside the model alone."""
import json
from pathlib import Path

import numpy as np

from real_files import MODELS
from running import FlounceCase, Json, Trace, length

REFERENCE = MODELS.parent / "reference"
SPRING_FILES = ["Godette.vrm"] + [f"three-vrm-{shape}-collider.gltf"
                                  for shape in ("sphere", "plane", "inside")]


class ThreeVrm(FlounceCase):
    def test_springs_stay_within_a_twentieth_of_no_physics(self) -> None:
        if not REFERENCE.exists():
            self.skipTest(f"no {REFERENCE}")
        motion = json.loads((REFERENCE / "sway.motion.json").read_text())
        for name in SPRING_FILES:
            text = (REFERENCE / f"{Path(name).stem}.trace.jsonl").read_text()
            lines = [json.loads(line) for line in text.splitlines()]
            peer = Trace(np.array([line["time"] for line in lines]),
                         [line["characters"][0] for line in lines])
            distances = []
            for weight in (1, 0):
                own = self.simulate(self.scene(peer.times[-1], model=MODELS / "vrm" / name,
                                               motion=motion, weight=weight))
                distances.append(np.mean([length(own.bone(bone) - peer.bone(bone))
                                          for bone in peer.frames[0]["bones"]]))
            live, plain = distances
            print(f"{name}: {live * 1000:.3f} mm, {live / plain:.2%} of {plain * 1000:.1f} mm")
            with self.subTest(name):
                self.assertLess(live, 0.05 * plain)


def lock_of_hair(**joint: object) -> Json:
    """Two bones of 0.1 m that stick out along X, beside a slanting capsule."""
    return {"asset": {"version": "2.0"},
            "nodes": [{"name": "頭", "children": [1], "translation": [0, 1, 0]},
                      {"name": "Hair", "children": [2]},
                      {"name": "Hair", "children": [3], "translation": [0.1, 0, 0]},
                      {"translation": [0.1, 0, 0]}],
            "extensions": {"VRMC_springBone": {
                "specVersion": "1.0",
                "colliders": [{"node": 0, "shape": {"capsule": {
                    "offset": [0, -0.1, 0.1], "tail": [0.3, -0.07, 0.13], "radius": 1 / 30}}}],
                "colliderGroups": [{"colliders": [0, 9]}],
                "springs": [{"colliderGroups": [0], "joints": [
                    {"node": node, "dragForce": 1 / (node + 2), **joint} for node in (1, 2, 3)]}]}}}


class ImportCase(FlounceCase):
    def check_same_run(self, model: Path) -> None:
        rig = self.folder / "rigs" / f"{model.stem}.rig.json"
        rig.parent.mkdir(exist_ok=True)
        self.flounce("import", model, "-o", rig)
        self.assertFalse(Path(json.loads(rig.read_text())["model"]).is_absolute())
        motion = {"keys": [{"time": 0}, {"time": 0.5, "position": [0.5, 0, -1],
                                         "rotation": [0, 80, 0]}]}
        characters: list[Json] = [{"model": model}, {"rig": rig}, {"rig": rig, "weight": 0}]
        alone, imported, plain = (
            self.simulate(self.scene(1, motion=motion, **character), "--record", "bones,bodies")
            for character in characters)
        self.assertTrue(alone.frames == imported.frames)
        self.assertTrue(alone.frames[30]["bones"] != plain.frames[30]["bones"])


class RealImport(ImportCase):
    def test_rigs_run_bit_for_bit_as_their_models(self) -> None:
        if not MODELS.exists():
            self.skipTest(f"no {MODELS}")
        for name in SPRING_FILES:
            self.check_same_run(MODELS / "vrm" / name)
        self.check_same_run(MODELS / "pmx/gene/Gene_light.pmx")


class Import(ImportCase):
    def test_the_rig_runs_bit_for_bit_as_the_model(self) -> None:
        self.check_same_run(self.write("髪 1.gltf", lock_of_hair(gravityPower=0.7, hitRadius=0.01,
                                                                gravityDir=[0.1, -1, 0.7])))

    def test_hair_settles_where_stiffness_and_gravity_balance(self) -> None:
        trace = self.simulate(self.write("a.gltf", lock_of_hair(stiffness=2, gravityPower=1)),
                              "--duration", 3)
        bone = trace.bone("Hair/Hair")[-1] - trace.bone("頭")[-1]
        np.testing.assert_allclose(bone, 0.1 * np.array([2, -1, 0]) / np.sqrt(5), atol=1e-4)

    def test_losses_are_named_only_where_the_models_physics_is_used(self) -> None:
        model = self.write("a.gltf", lock_of_hair())
        loss = "colliders[1]: warning: there is no collider 9"
        self.assertIn(loss, self.flounce("check", model).stderr)
        self.assertIn("VRM 1.0 spring bones (1 body, 1 strand)",
                      self.flounce("inspect", model).stdout)
        facts = json.loads(self.flounce("inspect", model, "--json").stdout)["embeddedRig"]
        self.assertEqual((facts["strands"], len(facts["warnings"])), (1, 1))
        self.assertIn(loss, self.flounce("import", model, "-o", self.folder / "a.rig.json").stderr)
        self.assertEqual(self.flounce("check", model).stderr, "")

    def test_nothing_is_replaced_unasked(self) -> None:
        model = self.write("a.gltf", lock_of_hair())
        rig = self.write("a.rig.json", {"version": 1, "name": "mine"})
        self.assertIn("--force", self.flounce("import", model, "-o", rig, status=1).stderr)
        self.assertIn("mine", rig.read_text())
        self.flounce("import", model, "-o", model, "--force", status=1)
        self.assertEqual(json.loads(model.read_text()), lock_of_hair())
        self.flounce("import", model, "-o", rig, "--force")
        self.flounce("import", model, "-o", rig)  # The same text again loses nothing.
        self.assertEqual(json.loads(rig.read_text())["model"], "a.gltf")
        self.assertEqual(sorted(self.folder.iterdir()), [model, rig])

    def test_a_model_that_cannot_be_imported_writes_nothing(self) -> None:
        cut = self.folder / "cut.gltf"
        cut.write_text(json.dumps(lock_of_hair())[:-40])
        for model, cause in ((cut, "cut short"),
                             (self.write("bare.gltf", lock_of_hair() | {"extensions": {}}),
                              "holds no physics"),
                             (self.write("back\\slash.gltf", lock_of_hair()), "backslash")):
            result = self.flounce("import", model, "-o", self.folder / "out.json", status=1)
            self.assertIn(cause, result.stderr)
            self.assertFalse((self.folder / "out.json").exists())
