"""Belle's VRM 1.0 extensions: her humanoid, and spring bones as a modeller would set them."""
import re

from .figure import Figure
from .glb import Json

TRUNK = ("Hips", "Spine", "Chest", "Neck", "Head")
LIMBS = ("Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toes")
SIDES = ("Left", "Right")

# For each group, capsules from one bone to another, with their radii in metres.
COLLIDERS = {
    "body": [("Spine", "Chest", 0.075), ("Chest", "Neck", 0.085),
             *((f"{side}UpperArm", f"{side}LowerArm", 0.045) for side in SIDES)],
    "legs": [(side + top, side + end, radius) for side in SIDES for top, end, radius in (
        ("UpperLeg", "LowerLeg", 0.065), ("LowerLeg", "Foot", 0.055), ("Foot", "Toes", 0.05))],
}

# By the start of a chain's name: the group that it hits, its stiffness, gravity and radius.
SPRINGS = {"Hair": ("body", 0.6, 0.1, 0.02), "Skirt": ("legs", 0.6, 0.05, 0.04),
           "Coat": ("legs", 0.6, 0.05, 0.06), "Sleeve": ("", 2.0, 0.0, 0.01)}


def extensions(figure: Figure) -> Json:
    nodes = {name: node for node, name in enumerate(figure.bones)}
    roles = [*TRUNK, *(side + limb for side in SIDES for limb in LIMBS)]
    return {
        "VRMC_vrm": {
            "specVersion": "1.0",
            "meta": {"name": figure.name, "authors": ["Flounce"], "avatarPermission": "everyone",
                     "commercialUsage": "corporation", "allowRedistribution": True,
                     "modification": "allowModificationRedistribution",
                     "licenseUrl": "https://vrm.dev/licenses/1.0/"},
            "humanoid": {"humanBones": {
                role[0].lower() + role[1:]: {"node": nodes[role]} for role in roles}}},
        "VRMC_springBone": {"specVersion": "1.0", **_colliders(figure, nodes),
                            "springs": _springs(nodes)}}


def _colliders(figure: Figure, nodes: dict[str, int]) -> Json:
    colliders: list[Json] = []
    groups = []
    for name, capsules in COLLIDERS.items():
        groups.append({"name": name,
                       "colliders": [len(colliders) + i for i in range(len(capsules))]})
        colliders += [{"node": nodes[top], "shape": {"capsule": {
            "offset": [0, 0, 0], "radius": radius, "tail": figure.offset(end).round(6).tolist()}}}
            for top, end, radius in capsules]
    return {"colliders": colliders, "colliderGroups": groups}


def _springs(nodes: dict[str, int]) -> list[Json]:
    springs: dict[str, Json] = {}
    for bone, node in nodes.items():
        for kind, (group, stiffness, gravity, radius) in SPRINGS.items():
            if chain := re.fullmatch(rf"({kind}\D*)\d+", bone):
                spring = springs.setdefault(chain[1], {"name": chain[1], "joints": []})
                spring["joints"].append({"node": node, "stiffness": stiffness, "dragForce": 0.3,
                                         "gravityPower": gravity, "hitRadius": radius})
                if group:
                    spring["colliderGroups"] = [list(COLLIDERS).index(group)]
    return list(springs.values())
