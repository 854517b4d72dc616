"""Generate the console's map outlines from Natural Earth (public domain), as `world-atlas` packs it. Needs npm."""

import json
import math
import subprocess
import tarfile
import tempfile
from itertools import accumulate, pairwise
from pathlib import Path

TARGET = Path(__file__).resolve().parents[2] / "gateway/tocsin_gateway/web/console/world.json"
UNITS_A_DEGREE = 20
SHORTEST_EDGE = 3
Point = tuple[int, int]


def topology() -> dict:
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["npm", "pack", "--silent", "world-atlas@2.0.2"], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            return json.load(package.extractfile("package/countries-50m.json"))


def arc_points(arc: list[list[int]], transform: dict) -> list[Point]:
    """An arc in map units, thinned. Neighbours share arcs, so their borders still meet."""
    (scale_x, scale_y), (west, south) = transform["scale"], transform["translate"]
    points = [
        (round((x * scale_x + west + 180) * UNITS_A_DEGREE), round((90 - y * scale_y - south) * UNITS_A_DEGREE))
        for x, y in zip(accumulate(x for x, _ in arc), accumulate(y for _, y in arc), strict=True)
    ]
    kept = points[:1]
    for point in points[1:-1]:
        if math.dist(point, kept[-1]) >= SHORTEST_EDGE:
            kept.append(point)
    return [*kept, points[-1]]


def ring_path(ring: list[int], arcs: list[list[Point]]) -> str:
    points = [point for index in ring for point in (arcs[index] if index >= 0 else arcs[~index][::-1])]
    width = 360 * UNITS_A_DEGREE
    # A step across the 180th meridian goes the short way round.
    steps = [
        ((x - last_x + width // 2) % width - width // 2, y - last_y)
        for (last_x, last_y), (x, y) in pairwise(points)
        if (x, y) != (last_x, last_y)
    ]
    if len(steps) < 3:
        return ""
    outline = "l" + " ".join(f"{x} {y}" for x, y in steps).replace(" -", "-") + "z"
    xs = list(accumulate((x for x, _ in steps), initial=points[0][0]))
    shifts = [0, *([width] if min(xs) < 0 else []), *([-width] if max(xs) > width else [])]
    return "".join(f"M{points[0][0] + shift} {points[0][1]}{outline}" for shift in shifts)


def main() -> None:
    world = topology()
    arcs = [arc_points(arc, world["transform"]) for arc in world["arcs"]]
    paths = []
    for country in world["objects"]["countries"]["geometries"]:
        polygons = country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]
        if country["properties"]["name"] != "Antarctica":
            paths += [ring_path(ring, arcs) for polygon in polygons for ring in polygon]
    outlines = {"credit": "Natural Earth, 1:50m", "units_a_degree": UNITS_A_DEGREE, "path": "".join(paths)}
    TARGET.write_text(json.dumps(outlines) + "\n")


if __name__ == "__main__":
    main()
