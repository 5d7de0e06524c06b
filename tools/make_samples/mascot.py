"""The mascot: a round, long-eared creature a little over a metre tall, facing +Z."""
import numpy as np

from . import mascot_clips
from .clay import Clay, Lump, ellipsoid, limb
from .face import Face, blush
from .figure import Figure, Mesh, Surface
from .maths import SIDES, Floats, color, length, mix, smoothstep
from .tubes import Tube

FUR = color("ffb562")
CREAM = color("fff4e0")
RUSSET = color("e8743f")
PINK = color("ff9aa6")
TEAL = color("22b3b0")
SCARLET = color("e0384f")
GOLD = color("ffd24d")
MINT = color("9af0d8")


def build() -> Figure:
    figure = Figure("Mascot")
    clay = Clay(_trunk(figure) + _limbs(figure))
    figure.meshes = [Mesh("Body", [_skin(clay)]),
                     Mesh("Face", _face(clay), roughness=0.2),
                     Mesh("Ears", [_ear(figure, name, side) for name, side in SIDES]),
                     Mesh("Hair", _hair(figure), roughness=0.5),
                     Mesh("Tail", [_tail(figure)]),
                     Mesh("Cape", [_cape()])]
    figure.clips = mascot_clips.clips(figure)
    return figure


def _trunk(figure: Figure) -> list[Lump]:
    figure.add_bone("Root", None, (0.0, 0.0, 0.0))
    figure.add_bone("Hips", "Root", (0.0, 0.25, 0.0))
    figure.add_bone("Chest", "Hips", (0.0, 0.36, 0.0))
    figure.add_bone("Head", "Chest", (0.0, 0.48, 0.0))
    return [
        Lump("Hips", ellipsoid((0.0, 0.285, 0.018), (0.162, 0.138, 0.15)), reach=0.025),
        Lump("Chest", ellipsoid((0.0, 0.4, 0.0), (0.115, 0.1, 0.105)), 0.07, reach=0.016),
        Lump("Head", ellipsoid((0.0, 0.645, 0.01), (0.205, 0.175, 0.18)), 0.075),
        *(Lump("Head", ellipsoid((side * 0.118, 0.578, 0.06), (0.105, 0.083, 0.1)), 0.05)
          for _, side in SIDES),
        Lump("Head", ellipsoid((0.0, 0.582, 0.145), (0.068, 0.052, 0.055)), 0.05)]


def _limbs(figure: Figure) -> list[Lump]:
    lumps = []
    for name, side in SIDES:
        shoulder, elbow = (side * 0.1, 0.425, 0.0), (side * 0.172, 0.392, 0.005)
        hand = (side * 0.245, 0.358, 0.015)
        hip, knee = (side * 0.08, 0.225, 0.0), (side * 0.08, 0.138, 0.012)
        ankle = (side * 0.08, mascot_clips.ANKLE_HEIGHT, 0.0)
        for bone, parent, position in (
                ("Arm", "Chest", shoulder), ("Forearm", f"Arm{name}", elbow),
                ("Hand", f"Forearm{name}", hand), ("Thigh", "Hips", hip),
                ("Shin", f"Thigh{name}", knee), ("Foot", f"Shin{name}", ankle)):
            figure.add_bone(bone + name, parent, position)
        lumps += [
            Lump(f"Arm{name}", limb(shoulder, elbow, 0.038, 0.035), 0.025, reach=0.008),
            Lump(f"Forearm{name}", limb(elbow, hand, 0.035, 0.041), 0.005, reach=0.008),
            Lump(f"Thigh{name}", limb(hip, knee, 0.062, 0.048), 0.04),
            Lump(f"Shin{name}", limb(knee, np.add(ankle, (0, 0.02, 0)), 0.046, 0.04), 0.005, 0.008),
            Lump(f"Foot{name}", ellipsoid(np.add(ankle, mascot_clips.FOOT_CENTER),
                                          mascot_clips.FOOT_RADII), 0.03, reach=0.006)]
    return lumps


def _skin(clay: Clay) -> Surface:
    skin = clay.surface((-0.32, -0.03, -0.2), (0.32, 0.86, 0.24), 0.0143, FUR)
    x, y, z = np.abs(skin.positions[:, 0]), skin.positions[:, 1], skin.positions[:, 2]
    bib = smoothstep(1.08, 0.9, np.hypot(x / 0.118, (y - 0.3) / 0.12)) * smoothstep(0.0, 0.04, z)
    mask_top = 0.622 - 0.022 * np.sin(np.minimum(x / 0.19, 1.0) * np.pi)
    mask = (smoothstep(0.012, -0.012, y - mask_top) * smoothstep(0.48, 0.52, y)
            * smoothstep(-0.01, 0.05, z))
    mittens = smoothstep(0.066, 0.045, length(np.column_stack([x - 0.26, y - 0.35, z - 0.015])))
    socks = smoothstep(0.095, 0.07, y)
    skin.colors = mix(skin.colors, RUSSET, 0.45 * smoothstep(0.0, -0.19, z))
    skin.colors = mix(skin.colors, CREAM, np.maximum.reduce([bib, mask, mittens, socks]))
    blush(skin, (0.148, 0.582, 0.158), 0.052)
    return skin


