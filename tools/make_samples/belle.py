"""Belle: a dancer in a long skirt and a coat, 1.6 m tall, in a T-pose and facing +Z."""
import numpy as np

from . import belle_clothes
from .clay import Clay, Lump, ellipsoid, limb
from .face import INK, Face, blush
from .figure import Figure, Mesh, Surface
from .maths import SIDES, Floats, color, mix, smoothstep
from .tubes import Tube

SKIN = color("ffdcc2")
HAIR = color("a8482c")
HAIR_TIPS = color("f0954e")
STOCKINGS = color("3a3550")
BOOTS = color("6b3f2a")

NAMES = {"L": "Left", "R": "Right"}
ARM_HEIGHT = belle_clothes.ARM_HEIGHT


def build() -> Figure:
    figure = Figure("Belle")
    clay = Clay(_trunk(figure) + _limbs(figure))
    head = Clay([Lump("Head", ellipsoid((0.0, 1.468, 0.0), (0.104, 0.112, 0.104))),
                 Lump("Head", ellipsoid((0.0, 1.412, 0.03), (0.068, 0.062, 0.066)), 0.06),
                 Lump("Head", ellipsoid((0.0, 1.428, 0.1), (0.006, 0.007, 0.006)), 0.014)])
    figure.meshes = [
        Mesh("Body", [_skin(clay), _head(head), *belle_clothes.coat(figure, clay)]),
        Mesh("Face", _face(head), roughness=0.25),
        Mesh("Hair", _hair(figure), roughness=0.5),
        Mesh("Skirt", belle_clothes.skirt(figure))]
    return figure


def _trunk(figure: Figure) -> list[Lump]:
    figure.add_bone("Root", None, (0.0, 0.0, 0.0))
    for name, parent, y in (("Hips", "Root", 0.92), ("Spine", "Hips", 1.01),
                            ("Chest", "Spine", 1.12), ("Neck", "Chest", 1.31),
                            ("Head", "Neck", 1.37)):
        figure.add_bone(name, parent, (0.0, y, 0.0))
    return [Lump("Hips", ellipsoid((0.0, 0.9, 0.0), (0.108, 0.1, 0.078)), reach=0.02),
            Lump("Spine", ellipsoid((0.0, 1.05, 0.0), (0.082, 0.09, 0.064)), 0.07, 0.02),
            Lump("Chest", ellipsoid((0.0, 1.195, 0.006), (0.108, 0.105, 0.08)), 0.07, 0.02),
            Lump("Neck", limb((0.0, 1.3, -0.005), (0.0, 1.38, 0.0), 0.031, 0.028))]


def _limbs(figure: Figure) -> list[Lump]:
    lumps = []
    for letter, side in SIDES:
        name = NAMES[letter]
        collar, shoulder, elbow, wrist = ((side * x, ARM_HEIGHT, 0.0)
                                          for x in (0.03, 0.135, 0.36, 0.57))
        hip, knee, ankle = ((side * 0.066, y, 0.0) for y in (0.86, 0.48, 0.085))
        for bone, parent, position in (
                ("Shoulder", "Chest", collar), ("UpperArm", f"{name}Shoulder", shoulder),
                ("LowerArm", f"{name}UpperArm", elbow), ("Hand", f"{name}LowerArm", wrist),
                ("UpperLeg", "Hips", hip), ("LowerLeg", f"{name}UpperLeg", knee),
                ("Foot", f"{name}LowerLeg", ankle),
                ("Toes", f"{name}Foot", (side * 0.066, 0.02, 0.1))):
            figure.add_bone(name + bone, parent, position)
        lumps += [
            Lump(f"{name}Shoulder", limb(collar, shoulder, 0.035, 0.036), reach=0.01),
            Lump(f"{name}UpperArm", limb(shoulder, elbow, 0.042, 0.029), 0.01, 0.008),
            Lump(f"{name}LowerArm", limb(elbow, wrist, 0.028, 0.019), 0.005, 0.008),
            Lump(f"{name}Hand", ellipsoid((side * 0.628, ARM_HEIGHT, 0.0), (0.058, 0.016, 0.032)),
                 0.02, 0.006),
            Lump(f"{name}Hand", limb((side * 0.595, ARM_HEIGHT, 0.015),
                                     (side * 0.622, ARM_HEIGHT - 0.008, 0.05), 0.015, 0.012), 0.01),
            Lump(f"{name}UpperLeg", limb(hip, knee, 0.056, 0.04), 0.01, 0.007),
            Lump(f"{name}LowerLeg", limb(knee, ankle, 0.04, 0.027), 0.005, 0.008),
            Lump(f"{name}Foot", ellipsoid((side * 0.066, 0.036, 0.038), (0.034, 0.036, 0.088)),
                 0.04, 0.006)]
    return lumps


