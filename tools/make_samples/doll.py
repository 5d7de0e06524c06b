"""A dancing doll in a pleated skirt of twelve chains, 1.4 m tall and facing +Z."""
from math import cos, pi, sin

import numpy as np

from .clay import Clay, Lump, ellipsoid, limb
from .face import Face, blush
from .figure import Clip, Figure, Mesh, Pose, Surface
from .maths import SIDES, Floats, color, length, mix, multiply, smoothstep, spline, turn
from .tubes import ring_triangles

SKIN = color("ffd2b0")
HAIR = color("6b3a2a")
BLOUSE = color("fff4e0")
RED = color("e2445c")
NAVY = color("33406e")

RIBS = 12
# Each joint of a rib, from the waist to the hem: its distance from the middle, and its height.
RIB = ((0.112, 0.83), (0.168, 0.735), (0.208, 0.635), (0.242, 0.53), (0.272, 0.425))


def build() -> Figure:
    figure = Figure("Doll")
    clay = Clay(_trunk(figure) + _limbs(figure))
    face = Face(clay, "Head")
    figure.meshes = [Mesh("Body", [_skin(clay), _hair()]),
                     Mesh("Face", [*face.eyes(0.052, 1.225, 0.026, color("c98a4b")),
                                   face.smile(1.172, 0.018)], roughness=0.2),
                     Mesh("Skirt", _skirt(figure))]
    figure.clips = [Clip("kick", 2.4, _kick), Clip("twirl", 3.0, _twirl)]
    return figure


def _trunk(figure: Figure) -> list[Lump]:
    figure.add_bone("Root", None, (0.0, 0.0, 0.0))
    figure.add_bone("Hips", "Root", (0.0, 0.76, 0.0))
    figure.add_bone("Chest", "Hips", (0.0, 0.88, 0.0))
    figure.add_bone("Head", "Chest", (0.0, 1.09, 0.0))
    return [Lump("Hips", ellipsoid((0.0, 0.765, 0.0), (0.105, 0.095, 0.085))),
            Lump("Chest", ellipsoid((0.0, 0.95, 0.0), (0.105, 0.125, 0.08)), 0.08),
            Lump("Head", limb((0.0, 1.07, 0.0), (0.0, 1.15, 0.0), 0.03, 0.03)),
            Lump("Head", ellipsoid((0.0, 1.235, 0.0), (0.128, 0.122, 0.12)))]


def _limbs(figure: Figure) -> list[Lump]:
    lumps = []
    for name, side in SIDES:
        shoulder, elbow, hand = ((side * x, 1.02, 0.0) for x in (0.11, 0.27, 0.43))
        hip, knee, ankle = ((side * 0.062, y, 0.0) for y in (0.72, 0.39, 0.06))
        for bone, parent, position in (
                ("Arm", "Chest", shoulder), ("Forearm", f"Arm{name}", elbow),
                ("Hand", f"Forearm{name}", hand), ("Thigh", "Hips", hip),
                ("Shin", f"Thigh{name}", knee), ("Foot", f"Shin{name}", ankle)):
            figure.add_bone(bone + name, parent, position)
        lumps += [
            Lump(f"Arm{name}", limb(shoulder, elbow, 0.04, 0.028), reach=0.008),
            Lump(f"Forearm{name}", limb(elbow, hand, 0.028, 0.025), 0.005, reach=0.008),
            Lump(f"Hand{name}", ellipsoid((side * 0.46, 1.02, 0.0), (0.042, 0.027, 0.034))),
            Lump(f"Thigh{name}", limb(hip, knee, 0.048, 0.037), 0.01, reach=0.006),
            Lump(f"Shin{name}", limb(knee, ankle, 0.037, 0.028), 0.005, reach=0.008),
            Lump(f"Foot{name}", ellipsoid((side * 0.062, 0.033, 0.035), (0.036, 0.033, 0.078)),
                 reach=0.006)]
    return lumps


def _skin(clay: Clay) -> Surface:
    skin = clay.surface((-0.54, -0.03, -0.16), (0.54, 1.39, 0.16), 0.018, SKIN)
    x, y = np.abs(skin.positions[:, 0]), skin.positions[:, 1]
    skin.colors = mix(skin.colors, BLOUSE, smoothstep(1.09, 1.07, y) * smoothstep(0.25, 0.23, x))
    skin.colors = mix(skin.colors, NAVY, smoothstep(0.83, 0.81, y))
    skin.colors = mix(skin.colors, RED, smoothstep(0.085, 0.065, y))
    blush(skin, (0.08, 1.185, 0.085), 0.03)
    return skin


