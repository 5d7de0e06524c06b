"""What each part of a rig becomes in either version of VRM."""
import json

import numpy as np

from exported_case import BELLE, ExportCase
from gltf_player import Glb
from running import Json, length

LOCK = [f"HairBackD{number}" for number in (1, 2, 3)]


def collider(name: str, bone: str, position: list[float], **shape: object) -> Json:
    return {"name": name, "bone": bone, "mass": 0, "offset": {"position": position}, "shape": shape}


def strand(name: str, **fields: object) -> Json:
    return {"name": name, "collideSegments": False, "colliders": [], **fields}


class VersionOne(ExportCase):
    model = BELLE / "belle.vrm"

    def springs(self) -> Json:
        springs: Json = Glb(self.output).root["extensions"]["VRMC_springBone"]
        return springs

    def test_values_are_in_vrms_terms_for_each_joint(self) -> None:
        self.export(self.rig_on(
            self.model, settings={"stepRate": 60, "gravity": [3, -4, 0]},
            strands=[strand("lock", chains=[LOCK], tipLength=0.05, stiffness=[2, 1], drag=0.3,
                            gravityScale=[1.2, -1.2], inertiaBone="Hips")]))
        glb, (spring,) = Glb(self.output), self.springs()["springs"]
        joints = spring["joints"]
        self.assertEqual([joint["node"] for joint in joints[:3]], [glb.find(bone) for bone in LOCK])
        self.assertEqual(spring["center"], glb.find("Hips"))
        self.assertEqual([joint["stiffness"] for joint in joints[:3]], [2, 1.5, 1])
        pulls = [joint["gravityPower"] * np.array(joint["gravityDir"]) for joint in joints[:3]]
        np.testing.assert_allclose(60 * np.array(pulls), np.outer([1.2, 0, -1.2], [3, -4, 0]),
                                   atol=1e-5)
        tip, last = (np.array(glb.nodes[joint["node"]]["translation"]) for joint in joints[:1:-1])
        np.testing.assert_allclose(tip, 0.05 * last / length(last), atol=1e-6)

    def test_limits_planes_and_insides_come_back(self) -> None:
        bodies = [collider("1 Head", "Head", [0, 0.1, 0], type="sphere", radius=0.5, inside=True),
                  collider("2 Hips", "Hips", [0, -0.2, 0], type="plane")]
        strands = [strand("cone", chains=[LOCK], maxAngle=[30, 45], colliders=["all"]),
                   strand("hinge", chains=[["HairSideL1", "HairSideL2"]], maxPitch=20, maxYaw=0)]
        rig = self.rig_on(self.model, bodies=[body | {"group": "all"} for body in bodies],
                          strands=strands)
        self.assertRegex(self.export(rig).stderr, r'^[^\n]*most apps ignore: "cone", "hinge"\n$')
        self.assertEqual(self.rig_of(self.output) | {"model": str(self.model)},
                         json.loads(rig.read_text()))
        floor = self.springs()["colliders"][1]["shape"]["sphere"]  # For an app with no planes.
        self.assertAlmostEqual(floor["offset"][1] + floor["radius"], -0.2, places=3)

    def test_no_two_springs_share_a_node_and_none_skips_one(self) -> None:
        ball = collider("ball", "Head", [0, 0, 0], type="sphere", radius=0.05)
        rig = self.rig_on(self.model, bodies=[ball], strands=[
            strand("top", chains=[LOCK[:2]], stiffness=0.5),
            strand("end", chains=[LOCK[1:]], stiffness=0.3, colliders=["ball"]),
            strand("skips", chains=[["SkirtA1", "SkirtA3", "SkirtA4"]], stiffness=0.5)])
        self.assertIn("nothing is lost", self.export(rig).stdout)
        parents = Glb(self.output).parents
        lines = [[joint["node"] for joint in spring["joints"]]
                 for spring in self.springs()["springs"]]
        self.assertEqual(len({node for line in lines for node in line}), sum(map(len, lines)))
        for line in lines:
            self.assertEqual([parents[node] for node in line[1:]], line[:-1])
        self.need_peers()
        self.check_valid()
        self.check_motion(rig, "Cut springs")

    def test_a_box_becomes_capsules_that_fill_it(self) -> None:
        box = collider("box", "Hips", [0, 0, 1], type="box", size=[0.4, 0.1, 0.2])
        rig = self.rig_on(self.model, bodies=[box], strands=[strand("a", chains=[LOCK])])
        self.assertIn('become capsules: "box"', self.export(rig).stderr)
        capsules = [each["shape"]["capsule"] for each in self.springs()["colliders"]]
        ends = np.array([capsule[end] for capsule in capsules for end in ("offset", "tail")])
        self.assertEqual({capsule["radius"] for capsule in capsules}, {0.05})
        np.testing.assert_allclose([ends.min(axis=0) - 0.05, ends.max(axis=0) + 0.05],
                                   [[-0.2, -0.05, 0.9], [0.2, 0.05, 1.1]], atol=1e-4)

    def test_hair_that_may_overlap_a_collider_is_not_thrown_out_of_it(self) -> None:
        ball = collider("ball", "Head", [0, 0, 0], type="sphere", radius=0.3)
        rig = self.rig_on(self.model, bodies=[ball], strands=[
            {"name": "a", "roots": [LOCK[0]], "gravityScale": 0, "collideSegments": False}])
        self.assertIn("no overlap at rest", self.export(rig).stderr)
        self.assertEqual(len(self.springs()["springs"][0]["colliderGroups"]), 1)
        trace = self.simulate(self.output, "--duration", 1)
        rest = self.simulate(self.model, "--duration", 0, "--weight", 0)
        for bone in LOCK:
            self.assertLess(length(trace.bone(bone) - rest.bone(bone)).max(), 1e-4)

    def test_a_scaled_bone_and_a_model_scale_are_taken_out_again(self) -> None:
        def enlarge(root: Json) -> None:
            next(node for node in root["nodes"] if node["name"] == "Hips")["scale"] = [2, 2, 2]

        model = self.changed(self.model, enlarge, "large.vrm")
        ball = collider("1 Head", "Head", [0, 0.1, 0], type="sphere", radius=0.2)
        self.export(self.rig_on(model, modelScale=0.25, bodies=[ball], strands=[
            strand("a", chains=[LOCK], stiffness=0.5, radius=0.01)]))
        self.assertEqual(self.springs()["colliders"][0]["shape"]["sphere"],
                         {"offset": [0, 0.2, 0], "radius": 0.4})
        joint = self.springs()["springs"][0]["joints"][0]
        self.assertEqual((joint["stiffness"], joint["hitRadius"]), (2, 0.02))

    def test_every_loss_is_named(self) -> None:
        lost = self.export(self.rig_on(
            self.model, settings={"rootInertia": {"linear": 0.5}},
            bodies=[{"name": "post", "mass": 0, "shape": {"type": "sphere"}},
                    collider("ball", "Head", [0, 0, 0], type="sphere")],
            strands=[{"name": "skirt", "roots": ["SkirtA1", "SkirtB1"], "links": "open"},
                     {"name": "hair", "chains": [LOCK], "over": ["skirt"], "friction": 0.2,
                      "stretch": 0.1, "windScale": 2}],
            tissues=[{"name": "cheek", "region": {"bone": "Head", "position": [0, 0.05, 0.08]}}],
            cloths=[{"name": "coat", "bones": ["CoatA1", "CoatB1"]}])).stderr
        for words in ('on none.*"post"', 'links.*"skirt"', 'over.*"hair"', 'friction.*"hair"',
                      'stretch.*"hair"', 'windScale.*"hair"', 'tissue.*"cheek"', 'cloth.*"coat"',
                      'tips.*"skirt", "hair"', "stepRate", "rootInertia"):
            self.assertRegex(lost, words)
        self.assertEqual([spring["name"] for spring in self.springs()["springs"]].count("coat"), 2)