def _skin(clay: Clay) -> Surface:
    """Painted with the coat's bodice, the blouse, stockings and boots."""
    skin = clay.surface((-0.72, -0.03, -0.12), (0.72, 1.44, 0.16), 0.0155, SKIN)
    x, y, z = np.abs(skin.positions[:, 0]), skin.positions[:, 1], skin.positions[:, 2]
    clothed = smoothstep(1.335, 1.32, y) * smoothstep(0.48, 0.46, x)
    opening = smoothstep(0.008, -0.008, x - 0.02 - 0.14 * (y - 1.0)) * smoothstep(0.0, 0.02, z)
    skin.colors = mix(skin.colors, mix(belle_clothes.COAT, belle_clothes.CREAM, opening), clothed)
    skin.colors = mix(skin.colors, STOCKINGS, smoothstep(0.99, 0.975, y))
    skin.colors = mix(skin.colors, BOOTS, smoothstep(0.25, 0.24, y))
    return skin


def _head(clay: Clay) -> Surface:
    head = clay.surface((-0.13, 1.32, -0.13), (0.13, 1.61, 0.14), 0.011, SKIN)
    blush(head, (0.06, 1.418, 0.076), 0.026)
    return head


def _face(head: Clay) -> list[Surface]:
    face = Face(head, "Head")
    lines = [face.oval(side * x, y, width, height, tint, arch=arch, lift=lift) for _, side in SIDES
             for x, y, width, height, tint, arch, lift in (
                 (0.044, 1.497, 0.017, 0.002, HAIR, 0.004, 0.001),
                 (0.044, 1.4755, 0.022, 0.003, INK, 0.011, 0.003))]
    return [*face.eyes(0.043, 1.453, 0.0225, color("3fbf9a")), face.smile(1.398, 0.011), *lines]


def _lock(path: list[tuple[float, float, float]], radius: float, facing: Floats,
          rings: int) -> Tube:
    return Tube(path, (0.6 * radius, radius, radius, 0.9 * radius, 0.25 * radius), rings=rings,
                sides=8, facing=facing, flatness=0.38)


def _hair(figure: Figure) -> list[Surface]:
    """A cap and a fringe on the head, two locks by the cheeks, and seven down the back."""
    def paint(along: Floats, _: Floats) -> Floats:
        return mix(HAIR, HAIR_TIPS, smoothstep(0.45, 1.0, along))

    cap = Clay([Lump("Head", ellipsoid((0.0, 1.488, -0.018), (0.116, 0.112, 0.112)))])
    surfaces = [cap.surface((-0.14, 1.35, -0.16), (0.14, 1.63, 0.12), 0.016, HAIR)]
    for angle in np.radians(np.linspace(-56.0, 56.0, 7)):
        out = np.array([np.sin(angle), 0.0, np.cos(angle)])
        path = [(r * out[0], y, r * out[2] - 0.006) for r, y in (
            (0.035, 1.592), (0.088, 1.566), (0.112, 1.525), (0.116, 1.488 - 0.03 * out[0] ** 2))]
        surfaces.append(_lock(path, 0.024, out + [0.0, 0.5, 0.0], 7)
                        .surface(["Head"], lambda along, _: mix(HAIR, HAIR_TIPS, 0.3 * along)))
    for letter, side in SIDES:
        path = [(side * x, y, z) for x, y, z in (
            (0.108, 1.5, 0.035), (0.115, 1.445, 0.042), (0.11, 1.395, 0.048), (0.098, 1.35, 0.055))]
        bones = figure.add_chain(f"HairSide{letter}", "Head", path)
        surfaces.append(_lock(path, 0.021, np.array([side, 0.0, 0.5]), 9)
                        .surface(bones[:-1], paint, "Head"))
    for number, angle in enumerate(np.radians(np.linspace(-63.0, 63.0, 7))):
        x, z = np.sin(angle), -np.cos(angle)
        path = [(width * x, y + 0.05 * x * x * (1.5 - y) / 0.45, depth * z - back)
                for width, depth, back, y in (
                    (0.108, 0.108, 0.018, 1.5), (0.116, 0.102, 0.034, 1.41),
                    (0.116, 0.074, 0.066, 1.32), (0.116, 0.056, 0.086, 1.23),
                    (0.116, 0.05, 0.092, 1.14), (0.11, 0.046, 0.096, 1.05))]
        bones = figure.add_chain(f"HairBack{'ABCDEFG'[number]}", "Head", path)
        surfaces.append(_lock(path, 0.034, np.array([0.7 * x, 0.0, z]), 18)
                        .surface(bones[:-1], paint, "Head"))
    return surfaces
