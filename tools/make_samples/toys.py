"""The small samples, each of which shows one idea."""
from math import pi, sin

import numpy as np

from .clay import Clay, Lump, ellipsoid, limb
from .face import Face, blush
from .figure import Clip, Figure, Mesh, Pose, Surface
from .maths import SIDES, Floats, Vector, color, length, mix, smoothstep, turn
from .tubes import Tube, fan_triangles

WHITE = color("fffaf0")


def ball(bone: str, center: Vector, radii: Vector, tint: Floats, cell: float) -> Surface:
    margin = np.array(radii) + 2 * cell
    return Clay([Lump(bone, ellipsoid(center, radii))]).surface(
        np.array(center) - margin, np.array(center) + margin, cell, tint)


def _bust(name: str) -> Figure:
    """A smiling head on shoulders that stand on the ground."""
    figure = Figure(name)
    figure.add_bone("Root", None, (0.0, 0.0, 0.0))
    figure.add_bone("Head", "Root", (0.0, 0.16, 0.0))
    clay = Clay([Lump("Head", ellipsoid((0.0, 0.28, 0.0), (0.13, 0.125, 0.12))),
                 Lump("Head", ellipsoid((0.0, 0.265, 0.118), (0.02, 0.016, 0.018)), 0.015),
                 *(Lump("Head", ellipsoid((side * 0.13, 0.275, 0.0), (0.022, 0.03, 0.018)), 0.015)
                   for _, side in SIDES),
                 Lump("Root", limb((0.0, 0.1, 0.0), (0.0, 0.17, 0.0), 0.045, 0.045))])
    skin = clay.surface((-0.18, 0.03, -0.15), (0.18, 0.43, 0.17), 0.0115, color("f6c49c"))
    blush(skin, (0.078, 0.25, 0.093), 0.036)
    face = Face(clay, "Head")
    shirt = ball("Root", (0.0, 0.07, 0.0), (0.14, 0.07, 0.08), color("5d8fe0"), 0.017)
    figure.meshes = [
        Mesh("Skin", [skin]),
        Mesh("Face", [*face.eyes(0.05, 0.292, 0.024, color("b0713c")), face.smile(0.232, 0.022)],
             roughness=0.2),
        Mesh("Shirt", [shirt])]
    return figure


def hat() -> Figure:
    """A striped nightcap. Its bobble, Hat2, hangs 0.15 m straight below the bend, Hat1."""
    figure = _bust("Hat")
    figure.add_bone("Hat1", "Head", (0.25, 0.5, 0.0))
    figure.add_bone("Hat2", "Hat1", (0.25, 0.35, 0.0))
    path = [(0.0, 0.315, 0.0), (0.012, 0.41, 0.0), (0.065, 0.495, 0.0), (0.15, 0.535, 0.0),
            (0.228, 0.505, 0.0), (0.25, 0.435, 0.0), (0.25, 0.36, 0.0)]
    cap = Tube(path, (0.135, 0.105, 0.068, 0.045, 0.03, 0.021, 0.014), rings=60, sides=24).surface(
        ["Head"], lambda along, _: mix(color("e8475f"), WHITE,
                                       smoothstep(0.2, 0.7, -np.sin(along * 11 * pi - 2.0))))
    hanging = smoothstep(0.17, 0.25, cap.positions[:, 0]) * smoothstep(0.55, 0.47,
                                                                       cap.positions[:, 1])
    share = hanging * smoothstep(0.54, 0.38, cap.positions[:, 1])
    cap.weights = {"Head": 1.0 - share, "Hat2": share}

    def brim(points: Floats) -> Floats:
        return np.asarray(np.hypot(length(points[..., ::2]) - 0.113, points[..., 1] - 0.35) - 0.025)

    band = Clay([Lump("Head", brim)]).surface((-0.17, 0.3, -0.17), (0.17, 0.4, 0.17), 0.013, WHITE)
    figure.meshes.append(Mesh("Cap", [cap, band,
                                      ball("Hat2", (0.25, 0.35, 0.0), [0.05] * 3, WHITE, 0.012)]))
    figure.clips = [Clip("nod", 3.0, lambda phase: Pose(
        {"Head": turn(8 * sin(4 * pi * phase), 20 * sin(2 * pi * phase))}))]
    return figure


def goatee() -> Figure:
    """A beard on the bone Chin, below a jaw that the clip "tilt" holds at 30 degrees."""
    figure = _bust("Goatee")
    figure.add_bone("Jaw", "Head", (0.0, 0.21, 0.06))
    figure.add_bone("Chin", "Jaw", (0.0, 0.195, 0.105))
    figure.add_bone("Beard", "Chin", (0.0, 0.075, 0.105))

    def paint(along: Floats, _: Floats) -> Floats:
        return mix(color("8a4524"), color("d9853f"), along)

    beard = Tube([(0.0, 0.208, 0.088), (0.0, 0.16, 0.11), (0.0, 0.11, 0.113), (0.0, 0.06, 0.122)],
                 (0.034, 0.036, 0.022, 0.005), sides=16, flatness=0.7)
    hair = [beard.surface(["Chin"], paint)]
    for _, side in SIDES:
        hair.append(Tube([(side * 0.002, 0.252, 0.122), (side * 0.035, 0.245, 0.117),
                          (side * 0.066, 0.25, 0.107), (side * 0.08, 0.268, 0.102)],
                         (0.007, 0.012, 0.007, 0.002), rings=14).surface(["Head"], paint))
    hair.append(Tube([(0.0, 0.37, -0.07), (0.0, 0.405, 0.0), (0.0, 0.41, 0.06), (0.0, 0.45, 0.1)],
                     (0.03, 0.05, 0.036, 0.006), sides=16,
                     facing=(1.0, 0.0, 0.0)).surface(["Head"], paint))
    figure.meshes.append(Mesh("Hair", hair))
    figure.clips = [
        Clip("chatter", 3.0, lambda phase: Pose({
            "Head": turn(-8 - 8 * sin(4 * pi * phase), 0.0, 18 * sin(2 * pi * phase)),
            "Jaw": turn(5 * sin(12 * pi * phase))})),
        Clip("tilt", 1.0, lambda _: Pose({"Head": turn(z=30)}))]
    return figure


