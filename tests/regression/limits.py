"""Hard files, in a process that may have 2 GB. `python3 limits.py` times each limit's refusal."""
import json
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from baked_oddities import ASSIMP_MODELS
from running import PROGRAM, ROOT, FlounceCase

HAT = str(ROOT / "samples/pendulum/hat.glb")
MASCOT = str(ROOT / "samples/mascot/mascot.glb")


def rig(**members: object) -> str:
    return json.dumps({"version": 1, "model": HAT} | members)


def scene(**members: object) -> str:
    return json.dumps({"version": 1, "characters": [{"model": HAT}]} | members)


def named(count: int, /, **members: object) -> list[dict[str, object]]:
    return [{"name": f"part{index}"} | members for index in range(count)]


def nodes(count: int) -> str:
    return json.dumps({"asset": {"version": "2.0"}, "nodes": [{}] * count})


def cases() -> Iterator[tuple[str, str, int | str]]:
    """A file's name, its text, and the limit that the message must give."""
    yield "bytes.rig.json", rig(name="x" * (64 << 20)), "64 MB"
    yield "depth.rig.json", "[" * 1_000_000, 64
    yield "values.rig.json", '{"version":1,"extras":[' + "0," * 30_000_000 + "0]}", 4_000_000
    yield "nested.rig.json", '{"version":1,"extras":[' + "[0]," * 2_000_000 + "0]}", 4_000_000
    yield "bones.gltf", nodes(65_536), 65_535
    yield "more_bones.gltf", nodes(2_000_000), 65_535
    yield "bodies.rig.json", rig(bodies=named(8_193)), 8_192
    yield "more_bodies.rig.json", rig(bodies=[{}] * 3_900_000), 8_192
    yield "chains.rig.json", rig(bodyChains=named(8_192, roots=["Hat1"])), 8_192
    yield "constraints.rig.json", rig(constraints=named(16_385, a="a", b="b")), 16_384
    for count, joints in ((1, 65_537), (99, 999)):
        tissues = named(count, region={"bone": "Hips", "radius": 1}, joints=joints)
        yield "joints.rig.json", rig(model=MASCOT, tissues=tissues), 65_536
    yield "grids.rig.json", rig(cloths=named(99, grid={"resolution": 200})), 1_000_000
    sheet = named(1, mesh="Sheet", subdivide=3)
    yield "subdivided.rig.json", rig(model="sheet.obj", cloths=sheet), 1_000_000
    yield "particles.scene.json", scene(
        environment={"particles": named(2, preset="rain", count=500_001)}), 1_000_000
    yield "copies.scene.json", scene(characters=[{"model": HAT, "copies": 5_001}] * 2), 10_000
    yield "props.scene.json", scene(props=named(1_025, shape={"type": "sphere"})), 1_024
    for count in (65_537, 790_000):
        points = [{"position": [index, 0, 0]} for index in range(count)]
        yield "path.scene.json", scene(
            characters=[{"model": HAT, "motion": {"path": {"points": points}}}]), 65_536
    yield "pins.rig.json", rig(cloths=named(1, pins=[{}] * 3_900_000)), 65_535


def sheet_obj(side: int) -> str:
    cells = [row * side + column + 1 for row in range(side - 1) for column in range(side - 1)]
    return "\n".join(["o Sheet",
                      *(f"v {at % side / side} {at // side / side} 0" for at in range(side * side)),
                      *(f"f {at} {at + 1} {at + side + 1} {at + side}" for at in cells)])


def write_cases(folder: Path) -> Iterator[tuple[Path, int | str]]:
    (folder / "sheet.obj").write_text(sheet_obj(130))
    for name, text, limit in cases():
        (folder / name).write_text(text)
        yield folder / name, limit


def check_in_2_gb(file: Path) -> "subprocess.CompletedProcess[str]":
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    return subprocess.run([PROGRAM, "check", file], capture_output=True, text=True, preexec_fn=cap)


class Limits(FlounceCase):
    def test_each_is_refused_and_named(self) -> None:
        for file, limit in write_cases(self.folder):
            with self.subTest(file.name):
                result = check_in_2_gb(file)
                self.assertEqual(result.returncode, 1, result.stderr[:999])
                self.assertRegex(result.stderr[:999], rf"\b{limit}\b")


class AssimpModels(FlounceCase):
    def test_each_opens_or_is_refused_by_name(self) -> None:
        if not ASSIMP_MODELS.exists():
            self.skipTest(f"no {ASSIMP_MODELS}")
        others = {".bin", ".bmp", ".dds", ".jpg", ".md", ".mtl", ".png", ".tga", ".txt"}
        opened = 0
        for file in ASSIMP_MODELS.rglob("*"):
            if file.is_file() and file.suffix.lower() not in others:
                result = check_in_2_gb(file)
                opened += result.returncode == 0
                if result.returncode != 0:
                    self.assertEqual(result.returncode, 1, file)
                    self.assertIn(f"{file}:", result.stderr)
        self.assertGreater(opened, 0)


def print_times() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for file, _ in write_cases(Path(folder)):
            start = time.perf_counter()
            cause = check_in_2_gb(file).stderr.partition("\n")[0].removeprefix(f"{folder}/")
            print(f"{time.perf_counter() - start:.2f} s  {cause}")


if __name__ == "__main__":
    print_times()
