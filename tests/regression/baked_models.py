"""Real models and the samples, baked. A tissue puts a mesh's vertices into the live trace."""
import json
from pathlib import Path

import numpy as np

from baked_case import BakedCase
from gltf_player import Glb, Pose
from real_files import MODELS, RIGS
from running import ROOT, Floats, Json, degrees_between, length, sample

STROLL = {"keys": [{"time": 0, "position": [0, 0, 0]},
                   {"time": 1, "position": [1, 0, 0.5], "rotation": [0, 70, 0]},
                   {"time": 2, "position": [0.5, 0.2, 1], "rotation": [0, -40, 0]}]}


class BakedModelCase(BakedCase):
    def model(self, name: str) -> Path:
        if not (MODELS / name).exists():
            self.skipTest(f"no {MODELS / name}")
        return MODELS / name

    def with_tissue(self, rig: Json, position: list[float], radius: float) -> Path:
        return self.write("soft.rig.json", rig | {"tissues": [
            {"name": "soft", "joints": 24, "colliders": [], "spring": 40, "distanceLimit": 0.02,
             "region": {"position": position, "radius": radius}}]})

    def own_rig(self, model: Path) -> Json:
        rig: Json = json.loads(self.flounce("import", model, "-o", "-").stdout)
        return rig | {"model": str(model)}


class Fox(BakedModelCase):
    def test_a_gltf_in_centimetres_with_no_indices(self) -> None:
        model = self.model("gltf/Fox/Fox.gltf")
        rig = self.with_tissue(json.loads((RIGS / "fox.rig.json").read_text()), [0, 0.35, 0], 0.25)
        scene = self.scene(2, model=model, rig=rig, clip="Run", motion=STROLL)
        glb = self.check_playback(scene, unit=0.01)
        self.assertEqual([each["name"] for each in glb.root["animations"]],
                         ["Survey", "Walk", "Run", "test"])
        self.assertEqual(glb.view(glb.root["images"][0]["bufferView"]),
                         (model.parent / "Texture.png").read_bytes())
        self.check_own_playback(scene, RIGS / "fox.rig.json")
        self.check_valid(model)


class Godette(BakedModelCase):
    def test_a_vrm_keeps_its_extensions(self) -> None:
        model = self.model("vrm/Godette.vrm")
        scene = self.scene(2, model=model, clip=self.model("bvh/cmu_05_20_dance.bvh"),
                           motion=STROLL,
                           rig=self.with_tissue(self.own_rig(model), [0, 0.8, -0.1], 0.2))
        glb = self.check_playback(scene)
        self.assertEqual(glb.root["extensions"], Glb(model).root["extensions"])
        self.check_own_playback(scene)
        self.check_valid(model)


class Gene(BakedModelCase):
    def test_a_pmx_with_its_ik_morphs_and_textures(self) -> None:
        model = self.model("pmx/gene/Gene_light.pmx")
        scene = self.scene(2, model=model, clip=self.model("pmx/gene/apology.vmd"),
                           rig=self.with_tissue(self.own_rig(model), [0, 1.35, 0.08], 0.12),
                           morphs={"eyeBlink": 0.7})
        glb = self.check_playback(scene)
        self.assertIn((model.parent / "light/hair2.png").read_bytes(),
                      [glb.view(image["bufferView"]) for image in glb.root["images"]])
        self.check_own_playback(scene)
        self.check_valid()


class FbxFigure(BakedModelCase):
    def test_a_figure_with_a_run_from_a_second_file(self) -> None:
        scene = self.scene(2, model=self.model("fbx/ozz_arnaud.fbx"),
                           clip=MODELS / "fbx/ozz_run.fbx", rig=RIGS / "fbx_figure.rig.json")
        self.check_playback(scene)
        self.check_own_playback(scene)
        self.check_valid()


class Rogue(BakedModelCase):
    def test_a_subdivided_cape_with_no_skin(self) -> None:
        model = self.model("gltf/KayKit_Rogue_Hooded.glb")
        self.check_playback(self.scene(2, model=model, rig=RIGS / "rogue.rig.json",
                                       clip="Running_A", motion=STROLL))
        self.check_valid(model)