def _face(clay: Clay) -> list[Surface]:
    face = Face(clay, "Head")
    nose = face.patch(lambda u, v: (0.018 * u * (1.0 + 0.35 * v), 0.607 + 0.012 * v),
                      lambda u, v: color("d9536f"), dome=0.009, rings=4)
    brows = [face.oval(side * 0.092, 0.734, 0.021, 0.0065, RUSSET, arch=0.006) for _, side in SIDES]
    return [*face.eyes(0.088, 0.657, 0.049, color("2fd0c8")), nose, face.smile(0.572, 0.027),
            *brows]


def _ear(figure: Figure, name: str, side: float) -> Surface:
    path = [(side * x, y, z) for x, y, z in (
        (0.105, 0.765, -0.02), (0.142, 0.86, -0.03), (0.182, 0.955, -0.035),
        (0.228, 1.045, -0.03), (0.288, 1.125, -0.01))]

    def paint(along: Floats, front: Floats) -> Floats:
        inner = smoothstep(0.55, 0.8, front * smoothstep(0.97, 0.72, along))
        return mix(mix(FUR, RUSSET, smoothstep(0.62, 0.92, along)), PINK, inner)

    bones = figure.add_chain(f"Ear{name}", "Head", path)
    return Tube(path, (0.04, 0.055, 0.074, 0.068, 0.034), rings=24, sides=20, flatness=0.5,
                hollow=0.62, facing=(side * 0.2, 0.0, 1.0)).surface(bones[:-1], paint, "Head")


def _hair(figure: Figure) -> list[Surface]:
    """A quiff of three curls, and three locks down the back of the head."""
    locks = {"Quiff": ([(0.0, 0.795, 0.04), (0.0, 0.868, 0.06), (0.0, 0.905, 0.118),
                        (0.0, 0.885, 0.18)], 0.036),
             "Mane": ([(0.0, 0.785, -0.075), (0.0, 0.785, -0.17), (0.0, 0.705, -0.228),
                       (0.0, 0.6, -0.25)], 0.044)}
    for name, side in SIDES:
        locks[f"Quiff{name}"] = ([(side * 0.02, 0.79, 0.06), (side * 0.04, 0.838, 0.095),
                                  (side * 0.062, 0.845, 0.145), (side * 0.08, 0.812, 0.182)], 0.028)
        locks[f"Mane{name}"] = ([(side * 0.03, 0.77, -0.09), (side * 0.062, 0.755, -0.17),
                                 (side * 0.085, 0.69, -0.208), (side * 0.11, 0.615, -0.22)], 0.036)
    return [Tube(path, (0.8 * radius, radius, 0.75 * radius, 0.2 * radius), rings=13, sides=10,
                 facing=(1.0, 0.0, 0.0))
            .surface(figure.add_chain(stem, "Head", path)[:-1],
                     lambda along, _: mix(TEAL, MINT, smoothstep(0.35, 1.0, along)), "Head")
            for stem, (path, radius) in locks.items()]


def _cape() -> Surface:
    """Part of a cone from the nape, at a height of 0.47 m, cut short over the tail."""
    columns, rows = 25, 15
    across, down = (grid.ravel() for grid in np.meshgrid(np.linspace(-1.0, 1.0, columns),
                                                         np.linspace(0.0, 1.0, rows)))
    angle = across * np.radians(68.0)
    reach = down * (0.85 + 0.25 * np.abs(across) ** 1.5)
    radius = 0.112 + 0.25 * reach
    positions = np.column_stack([radius * np.sin(angle), 0.47 - 0.19 * reach,
                                 -radius * np.cos(angle)])
    grid = np.arange(rows * columns).reshape(rows, columns)
    quads = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=-1)
    crossed = (np.indices(quads.shape[:2]).sum(axis=0) % 2 == 1)[..., None]
    quads = np.where(crossed, np.roll(quads, 1, axis=-1), quads).reshape(-1, 4)
    return Surface(positions, np.concatenate([quads[:, [0, 1, 2]], quads[:, [0, 2, 3]]]),
                   mix(SCARLET, GOLD, smoothstep(0.87, 0.92, down)), {"Chest": np.ones(len(down))})


def _tail(figure: Figure) -> Surface:
    path = [(0.0, 0.235, -0.095), (0.0, 0.215, -0.195), (0.0, 0.235, -0.295), (0.0, 0.3, -0.375),
            (0.0, 0.395, -0.42), (0.0, 0.495, -0.44)]

    def paint(along: Floats, front: Floats) -> Floats:
        fur = mix(FUR, RUSSET, 0.4 + 0.5 * smoothstep(0.1, 0.6, along))
        return mix(fur, CREAM, smoothstep(0.65, 0.71, along + 0.02 * np.cos(4 * np.arccos(front))))

    bones = figure.add_chain("Tail", "Hips", path)
    return Tube(path, (0.03, 0.046, 0.078, 0.09, 0.064, 0.014), rings=30, sides=20,
                facing=(1.0, 0.0, 0.0)).surface(bones[:-1], paint, "Hips")
