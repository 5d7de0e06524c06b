"""What other people's files hold, and what a user gets wrong, in baking."""
import json
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np

from awkward_gltf import one_pixel_png, write_awkward_gltf
from baked_case import BONE_LIMIT, BakedCase
from baked_models import STROLL
from gltf_player import Glb, Pose
from running import ROOT, Json, sample

ASSIMP_MODELS = Path("/usr/share/assimp/models")


class AwkwardGltf(BakedCase):
    def setUp(self) -> None:
        super().setUp()
        self.model = write_awkward_gltf(self.folder)

    def soft_scene(self, subdivide: int, model: Path | None = None, tag: str = "") -> Path:
        rig = self.write("awkward.rig.json", {
            "version": 1, "strands": [{"name": "link", "roots": ["Left/Link"], "stiffness": 0.2}],
            "cloths": [
                {"name": "flag", "mesh": "Flying", "subdivide": subdivide,
                 "pins": [{"above": 1.99}]},
                {"name": "bib", "mesh": "Skin", "material": "second", "subdivide": subdivide,
                 "pins": [{"above": 1.6}]},
                {"name": "Top" + tag, "pins": ["top"],
                 "grid": {"bone": "Right", "resolution": [4, 4]}},
                {"name": "loose" + tag, "pins": ["topLeft"], "grid": {"resolution": [3, 3]}}]})
        return self.scene(1.5, model=model or self.model, rig=rig, clip="wave", motion=STROLL)

    def test_it_plays_back_and_keeps_all_that_it_had(self) -> None:
        plain = self.bake(self.model, "--duration", 0)
        glb = self.check_playback(self.soft_scene(0))
        for time in (0.2, 0.5, 0.9):
            for mesh in ("Skin", "Flag"):
                np.testing.assert_allclose(Pose(glb, "wave", time).triangles(mesh),
                                           Pose(plain, "wave", time).triangles(mesh), atol=1e-7)
        self.assertEqual([glb.view(image["bufferView"]) for image in glb.root["images"]],
                         [one_pixel_png(1), one_pixel_png(2)])
        original: Json = json.loads(self.model.read_text())
        self.assertEqual(plain.root["extensions"], original["extensions"])
        self.assertEqual(glb.root["extensions"]["TEST_unknown"], {"node": 3, "share": 0.1})
        self.assertEqual(glb.root["asset"], original["asset"])
        self.assertEqual(glb.nodes[3], original["nodes"][3])
        self.assertEqual(glb.root["meshes"][0]["extras"]["targetNames"][:2], ["puff", "test.0"])
        (other_scene_root,) = glb.root["scenes"][0]["nodes"]
        self.assertEqual(glb.nodes[other_scene_root]["children"], [9])
        self.check_valid(self.model)

    def test_only_cloth_turns_two_sided_and_vrm_keeps_in_step(self) -> None:
        glb = self.bake(self.soft_scene(0))
        vrm, materials = glb.root["extensions"]["VRM"], glb.root["materials"]
        self.assertEqual([each["name"] for each in vrm["materialProperties"]],
                         [each["name"] for each in materials])
        for node, two_sided in (("Flying", True), ("Still", False)):
            mesh = glb.nodes[glb.find(node)]["mesh"]
            material = glb.root["meshes"][mesh]["primitives"][0]["material"]
            self.assertEqual(materials[material].get("doubleSided", False), two_sided)
            self.assertEqual(vrm["materialProperties"][material]["floatProperties"]["_CullMode"],
                             0 if two_sided else 2)
            self.assertIn({"mesh": mesh, "index": 0, "weight": 100},
                          vrm["blendShapeMaster"]["blendShapeGroups"][0]["binds"])

    def test_subdivided_cloth_keeps_its_attributes_and_targets(self) -> None:
        glb = self.check_playback(self.soft_scene(2))
        for node, place in (("Flying", 0), ("Skinned", 1)):
            primitive = glb.root["meshes"][glb.nodes[glb.find(node)]["mesh"]]["primitives"][place]
            u, v = glb.accessor(primitive["attributes"]["TEXCOORD_0"]).T
            self.assertEqual(len(u), 17 * 17)
            for accessor, expected in (
                    (primitive["attributes"]["TEXCOORD_1"], np.c_[v, u] / 2),
                    (primitive["targets"][0]["POSITION"], np.outer(v, [0, 0, .05]))):
                np.testing.assert_allclose(glb.accessor(accessor), expected, atol=1e-6)
            np.testing.assert_allclose(glb.accessor(primitive["attributes"]["POSITION"])[:, 1],
                                       1 - 0.4 * v, atol=1e-6)
        self.check_valid(self.model)

    def test_a_baked_file_bakes_again_and_keeps_its_first_bake(self) -> None:
        once = self.folder / "once.glb"
        self.flounce("bake", self.soft_scene(0), "-o", once)
        twice = self.check_playback(self.soft_scene(0, once, "Again"))
        for mesh in ("Skin", "Flag", "loose"):
            np.testing.assert_allclose(Pose(twice, "wave_baked", 1).triangles(mesh),
                                       Pose(Glb(once), "wave_baked", 1).triangles(mesh), atol=1e-6)
        self.check_valid(self.model)

    def test_a_missing_image_is_named_and_left_outside(self) -> None:
        (self.folder / "a picture.png").unlink()
        said = self.flounce("bake", self.model, "--duration", 0, "-o", self.output).stderr
        self.assertIn('images[0]: warning: "a%20picture.png" stays outside', said)
        self.assertEqual(Glb(self.output).root["images"][0], {"uri": "a%20picture.png"})


