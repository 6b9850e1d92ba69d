#!/usr/bin/env python3
"""Plots sort throughput against size, beside CUB's, from the file that `glu_bench --csv` writes."""

import argparse
import csv
import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

PREFIX = "sort/pairs/"
LABELS = {
    "uniform": "uniform",
    "depth": "log-normal depths",
    "bell": "bell-shaped depths",
    "morton": "clustered Morton codes",
    "dozen": "a dozen values",
    "sorted": "sorted",
    "nearly": "nearly sorted",
    "outlier": "narrow, one outlier",
    "16bit": "16-bit",
    "clusters": "tight clusters",
}
GLU_COLOR = "#1f5fbf"
CUB_COLOR = "#5c9400"
LOSS_COLOR = "#d62728"
SHAPE_COLORS = [GLU_COLOR, "#e07b00", "#b8a000", "#8e44ad", "#00a0a0", "#7f7f7f", "#e377c2", "#8c564b", "k", "skyblue"]


@dataclass
class Point:
    count: int
    glu_us: float
    cub_us: float


def read_shapes(path: Path) -> dict[str, list[Point]]:
    """The pair sorts that were right and have CUB's time beside them, by key shape."""
    shapes: dict[str, list[Point]] = defaultdict(list)
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            if row["row"].startswith(PREFIX) and row["right"] == "1" and row["cub_us"]:
                shape = row["row"].removeprefix(PREFIX).split("/")[0]
                shapes[shape].append(Point(int(row["count"]), float(row["glu_us"]), float(row["cub_us"])))
    return {shape: sorted(points, key=lambda point: point.count) for shape, points in shapes.items()}


def plot_throughput(axes: Axes, points: list[Point]) -> None:
    sizes = [math.log2(point.count) for point in points]
    glu = [point.count / point.glu_us / 1000 for point in points]
    cub = [point.count / point.cub_us / 1000 for point in points]
    axes.plot(sizes, glu, "o-", color=GLU_COLOR, linewidth=2.2, markersize=4, label="glu (OpenGL)")
    axes.plot(sizes, cub, "s-", color=CUB_COLOR, linewidth=2.2, markersize=4, label="CUB (CUDA)")
    losses = [ours < theirs for ours, theirs in zip(glu, cub, strict=True)]
    axes.fill_between(sizes, glu, cub, where=losses, interpolate=True, color=LOSS_COLOR, alpha=0.15, linewidth=0)
    axes.set_ylim(bottom=0)
    axes.set_ylabel("Billion pairs a second, uniform keys")
    axes.legend(frameon=False, loc="upper left")


def plot_ratios(axes: Axes, shapes: dict[str, list[Point]]) -> None:
    axes.set_prop_cycle(color=SHAPE_COLORS)
    for shape, points in shapes.items():
        axes.plot(
            [math.log2(point.count) for point in points],
            [point.cub_us / point.glu_us for point in points],
            "o-",
            linewidth=2.2 if shape == "uniform" else 1.1,
            markersize=3,
            label=LABELS.get(shape, shape),
        )
    axes.set_yscale("log")
    low, high = axes.get_ylim()
    low, high = min(low, 0.7), max(high, 1.5)
    ticks = [0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 10]
    axes.set_yticks(ticks, [f"{tick:g}x" for tick in ticks])
    axes.yaxis.set_minor_locator(NullLocator())
    axes.set_ylim(low, high)
    axes.axhspan(low, 1, color=LOSS_COLOR, alpha=0.08, linewidth=0)
    axes.axhline(1, color=CUB_COLOR, linewidth=1.5)
    axes.text(0.25, 0.03, "CUB is faster", color=LOSS_COLOR, transform=axes.transAxes)
    axes.set_ylabel("glu's speed over CUB's")
    axes.legend(frameon=False, ncol=4, fontsize=9, loc="upper center", bbox_to_anchor=(0.5, -0.2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path)
    parser.add_argument("picture", type=Path, help="a .png or .svg file to write")
    parser.add_argument("--title", default="Sorting 32-bit keys with 32-bit values")
    arguments = parser.parse_args()

    shapes = read_shapes(arguments.csv)
    if "uniform" not in shapes:
        parser.error(f"{arguments.csv} has no {PREFIX}uniform row with a time for CUB")

    figure = Figure(figsize=(9, 7.5), layout="constrained")
    throughput = figure.add_subplot(2, 1, 1, title=arguments.title)
    ratios = figure.add_subplot(2, 1, 2, sharex=throughput, xlabel="Pairs")
    plot_throughput(throughput, shapes["uniform"])
    plot_ratios(ratios, shapes)

    powers = [round(math.log2(point.count)) for points in shapes.values() for point in points]
    ticks = range(min(powers), max(powers) + 1, 2)
    ratios.set_xticks(ticks, [f"$2^{{{power}}}$" for power in ticks])
    for axes in (throughput, ratios):
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(arguments.picture, dpi=110)


if __name__ == "__main__":
    main()