def _hair() -> Surface:
    """A cap and two buns, fixed to the head."""
    clay = Clay([Lump("Head", ellipsoid((0.0, 1.256, -0.022), (0.138, 0.124, 0.125))),
                 *(Lump("Head", ellipsoid((side * 0.118, 1.35, -0.03), (0.052,) * 3), 0.015)
                   for _, side in SIDES)])
    return clay.surface((-0.2, 1.1, -0.18), (0.2, 1.43, 0.14), 0.018, HAIR)


def _round_the_waist(profile: Floats, angles: Floats) -> Floats:
    """Sweeps distances and heights about the upright. The waist is oval, and the hem round."""
    radius, y = profile[..., 0], profile[..., 1]
    depth = 0.85 + 0.15 * smoothstep(RIB[0][1], RIB[-1][1], y)
    return np.stack(np.broadcast_arrays(radius * np.sin(angles), y,
                                        depth * radius * np.cos(angles)), axis=-1)


def _skirt(figure: Figure) -> list[Surface]:
    """The cloth and its lining. Ribs run from A, at the front, round by the doll's left."""
    rings, sides = 15, 8 * RIBS
    along = np.linspace(-0.06, 1.0, rings)
    angles = np.linspace(0.0, 2.0 * pi, sides, endpoint=False)
    profile = spline(RIB, np.maximum(along, 0.0))
    profile[0] = (0.085, 0.86)  # Tucked into the waist.
    points = _round_the_waist(profile[:, None], angles).reshape(-1, 3)
    share, around = np.repeat(along, sides), np.tile(angles, rings)
    outward = points * np.array([1.0, 0.0, 1.0])
    outward /= length(outward)[:, None]
    points += outward * (0.008 * np.maximum(share, 0.0) * np.cos(2 * RIBS * around))[:, None]

    links = len(RIB) - 1
    place = share * links - 0.5
    weights = {"Hips": np.maximum(-2.0 * place - 0.5, 0.0)}
    for rib in range(RIBS):
        angle = 2.0 * pi * rib / RIBS
        joints = _round_the_waist(np.array(RIB), np.array(angle))
        bones = figure.add_chain(f"Skirt{chr(ord('A') + rib)}", "Hips", list(joints))
        apart = np.abs((around - angle + pi) % (2.0 * pi) - pi) * RIBS / (2.0 * pi)
        for link, bone in enumerate(bones[:-1]):
            weights[bone] = (np.maximum(1.0 - apart, 0.0)
                             * np.maximum(1.0 - np.abs(np.clip(place, 0, links - 1) - link), 0.0))
    triangles = ring_triangles(rings, sides)
    band = smoothstep(0.06, 0.03, np.abs(share - 0.85))
    return [Surface(points, triangles[:, ::-1], mix(RED, BLOUSE, band), weights),
            Surface(points - 0.002 * outward, triangles, color("ffb3bd"), weights)]


def _arms(pose: Pose, raised: float) -> Pose:
    for name, side in SIDES:
        pose.rotations[f"Arm{name}"] = turn(z=side * raised)
        pose.rotations[f"Forearm{name}"] = turn(z=side * 25)
    return pose


def _kick(phase: float) -> Pose:
    """Each leg in turn rises to the level in 0.3 s, knee first."""
    sway = sin(2.0 * pi * phase)
    pose = Pose(shifts={"Hips": np.array([-0.02 * sway, 0.0, 0.0])})
    lifts = []
    for name, side in SIDES:
        time = (phase + (0.0 if side > 0 else 0.5)) % 1.0
        lift = float(smoothstep(0.07, 0.195, time) * smoothstep(0.45, 0.24, time))
        pose.rotations[f"Thigh{name}"] = multiply(turn(y=side * 8 * lift),
                                                  turn(-90 * lift, 0, 1.7 * sway))
        pose.rotations[f"Shin{name}"] = turn(50 * sin(pi * lift))
        pose.rotations[f"Foot{name}"] = turn(40 * lift)
        lifts.append(lift)
    pose.rotations["Chest"] = turn(-8 * max(lifts), 10 * sway, -3 * sway)
    pose.rotations["Head"] = turn(5 * max(lifts), -6 * sway, 5 * sway)
    pose.morphs["grin"] = max(lifts)
    return _arms(pose, -15 + 25 * max(lifts))


def _twirl(phase: float) -> Pose:
    """Two turns on the spot, and a rest."""
    share = min(phase / 0.65, 1.0)
    spin = 360.0 * (1.0 - cos(pi * share))
    return _arms(Pose({"Hips": turn(y=spin)}, morphs={"grin": sin(pi * share)}),
                 -25 + 45 * sin(pi * share) ** 2)
