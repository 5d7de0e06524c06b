"""Writes the sample models, or checks that the committed ones are current."""
import argparse
import sys
from pathlib import Path

from . import belle, belle_outfits, belle_vrm, doll, glb, mascot, plane, toys

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
BUILDERS = {
    "pendulum/hat.glb": toys.hat,
    "goatee/goatee.glb": toys.goatee,
    "balloon/balloon.glb": toys.balloon,
    "plush/plush.glb": toys.plush,
    "mascot/mascot.glb": mascot.build,
    "skirt/skirt.glb": doll.build,
    "belle/belle.glb": belle.build,
    "belle/belle.vrm": belle.build,
    "belle/scarf.glb": belle_outfits.scarf,
    "belle/twintails.glb": belle_outfits.twintails,
    "drape/ball.glb": toys.beach_ball,
    "fold/rug.glb": toys.rug,
    "banner/plane.glb": plane.build,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="make_samples", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if one is stale")
    parser.add_argument("--folder", type=Path, default=SAMPLES, help="in place of samples/")
    arguments = parser.parse_args()

    stale = False
    for name, build in BUILDERS.items():
        file = arguments.folder / name
        figure = build()
        model = glb.encode(figure, belle_vrm.extensions(figure) if file.suffix == ".vrm" else None)
        if file.exists() and glb.nearly_equal(file.read_bytes(), model):
            continue
        if arguments.check:
            print(f"{file} is stale; run make_samples", file=sys.stderr)
            stale = True
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(model)
            print(f"wrote {file}")
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