class Mascot(BakedCase):
    def test_bones_tissue_and_cloth(self) -> None:
        scene = self.scene(4, rig=sample("mascot", "rig"), clip="dance", warmUp=1)
        glb = self.check_playback(scene)
        counts = {mesh["name"]: len(mesh["primitives"][0].get("targets", []))
                  for mesh in glb.root["meshes"]}
        self.assertLess(counts["Body"], len(glb.key_times("test")) / 4)
        self.assertEqual(counts["Tail"], 0)
        # The cape is lit as it lies: its normals stay near those of its triangles.
        pose = Pose(glb, "test", 2.5)
        corners = pose.triangles("Cape")
        faces = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        normals = pose.triangles("Cape", "NORMAL").mean(axis=1)
        self.assertLess(np.median(degrees_between(faces, normals)), 10)
        self.check_own_playback(scene)
        self.check_valid()

    def test_mirrored_and_scaled_unevenly(self) -> None:
        self.check_playback(self.scene(1, rig=sample("mascot", "rig"), clip="run", motion=STROLL),
                            "--scale", "-3,2.5,2", "--bone-scale", "Head=1.4", sheared=True)
        self.check_valid()


class Banner(BakedCase):
    def test_a_grid_on_a_path(self) -> None:
        self.check_playback(sample("banner", "scene"), "--duration", 2)
        self.check_valid()


class Loop(BakedModelCase):
    def check_seam(self, glb: Glb, meshes: list[str], stride: Floats | float = 0.0) -> None:
        """The cycle ends where it began, a stride on. No point's speed changes more at the seam
        than it does somewhere else, within half as much again and a hundredth of a millimetre."""
        poses = [Pose(glb, "test", time) for time in glb.key_times("test")]
        points = np.array([np.concatenate(
            [[pose.matrix(node)[:3, 3] for node in range(len(glb.nodes))],
             *(pose.triangles(mesh)[:, 0] for mesh in meshes)]) for pose in poses])
        self.assertLess(length(points[-1] - points[0] - stride).max(), 1e-5)
        steps = np.diff(points, axis=0)
        self.assertGreater(length(steps).max(), 1e-3)
        inside = length(np.diff(steps, axis=0)).max(axis=0)
        self.assertLess((length(steps[0] - steps[-1]) - 1.5 * inside).max(), 1e-5)

    def test_a_clip_is_one_settled_cycle(self) -> None:
        scene = self.scene(10, rig=sample("mascot", "rig"), clip="run")
        glb = self.bake(scene, "--loop")
        self.assertAlmostEqual(glb.key_times("test")[-1], 0.5, 6)
        self.check_seam(glb, ["Body", "Cape"])
        late = self.simulate(scene).bone("Tail4")[-31:]
        baked = [Pose(glb, "test", time).matrix(glb.find("Tail4"))[:3, 3]
                 for time in glb.key_times("test")]
        self.assertLess(length(baked - late).max(), 1e-3)
        self.check_valid()

    def test_a_flag_in_gusts_that_never_repeat(self) -> None:
        scene = self.write("gusts.scene.json", {
            "version": 1, "characters": [{"rig": str(sample("banner", "rig"))}], "duration": 2,
            "environment": {"wind": {"layers": [{"height": 0, "velocity": [0, 0, -8]}],
                                     "turbulence": {"strength": 2, "size": 2}}}})
        self.check_seam(self.bake(scene, "--loop"), ["banner"])

    def test_a_walk_keeps_its_stride(self) -> None:
        walk = {"keys": [{"time": 0, "position": [1, 0, 0]}, {"time": 1, "position": [1, 0, 2]}]}
        glb = self.bake(self.scene(1, rig=sample("mascot", "rig"), clip="run", motion=walk),
                        "--loop")
        self.check_seam(glb, ["Cape"], np.array([0, 0, 2.0]))
        start = Pose(glb, "test", 0).matrix(glb.find("RootMotion"))[:3, 3]
        np.testing.assert_allclose(start, [1, 0, 0], atol=1e-6)

    def test_a_closed_path_is_one_lap(self) -> None:
        ring = [{"position": point} for point in ([2, 0, 0], [0, 0, 2], [-2, 0, 0], [0, 0, -2])]
        glb = self.bake(self.scene(10, rig=ROOT / "samples/pendulum/pendulum.rig.json",
                                   motion={"path": {"points": ring, "loop": True}}), "--loop")
        self.assertAlmostEqual(glb.key_times("test")[-1], len(ring), 6)
        self.check_seam(glb, [])
