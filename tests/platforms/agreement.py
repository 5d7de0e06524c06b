"""Holds another platform's build to this one's, bit for bit, for two seconds of each kind of part.

    agreement.py NATIVE_PLAYER OTHER_PLAYER...
"""
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
MODELS = ROOT / os.environ.get("FLOUNCE_TEST_DATA", "../shared") / "models"
SAMPLES = ROOT / "samples"
FRAMES = 13  # That a player prints.
LEAST_MOTION = 0.005  # m.

# The model, its rig or None, and its clip. The capes and skirts are chaotic: within a second they
# turn a difference in the last bit into centimetres.
CASES = {
    "skirt and coat on strands": (SAMPLES / "belle/belle.glb", "strands.rig.json", "builtin:run"),
    "skirt and coat as cloth": (SAMPLES / "belle/belle.glb", "cloth.rig.json", "builtin:dance"),
    "bodies": (SAMPLES / "goatee/goatee.glb", "goatee.rig.json", "0"),
    "bodies, strands, tissue and cape": (SAMPLES / "mascot/mascot.glb", "mascot.rig.json", "2"),
    "VRM 1.0": (SAMPLES / "belle/belle.vrm", None, "builtin:run"),
    "VRM 0.x": (MODELS / "vrm/Godette.vrm", None, "builtin:jump"),
    "PMX": (MODELS / "pmx/appearance-miku/amiku.pmx", None, "builtin:dance"),
    "PMX and VMD": (MODELS / "pmx/gene/Gene_light.pmx", None, str(MODELS / "pmx/gene/apology.vmd")),
    "PMD": (MODELS / "pmx/uka/Uka.pmd", None, "builtin:run"),
}


def play(player: list[str], arguments: list[str]) -> NDArray[np.float32]:
    """Every point, by frame."""
    output = subprocess.run([*player, *arguments], stdout=subprocess.PIPE, text=True, check=True)
    numbers = [number for line in output.stdout.splitlines() for number in line.split()[1:]]
    return np.array(numbers, dtype=np.float32).reshape(FRAMES, -1, 3)


def main() -> None:
    outcomes = []
    for name, (model, rig, clip) in CASES.items():
        if not model.exists():
            outcomes.append("skipped")
            continue
        arguments = [str(model), str(model.parent / rig) if rig else "-", clip]
        native, other = play(sys.argv[1:2], arguments), play(sys.argv[2:], arguments)
        apart = np.linalg.norm(native - other, axis=2).max()
        motion = np.ptp(other, axis=0).max()
        outcomes.append("passed" if apart == 0 and motion > LEAST_MOTION else "failed")
        print(f"{name}: {1000 * apart:.3g} mm apart, in {1000 * motion:.0f} mm of motion: "
              f"{outcomes[-1]}", flush=True)
    print(", ".join(f"{outcomes.count(each)} {each}" for each in ("passed", "failed", "skipped")))
    sys.exit("failed" in outcomes)


if __name__ == "__main__":
    main()
