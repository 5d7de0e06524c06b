"""What the page says of each benchmark."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    benchmark: str
    label: str
    is_peer: bool = False
    # It does other work than the peers, so it has no ratio.
    is_aside: bool = False


@dataclass(frozen=True)
class Column:
    """Accuracy: a format whose fields are counters, with their % signs left out."""
    heading: str
    form: str

    def text(self, fields: dict[str, float]) -> str:
        """Empty for a peer that does not measure it."""
        try:
            return self.form.format_map(fields)
        except KeyError:
            return ""


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    rows: tuple[Row, ...]
    columns: tuple[Column, ...] = ()


def avatar(name: str, title: str, *more: Row) -> Workload:
    return Workload(name, title, (
        Row(f"avatar_stock_bullet/{name}", "Stock Bullet", is_peer=True),
        Row(f"avatar_babylon_mmd/{name}", "babylon-mmd", is_peer=True),
        Row(f"avatar/{name}", "Flounce"),
        Row(f"avatar_wide/{name}", "Flounce, wide"),
        *more,
    ), (
        Column("Joint gap, mean / worst", "{gap_mean_mm:.2f} / {gap_worst_mm:.0f} mm"),
    ))


def on_strands(name: str, title: str, *more: Row) -> Workload:
    return Workload(name, title, (
        Row(f"strands_three_vrm/{name}", "three-vrm", is_peer=True),
        Row(f"strands/{name}", "Flounce"),
        Row(f"strands_as_vrm/{name}", "Flounce, as a VRM runs"),
        *more,
    ), (
        Column("Tips sunk", "{sunk_:.2f}%"),
    ))


WORKLOADS = (
    avatar("gene", "Gene, an MMD avatar",
           Row("avatar_ik", "Sampling a VMD, with IK", is_aside=True)),
    avatar("uka", "Uka"),
    avatar("miku", "Appearance Miku"),
    on_strands("vroid", "A VRoid figure on strands",
               Row("strands/vroid_autorig", "Flounce, on the auto-rig", is_aside=True)),
    on_strands("belle", "Belle on strands"),
    Workload("garments", "Belle's skirt and coat as cloth", (
        Row("garments_jolt", "Jolt", is_peer=True),
        Row("garments_cloth", "Flounce"),
    ), (
        Column("Particles sunk", "{sunk_:.2f}%"),
    )),
    Workload("hair-bodies", "Hair on bodies", (
        Row("hair_bodies_stock_bullet", "Stock Bullet", is_peer=True),
        Row("hair_bodies_jolt", "Jolt", is_peer=True),
        Row("hair_bodies", "Flounce"),
        Row("hair_bodies_wide", "Flounce, wide"),
    ), (
        Column("Joint gap, mean / worst", "{gap_mean_:.2f}% / {gap_worst_:.0f}%"),
        Column("A touching ball sinks", "{sink_if_touching_mm:.2f} mm"),
    )),
    Workload("hair-strands", "Hair on strands", (
        Row("hair_strands_three_vrm", "three-vrm", is_peer=True),
        Row("hair_strands", "Flounce"),
        Row("hair_strands_as_vrm", "Flounce, as a VRM runs"),
    ), (
        Column("Tips stray at 30 / 144 fps", "{stray_30fps_:.2f}% / {stray_144fps_:.2f}%"),
    )),
    Workload("tissue", "Soft joints", (
        Row("tissue_joints_stock_bullet", "Stock Bullet", is_peer=True),
        Row("tissue_joints_scalar", "Flounce's joints, not in lanes"),
        Row("tissue_joints", "Flounce's joints"),
        Row("tissue", "Flounce's whole update", is_aside=True),
    )),
    Workload("cape", "A cape", (
        Row("cape_bullet", "Bullet", is_peer=True),
        Row("cape_jolt", "Jolt", is_peer=True),
        Row("cape_cloth", "Flounce"),
        Row("cape_cloth_in_air", "Flounce, in air", is_aside=True),
        Row("cape_cloth_self_collision", "Flounce, with `selfCollision`", is_aside=True),
        Row("cape_cloth_fine", "Flounce, 101 × 101", is_aside=True),
    ), (
        Column("Stretch, mean / worst", "{stretch_mean_:.1f}% / {stretch_worst_:.0f}%"),
        Column("A vertex sinks, on average", "{sink_mm:.3f} mm"),
    )),
)

# A label, a benchmark, and the same at ten times the size.
GROWTH = (
    ("Hair on bodies: 240 chains", "hair_bodies", "hair_bodies_ten_times"),
    ("The same, wide", "hair_bodies_wide", "hair_bodies_wide_ten_times"),
    ("Hair on strands: 240 chains", "hair_strands", "hair_strands_ten_times"),
    ("Tissue: 2,560 joints on 100,000 vertices", "tissue", "tissue_ten_times"),
    ("Cloth: ten capes", "cape_cloth", "cape_cloth_ten_times"),
    ("Cloth: one cape of 101 × 101", "cape_cloth", "cape_cloth_fine"),
    ("Self-collision: a heap of 320 × 32", "folding_cloth", "folding_cloth_ten_times"),
    ("Snow: 1,000,000 flakes", "snow", "snow_ten_times"),
    ("Snow that clumps: 20,000 flakes", "snow_clumping", "snow_clumping_ten_times"),
)

# A label, a benchmark, and the same among 200 distant props.
PROPS = (("Gene", "avatar/gene", "avatar_among_props/gene"),
         ("Hair on strands", "hair_strands", "hair_strands_among_props"))

# A label, one character alone, and its crowds.
CROWDS = (("Hair on bodies, wide", "hair_bodies_wide", "crowd_bodies"),
          ("Hair on strands", "hair_strands", "crowd_strands"))