def to_version_0(root: Json) -> None:
    roles = root["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"]
    root["extensionsUsed"] = ["VRM"]
    root["extensions"] = {"VRM": {"meta": {"licenseName": "CC_BY_ND"}, "humanoid": {
        "humanBones": [{"bone": role, **bone} for role, bone in roles.items()]}}}


class VersionZero(ExportCase):
    def setUp(self) -> None:
        super().setUp()
        self.model = self.changed(BELLE / "belle.vrm", to_version_0, "old.vrm")

    def test_capsules_lists_and_short_chains_become_what_it_has(self) -> None:
        leg = collider("leg", "Hips", [0, 0, 0.5], type="capsule", radius=0.1, height=0.3)
        printed = self.export(self.rig_on(self.model, bodies=[leg], strands=[
            strand("lock", chains=[LOCK], stiffness=[1, 2], maxAngle=40, colliders=["leg"])]))
        for words in ('rows of them: "leg"', 'its mean: "lock"', 'more bones swing: "lock"',
                      'no angle limits: "lock"', "forbid sharing a changed copy"):
            self.assertIn(words, printed.stderr)
        self.check_rest_is_kept(self.model)
        glb = Glb(self.output)
        springs = glb.root["extensions"]["VRM"]["secondaryAnimation"]
        (group,), (balls,) = springs["boneGroups"], springs["colliderGroups"]
        self.assertEqual((group["bones"], group["stiffiness"]), ([glb.find(LOCK[0])], 1.5))
        np.testing.assert_allclose([list(ball["offset"].values()) for ball in balls["colliders"]],
                                   [[0, y, -0.5] for y in np.linspace(-0.15, 0.15, 4)], atol=1e-5)

    def test_a_rig_made_for_it_loses_nothing(self) -> None:
        rig = self.folder / "auto.rig.json"
        self.flounce("autorig", self.model, "--for", "vrm", "--no-fit", "-o", rig)
        self.assertIn("VRM 0.x", printed := self.export(rig).stdout)
        self.assertIn("nothing is lost", printed)
        self.need_peers()
        self.check_valid()
        self.check_motion(rig, "Belle as 0.x", "builtin:walk")


