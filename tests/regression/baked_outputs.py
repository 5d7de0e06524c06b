"""How much of a clip is written, and which files an output may replace."""
import json
import shutil
import struct
from pathlib import Path


from baked_case import BakedCase
from baked_models import BakedModelCase
from gltf_player import Glb, Pose
from running import ROOT, Json


def write_glb(file: Path, root: Json, binary: bytes) -> Path:
    text = json.dumps(root).encode()
    text += b" " * (-len(text) % 4)
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", len(binary), b"BIN") + binary)
    file.write_bytes(struct.pack("<4s2I", b"glTF", 2, 12 + len(chunks)) + chunks)
    return file


class Length(BakedModelCase):
    def slide(self, seconds: float) -> Path:
        """A model whose clip "slide" takes a node along X at 1 m/s."""
        return write_glb(self.folder / "slide.glb", {
            "asset": {"version": "2.0"}, "nodes": [{"name": "Top"}],
            "animations": [{"name": "slide", "samplers": [{"input": 0, "output": 1}], "channels": [
                {"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": kind,
                           "byteOffset": offset} for kind, offset in (("SCALAR", 0), ("VEC3", 8))],
            "bufferViews": [{"buffer": 0, "byteLength": 32}], "buffers": [{"byteLength": 32}]},
            struct.pack("<8f", 0, seconds, 0, 0, 0, seconds, 0, 0))

    def scene_of(self, clip_seconds: float, **scene: object) -> Path:
        return self.write("slide.scene.json", {"version": 1, "characters": [
            {"model": self.slide(clip_seconds).name, "clip": "slide"}], **scene})

    def seconds_baked(self, *arguments: object) -> float:
        return float(self.bake(*arguments, "--fps", 10).key_times("test")[-1])

    def test_a_clip_is_baked_whole_and_ends_on_its_last_pose(self) -> None:
        for seconds, rounded in ((2, 2), (14, 14), (13.97, 14), (14.03, 14)):
            for clip in ("slide", self.slide(seconds)):
                self.assertEqual(self.seconds_baked(self.slide(seconds), "--clip", clip), rounded)
                self.assertAlmostEqual(Pose(Glb(self.output), "test", rounded).matrix(0)[0, 3],
                                       min(seconds, rounded), places=5)

    def test_a_loop_is_one_whole_clip(self) -> None:
        self.assertEqual(self.seconds_baked(self.scene_of(14), "--loop"), 14)

    def test_with_no_clip_or_only_a_pose_it_is_ten_seconds(self) -> None:
        self.assertEqual(self.seconds_baked(self.slide(14)), 10)
        self.assertEqual(self.seconds_baked(self.slide(0), "--clip", "slide"), 10)

    def test_a_scene_keeps_its_duration_unless_a_longer_clip_is_chosen(self) -> None:
        self.assertEqual(self.seconds_baked(self.scene_of(14)), 10)
        self.assertEqual(self.seconds_baked(self.scene_of(14, duration=3), "--clip", "slide"), 14)
        self.assertEqual(self.seconds_baked(self.scene_of(2, duration=3), "--clip", "slide"), 3)

    def test_a_duration_that_is_given_stands(self) -> None:
        for seconds in (3, 10, 20):
            self.assertEqual(self.seconds_baked(self.scene_of(14, duration=seconds)), seconds)
            self.assertEqual(self.seconds_baked(self.slide(14), "--clip", "slide", "--duration",
                                                seconds), seconds)

    def test_a_real_dance(self) -> None:
        dance = self.model("bvh/cmu_94_01_dance.bvh")
        header = dict(line.split(":") for line in dance.read_text().splitlines() if ":" in line)
        seconds = (int(header["Frames"]) - 1) * float(header["Frame Time"])
        self.assertAlmostEqual(self.seconds_baked(self.model("vrm/Godette.vrm"), "--clip", dance),
                               seconds, delta=0.05)


class Replacing(BakedCase):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "samples/pendulum", self.folder, dirs_exist_ok=True)
        self.model = self.folder / "hat.glb"

    def bake_to(self, output: Path, *more: object, model: Path | None = None,
                status: int = 0) -> str:
        return self.flounce("bake", model or self.model, "--duration", 0, "-o", output, *more,
                            status=status).stderr

    def test_a_bake_replaces_an_earlier_one_or_an_empty_file(self) -> None:
        self.output.touch()
        for name in ("first", "second"):
            self.bake_to(self.output, "--name", name)
            self.assertEqual(Glb(self.output).root["animations"][-1]["name"], name)

    def test_anything_else_takes_force(self) -> None:
        edited = self.bake(self.model, "--duration", 0)
        edited.root["buffers"][0]["byteLength"] += 4
        write_glb(self.output, edited.root, edited.binary + bytes(4))
        for held in (self.output.read_bytes(), self.model.read_bytes(), b"glTF", b"notes" * 9):
            self.output.write_bytes(held)
            self.assertRegex(self.bake_to(self.output, status=1), "not an earlier bake.*--force")
            self.assertEqual(self.output.read_bytes(), held)
            self.bake_to(self.output, "--force")
            self.assertEqual(Glb(self.output).root["animations"][-1]["name"], "baked")

    def test_only_a_vrm_is_written_as_one(self) -> None:
        glb, vrm = Glb(self.model), self.folder / "out.VRM"
        for name, contents, is_vrm in (
                ("VRMC_springBone", {}, False), ("VRMC_vrm_animation", {"humanoid": {}}, False),
                ("VRM", {"humanoid": {}}, True), ("VRMC_vrm", {"humanoid": {}}, True)):
            model = write_glb(self.folder / ("in.glb" if is_vrm else "in.vrm"),
                              glb.root | {"extensions": {name: contents}}, glb.binary)
            said = self.bake_to(vrm, "--force", model=model, status=0 if is_vrm else 1)
            self.assertEqual((vrm.exists(), "not a VRM" not in said), (is_vrm, is_vrm), name)
        self.output.symlink_to(vrm)
        self.assertIn("not a VRM", self.bake_to(self.output, "--force", status=1))

    def test_the_chosen_character_decides_whether_it_is_a_vrm(self) -> None:
        glb = Glb(self.model)
        write_glb(self.folder / "in.vrm", glb.root | {"extensions": {"VRM": {"humanoid": {}}}},
                  glb.binary)
        scene = self.write("two.scene.json", {
            "version": 1, "characters": [{"model": "in.vrm"}, {"model": "hat.glb"}]})
        for character in (0, 1):
            self.bake_to(self.folder / "out.vrm", "--character", character, model=scene,
                         status=character)