class OtherFormats(BakedCase):
    def test_each_plays_back_and_is_valid(self) -> None:
        if not ASSIMP_MODELS.exists():
            self.skipTest(f"no {ASSIMP_MODELS}")
        for name in ("X/Testwuson.X", "FBX/huesitos.fbx", "Collada/box_nested_animation.dae",
                     "Collada/duck.dae", "BVH/01_01.bvh", "OBJ/spider.obj"):
            with self.subTest(name):
                model = ASSIMP_MODELS / name
                clips = json.loads(self.flounce("inspect", model, "--json").stdout)["clips"]
                self.check_playback(self.scene(0.2, model=model, motion=STROLL, scale=0.1,
                                               clip=clips[0]["name"] if clips else ""),
                                    sheared=True)
                self.check_valid()

    def test_a_tga_becomes_a_png_and_an_unknown_image_is_named(self) -> None:
        pixel = bytes([10, 20, 30])
        (self.folder / "a.tga").write_bytes(
            struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 1, 1, 24, 0) + pixel)
        (self.folder / "b.exr").write_bytes(b"\x76\x2f\x31\x01 no picture that glTF holds")
        (self.folder / "two.mtl").write_text("newmtl a\nmap_Kd a.tga\nnewmtl b\nmap_Kd b.exr\n")
        (self.folder / "two.obj").write_text(
            "mtllib two.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 3 2 1\n")
        said = self.flounce("bake", self.folder / "two.obj", "-o", self.output).stderr
        self.assertRegex(said, r'the texture ".*b\.exr" is left out')
        glb = Glb(self.output)
        (image,) = glb.root["images"]
        png = glb.view(image["bufferView"])
        self.assertEqual(zlib.decompress(png[png.index(b"IDAT") + 4:])[1:], pixel[::-1])
        self.check_valid()