class Bodies(ExportCase):
    def test_cloth_that_names_a_mesh_swings_the_bones_of_its_skin(self) -> None:
        cloth = {"name": "skirt", "mesh": "Skirt", "pins": [{"above": 0.92}]}
        self.assertIn("nearest springs",
                      self.export(self.rig_on(BELLE / "belle.vrm", cloths=[cloth])).stderr)
        strands = self.rig_of(self.output)["strands"]
        self.assertEqual(sorted(each["chains"][0][0] for each in strands),
                         [f"Skirt{letter}1" for letter in "ABCDEFGHIJKLMNOP"])

    def test_the_printed_distance_is_that_between_the_two_runs(self) -> None:
        rig = self.rig_on(BELLE / "belle.vrm", bodyChains=[{
            "name": "lock", "roots": ["HairSideL1"], "body": {"mass": 0.02, "radius": 0.01},
            "constraint": {"angular": {"lower": -60, "upper": 60, "stiffness": 0.002}}}])
        mean, worst, plain = self.deviation(self.export(rig).stdout)
        run = ("--clip", "builtin:run", "--duration", 2)
        bodies, springs, still = (
            np.stack([trace.bone(f"HairSideL{number}") for number in (1, 2, 3)])
            for trace in (self.simulate(rig, *run), self.simulate(self.output, *run),
                          self.simulate(rig, *run, "--weight", 0)))
        share = length(springs - bodies).mean() / length(still - bodies).mean()
        print(f"springs are {share:.0%} as far from the bodies as no physics; {mean}, {plain} mm")
        self.assertLess(share, 0.6)
        self.assertAlmostEqual(mean / plain, share, delta=0.15)  # Skin, and not bones.
        self.assertGreater(worst, mean)
