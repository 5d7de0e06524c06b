"""Exports, validates, and plays the file in three-vrm."""
import json
import shutil
import struct
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from baked_case import VALIDATOR, validator_errors
from gltf_player import Glb
from running import ROOT, Floats, FlounceCase, Json, length

THREE_VRM = Path(__file__).resolve().parent / "three_vrm"
BELLE = ROOT / "samples/belle"
AUTHOR = ("--author", "Flounce contributors")
SECONDS = 3
TIMES = np.arange(SECONDS * 60 + 1) / 60


def sway() -> list[Json]:
    """The root steps aside, bobs and turns, from rest; a key for each frame."""
    def wave(hertz: float) -> Floats:
        return np.asarray((1 - np.cos(2 * np.pi * hertz * TIMES)) / 2)

    return [{"time": time, "position": [x, y, z], "rotation": [0, np.sin(a / 2), 0, np.cos(a / 2)]}
            for time, x, y, z, a in zip(TIMES, 0.4 * wave(0.9), 0.08 * wave(1.7), 0.3 * wave(0.6),
                                        1.5 * wave(0.7))]


@dataclass
class Seen:
    """What three-vrm made of a file."""
    facts: Json

    def __post_init__(self) -> None:
        self.places: Floats = np.array(self.facts["frames"])  # By frame and node.
        self.skin: Floats = np.array(self.facts["skin"])

    def role(self, name: str) -> Floats:
        """In the last frame."""
        return np.asarray(self.places[-1, self.facts["roles"][name]])


class ExportCase(FlounceCase):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "elsewhere").mkdir()
        self.output = self.folder / "elsewhere/out.vrm"

    def need_peers(self) -> None:
        for folder in (VALIDATOR, THREE_VRM):
            if not shutil.which("node") or not (folder / "node_modules").exists():
                self.skipTest(f"run npm install in {folder}")

    def export(self, *arguments: object) -> "subprocess.CompletedProcess[str]":
        """Tunes and measures on one short clip."""
        return self.flounce("export", *arguments, "--clip", "builtin:run", "-o", self.output)

    def deviation(self, printed: str) -> list[float]:
        """The mean, the worst, and the mean with no physics; mm."""
        (line,) = (line for line in printed.splitlines() if line.endswith("  all"))
        return [float(word) for word in line.split()[:3]]

    def changed(self, model: Path, change: Callable[[Json], object], name: str) -> Path:
        """A copy of a GLB, with other JSON."""
        glb = Glb(model)
        change(glb.root)
        text = json.dumps(glb.root).encode()
        text += b" " * (-len(text) % 4)
        size = 28 + len(text) + len(glb.binary)
        (self.folder / name).write_bytes(
            struct.pack("<4sIII4s", b"glTF", 2, size, len(text), b"JSON") + text
            + struct.pack("<I4s", len(glb.binary), b"BIN") + glb.binary)
        return self.folder / name

    def rig_on(self, model: Path, **parts: object) -> Path:
        return self.write("a.rig.json", {"version": 1, "model": str(model),
                                         "settings": {"stepRate": 60}, **parts})

    def rig_of(self, model: Path) -> Json:
        rig: Json = json.loads(self.flounce("import", model, "-o", "-").stdout)
        return rig | {"model": str(model)}

    def check_valid(self, original: Path | None = None) -> None:
        own = validator_errors(original) if original else Counter()
        self.assertEqual(validator_errors(self.output) - own, Counter())

    def three_vrm(self, model: Path, frames: int = 1, **request: object) -> Seen:
        file = self.write("request.json", {"frames": frames, **request})
        result = subprocess.run(["node", THREE_VRM / "play.mjs", model, file],
                                capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotRegex(result.stderr, "SpringBone|Humanoid|Constraint|Expression")
        return Seen(json.loads(result.stdout))

    def check_motion(self, rig: Path, label: str, clip: str | None = None) -> None:
        """three-vrm plays the exported file within 5% of what no physics would be from the rig."""
        def trace_at(weight: int) -> Floats:
            move: Json = {"clip": clip} if clip else {"motion": {"keys": sway()}}
            trace = self.simulate(self.scene(SECONDS, rig=rig, weight=weight, **move))
            return np.stack([trace.bone(names[tip]) for tip in tips], axis=1)

        if clip:  # The animation alone goes into the file, for three-vrm to play.
            played = self.folder / "played.vrm"
            self.flounce("bake", self.output, "--clip", clip, "--weight", 0, "--name", "test",
                         "--duration", SECONDS + 1, "-o", played, "--force")
            seen = self.three_vrm(played, len(TIMES), clip="test")
        else:
            seen = self.three_vrm(self.output, len(TIMES), keys=sway())
        names = seen.facts["names"]
        known = self.simulate(rig, "--duration", 0).frames[0]["bones"]
        tips = [tip for tip in seen.facts["tips"] if names[tip] in known]
        # Flounce leads a rig in to a clip's first pose, and three-vrm starts there, in mid-stride.
        compared = TIMES >= (SECONDS / 2 if clip else 0)
        live = trace_at(1)
        miss = length(seen.places[:, tips] - live)[compared].mean()
        plain = length(trace_at(0) - live)[compared].mean()
        print(f"{label}, {clip or 'swayed'}: {len(tips)} tips within {miss * 1000:.3f} mm, "
              f"{miss / plain:.2%} of {plain * 1000:.1f} mm")
        self.assertGreater(plain, 0.002)
        self.assertLess(miss, 0.05 * plain)

    def check_rest_is_kept(self, original: Path) -> None:
        before, after = Glb(original), Glb(self.output)
        for file in (before, after):
            file.root["extensions"].pop("VRMC_springBone", None)
            file.root["extensions"].get("VRM", {}).pop("secondaryAnimation", None)
        self.assertEqual(after.root, before.root)
        self.assertEqual(after.binary, before.binary)