class Command(BakedCase):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "samples/pendulum", self.folder, dirs_exist_ok=True)
        self.model, self.rig = self.folder / "hat.glb", self.folder / "pendulum.rig.json"

    def test_an_input_is_replaced_only_by_force(self) -> None:
        before = self.model.read_bytes()
        (self.folder / "link.glb").symlink_to(self.model)
        for output in (self.model, self.folder / "link.glb"):
            self.assertIn("--force", self.flounce("bake", self.rig, "-o", output, status=1).stderr)
        self.assertIn("must end in .glb",
                      self.flounce("bake", self.rig, "-o", self.rig, "--force", status=1).stderr)
        self.assertEqual(self.model.read_bytes(), before)
        said = self.flounce("bake", self.rig, "-o", self.model, "--force", "--name", "nod").stderr
        self.assertIn('keeps its own clip "nod", so the new one is "nod_2"', said)
        self.assertEqual([each["name"] for each in Glb(self.model).root["animations"]][-2:],
                         ["nod", "nod_2"])

    def test_a_failure_leaves_the_old_file_and_no_draft(self) -> None:
        self.output.write_bytes(b"old")
        wrong = self.write("wrong.jsonl", {"frame": 1, "characters": [
            {"bones": {"Hat2": {"position": [9, 9, 9]}}}]})
        for mistake in (("--clip", "none"), ("--loop", "--duration", 0), ("--expect", wrong),
                        ("--duration", 1e6)):
            self.flounce("bake", self.rig, *mistake, "-o", self.output, "--force", status=1)
        self.assertEqual(list(self.output.parent.iterdir()), [self.output])
        self.assertEqual(self.output.read_bytes(), b"old")
        self.assertIn("cannot be written", self.flounce(
            "bake", self.rig, "-o", self.folder / "no/such.glb", status=1).stderr)

    def test_bad_usage(self) -> None:
        self.flounce("bake", self.rig, status=2)
        for mistake in (("--settle", 1), ("--vertex-error", 0), ("--character", -1),
                        ("--weight", 2), ("--trace", self.output)):
            self.flounce("bake", self.rig, *mistake, "-o", self.output, status=2)

    def test_it_traces_the_run_that_simulate_does(self) -> None:
        trace = self.folder / "baked.jsonl"
        run = (self.rig, "--clip", "nod", "--duration", 1, "--quiet", "--record", "bones,bodies")
        self.assertEqual(self.flounce("bake", *run, "-o", self.output, "--trace", trace).stdout, "")
        self.assertEqual(trace.read_text(), self.flounce("simulate", *run, "--trace", "-").stdout)

    def test_an_accessory_rides_its_wearer_and_loops_with_it(self) -> None:
        scene = self.write("worn.scene.json", {"version": 1, "duration": 1, "characters": [
            {"rig": str(sample("mascot", "rig")), "clip": "run", "scale": 2},
            {"rig": self.rig.name, "attach": {"character": 0, "bone": "Head"}}]})
        live = self.flounce("simulate", scene, "--quiet", "--trace", "-").stdout.splitlines()[20]
        glb = self.bake(scene, "--character", 1)
        np.testing.assert_allclose(Pose(glb, "test", 20 / 60).matrix(glb.find("Hat2"))[:3, 3],
                                   json.loads(live)["characters"][1]["bones"]["Hat2"]["position"],
                                   atol=BONE_LIMIT)
        self.assertEqual(self.bake(scene, "--character", 1, "--loop").key_times("test")[-1], 0.5)

    def test_one_of_several_characters_is_chosen(self) -> None:
        aside = {"keys": [{"time": 0, "position": [5, 0, 0]}]}
        scene = self.write("two.scene.json", {"version": 1, "duration": 0.1, "characters": [
            {"rig": self.rig.name, "copies": 2}, {"rig": self.rig.name, "motion": aside}]})
        for choice in ((), ("--character", 3)):
            said = self.flounce("bake", scene, *choice, "-o", self.output, status=1).stderr
            self.assertRegex(said, '--character: .*: 0 to 1 are "hat.glb", 2 is "hat.glb"')
        glb = self.bake(scene, "--character", 2)
        place = Pose(glb, "test", 0.1).matrix(glb.find("RootMotion"))[:3, 3]
        np.testing.assert_allclose(place, [5, 0, 0], atol=1e-6)