def balloon() -> Figure:
    """A balloon tied to a weight, by links of 0.22 m and 0.24 m."""
    figure = Figure("Balloon")
    figure.add_bone("Base", None, (0.0, 0.0, 0.0))
    figure.add_bone("String", "Base", (0.0, 0.22, 0.0))
    figure.add_bone("Balloon", "String", (0.0, 0.46, 0.0))
    clay = Clay([Lump("Balloon", ellipsoid((0.0, 0.48, 0.0), (0.115, 0.12, 0.115))),
                 Lump("Balloon", limb((0.0, 0.45, 0.0), (0.0, 0.365, 0.0), 0.085, 0.026), 0.04),
                 Lump("Balloon", ellipsoid((0.0, 0.33, 0.0), (0.019, 0.012, 0.019)), 0.008)])
    rubber = clay.surface((-0.15, 0.29, -0.15), (0.15, 0.63, 0.15), 0.0105, color("ff5470"))
    face = Face(clay, "Balloon")
    string = Tube([(0.0, 0.03, 0.0), (0.0, 0.33, 0.0)], (0.003, 0.003), sides=6).surface(
        ["Base"], lambda along, _: WHITE)
    string.weights = {bone: np.interp(string.positions[:, 1], (0.05, 0.22, 0.32), shares)
                      for bone, shares in zip(figure.bones, np.eye(3))}
    figure.meshes = [
        Mesh("Rubber", [rubber], roughness=0.25),
        Mesh("Face", [*face.eyes(0.043, 0.485, 0.021, color("8a5ad0")), face.smile(0.45, 0.019)],
             roughness=0.2),
        Mesh("Tether", [string, ball("Base", (0.0, 0.025, 0.0), (0.05, 0.025, 0.05),
                                     color("ffc94d"), 0.009)])]
    return figure


def plush() -> Figure:
    """A toy chick: a ball of radius 0.15 m and about 2,500 vertices, with its trimmings apart."""
    figure = Figure("Plush")
    center = (0.0, 0.15, 0.0)
    figure.add_bone("Root", None, (0.0, 0.0, 0.0))
    figure.add_bone("Middle", "Root", center)
    down = ball("Middle", center, [0.15] * 3, color("ffd95a"), 0.013)
    blush(down, (0.09, 0.15, 0.12), 0.036)
    face = Face(Clay([Lump("Middle", ellipsoid(center, [0.15] * 3))]), "Middle")
    orange = color("ff8f3a")
    beak = face.oval(0.0, 0.158, 0.022, 0.014, orange, dome=0.02)
    feet = [ball("Root", (side * 0.06, 0.015, 0.085), (0.032, 0.015, 0.045), orange, 0.008)
            for _, side in SIDES]
    crest = [Tube([(0.0, 0.285, 0.0), (0.3 * lean, 0.32, 0.0), (lean, 0.35 - abs(lean) / 2, 0.0)],
                  (0.006, 0.011, 0.013), rings=10).surface(["Middle"], lambda along, _: orange)
             for lean in (-0.035, 0.0, 0.035)]
    figure.meshes = [Mesh("Ball", [down]),
                     Mesh("Face", [*face.eyes(0.055, 0.185, 0.024, color("b0713c")), beak], 0.2),
                     Mesh("Trim", feet + crest)]
    return figure


def beach_ball() -> Figure:
    """A striped ball of radius 0.25 m that stands on the ground, for a sheet to fall on."""
    figure = Figure("Ball")
    figure.add_bone("Root", None, (0.0, 0.0, 0.0))
    skin = ball("Root", (0.0, 0.25, 0.0), [0.25] * 3, WHITE, 0.02)
    around = np.arctan2(skin.positions[:, 0], skin.positions[:, 2])
    skin.colors = mix(WHITE, color("5d8fe0"), smoothstep(-0.2, 0.2, np.sin(4 * around)))
    figure.meshes = [Mesh("Ball", [skin], roughness=0.3)]
    return figure


def rug() -> Figure:
    """A round rug, thinner than cloth, for a sheet to fold up on."""
    figure = Figure("Rug")
    figure.add_bone("Root", None, (0.0, 0.0, 0.0))
    sides = 48
    angles = np.linspace(0.0, 2 * pi, sides, endpoint=False)
    rim = np.column_stack([0.55 * np.sin(angles), np.full(sides, 0.002), 0.55 * np.cos(angles)])
    positions = np.vstack([rim, [0.0, 0.002, 0.0]])
    figure.meshes = [Mesh("Rug", [Surface(positions, fan_triangles(sides, 0, sides),
                                          color("5d8fb0"), {"Root": np.ones(sides + 1)})])]
    return figure
