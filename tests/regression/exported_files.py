"""What export makes of a model that is no VRM, and where it writes."""
import base64
import subprocess

import numpy as np

from exported_case import AUTHOR, BELLE, ExportCase
from gltf_player import Glb
from running import PROGRAM, ROOT, Json

PIXEL = base64.b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGA"
                         "hKmMIQAAAABJRU5ErkJggg==")
PARTS = {"bodies": [{"name": "ball", "bone": "Head", "mass": 0, "offset": {"position": [0, 0.1, 0]},
                     "shape": {"type": "sphere", "radius": 0.11}}],
         "strands": [{"name": "lock", "roots": ["HairSideL1"], "tipLength": 0.05,
                      "colliders": ["ball"], "collideSegments": False}]}


class NewVrm(ExportCase):
    def vrm(self) -> Json:
        vrm: Json = Glb(self.output).root["extensions"]["VRMC_vrm"]
        return vrm

    def test_it_needs_an_author_and_forbids_what_is_not_allowed(self) -> None:
        model = BELLE / "belle.glb"
        for words, cause in (((), "--author"),
                             ((*AUTHOR, "--term", "comercialUsage=x"), 'mean "commercialUsage"'),
                             ((*AUTHOR, "--term", "allowRedistribution=yes"), "false, true")):
            refusal = self.flounce("export", model, *words, "-o", self.output, status=1).stderr
            self.assertIn(cause, refusal)
        self.assertEqual(list(self.output.parent.iterdir()), [])
        self.export(model, "--author", '[A, "B"]', "--author", "作者", "--title", "a=b",
                    "--term", "allowRedistribution=true", "--term", "contactInformation=a=b")
        self.assertEqual(self.vrm()["meta"], {
            "name": "a=b", "authors": ['[A, "B"]', "作者"], "contactInformation": "a=b",
            "licenseUrl": "https://vrm.dev/licenses/1.0/", "allowRedistribution": True,
            "avatarPermission": "onlyAuthor", "commercialUsage": "personalNonProfit",
            "creditNotation": "required", "modification": "prohibited",
            "allowAntisocialOrHateUsage": False, "allowExcessivelySexualUsage": False,
            "allowExcessivelyViolentUsage": False, "allowPoliticalOrReligiousUsage": False})

    def test_a_vrm_keeps_its_own_terms(self) -> None:
        self.assertIn("keeps its own", self.export(BELLE / "belle.vrm", *AUTHOR).stderr)
        self.assertEqual(self.vrm()["meta"]["authors"], ["Flounce"])

    def test_what_is_no_humanoid_is_refused(self) -> None:
        refusal = self.flounce("export", ROOT / "samples/pendulum/pendulum.rig.json", *AUTHOR,
                               "-o", self.output, status=1).stderr
        self.assertIn('under "humanoid"', refusal)

    def test_units_axes_and_pose_make_no_difference(self) -> None:
        def disguise(root: Json) -> None:
            """In centimetres, to one side, facing away, and with her arms down."""
            for node in root["nodes"]:
                if node["name"].endswith("UpperArm"):
                    node["rotation"] = [0, 0, 0.28 if "Right" in node["name"] else -0.28, 0.96]
            scene = root["scenes"][0]
            root["nodes"].append({"name": "Top", "children": scene["nodes"], "scale": [100] * 3,
                                  "rotation": [0, 1, 0, 0], "translation": [200, -50, 90]})
            scene["nodes"] = [len(root["nodes"]) - 1]

        self.need_peers()
        seen = []
        for model, unit in ((BELLE / "belle.glb", 1),
                            (self.changed(BELLE / "belle.glb", disguise, "odd.glb"), 0.01)):
            self.export(self.rig_on(model, modelScale=unit, **PARTS), *AUTHOR)
            self.check_valid()
            seen.append(self.three_vrm(self.output, 30, skin=True, turns={
                "spine": [0.28, 0, 0, 0.96], "leftUpperArm": [0, 0.6, 0, 0.8]}))
        plain, odd = (each.skin - each.role("hips") for each in seen)
        np.testing.assert_allclose(odd, plain, atol=1e-4)
        np.testing.assert_allclose(seen[1].role("hips"), seen[0].role("hips"), atol=1e-3)

    def test_legs_that_hang_from_the_spine_move_to_the_hips(self) -> None:
        def rehang(root: Json) -> None:
            nodes = {node["name"]: node for node in root["nodes"]}
            for name in ("LeftUpperLeg", "RightUpperLeg"):
                nodes["Hips"]["children"].remove(leg := root["nodes"].index(nodes[name]))
                nodes["Spine"]["children"].append(leg)
                nodes[name]["translation"][1] -= nodes["Spine"]["translation"][1]

        model = self.changed(BELLE / "belle.glb", rehang, "biped.glb")
        self.export(self.rig_on(model, humanoid={"hips": "Hips", "spine": "Spine"}), *AUTHOR)
        glb = Glb(self.output)
        self.assertEqual(glb.parents[glb.find("LeftUpperLeg")], glb.find("Hips"))


class Command(ExportCase):
    def test_replaces_only_an_earlier_export(self) -> None:
        self.export(BELLE / "belle.vrm")
        first = self.output.read_bytes()
        self.export(BELLE / "belle.vrm")
        self.assertEqual(self.output.read_bytes(), first)
        edited = self.changed(self.output, lambda root: root["nodes"][0].update(name="a"), "b.vrm")
        before = edited.read_bytes()
        for source, target, cause in ((BELLE / "belle.vrm", edited, "not an earlier export"),
                                      (self.output, self.output, "is an input")):
            refusal = self.flounce("export", source, "-o", target, status=1).stderr
            self.assertRegex(refusal, cause + ".*--force")
        self.assertEqual(edited.read_bytes(), before)
        self.flounce("export", edited, "-o", edited, "--force", "--clip", "builtin:run")
        self.assertIn(".vrm", self.flounce("export", edited, "-o", self.folder / "a.json",
                                           "--force", status=1).stderr)

    def test_standard_output_takes_the_file_alone(self) -> None:
        self.export(BELLE / "belle.vrm")
        piped = subprocess.run([PROGRAM, "export", BELLE / "belle.vrm", "--clip", "builtin:run",
                                "-o", "-"], capture_output=True, check=True)
        self.assertEqual(piped.stdout, self.output.read_bytes())
        self.assertIn(b"nothing is lost", piped.stderr)

    def test_says_when_a_rig_beside_the_output_hides_its_springs(self) -> None:
        self.assertNotIn("beside", self.export(BELLE / "belle.vrm").stdout)
        self.write("elsewhere/out.rig.json", {"version": 1})
        self.assertIn("out.rig.json lies beside it", self.export(BELLE / "belle.vrm").stdout)

    def test_a_scene_of_several_is_refused(self) -> None:
        self.assertIn("one character", self.flounce("export", BELLE / "belle.scene.json",
                                                    "-o", self.output, status=1).stderr)

    def test_an_image_outside_the_models_folder_is_copied_only_if_allowed(self) -> None:
        (self.folder / "model").mkdir()
        (self.folder / "private.png").write_bytes(PIXEL)
        for source in ("belle.vrm", "belle.glb"):
            model = self.changed(BELLE / source, lambda root: root.update(
                images=[{"uri": "../private.png"}], textures=[{"source": 0}]), "model/" + source)
            self.assertIn("--allow-folder", self.export(model, *AUTHOR).stderr)
            self.assertNotIn(PIXEL, self.output.read_bytes())
            self.export(model, *AUTHOR, "--allow-folder", self.folder)
            self.assertIn(PIXEL, self.output.read_bytes())
