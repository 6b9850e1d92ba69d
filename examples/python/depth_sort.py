"""Culls a cloud of splats and sorts the survivors back to front, then checks that against NumPy. Needs no display."""

import sys

import moderngl
import numpy as np

import glu_compute as glu

context = moderngl.create_context(require=430, standalone=True, backend="egl")

# Splats of 32 bytes, position first. They lie on a grid, so that the GPU and NumPy cannot round a depth differently.
count = 100_000
cloud = np.random.default_rng(1).integers(-1000, 1000, (count, 8)).astype(np.float32)
splats = context.buffer(cloud)
order = context.buffer(reserve=4 * count)
draw_command = context.buffer(np.array([0, 1, 0, 0, 0], np.uint32))
view_z = np.array([0.25, -0.5, 0.75, 100.0])

# While loading:
depth = glu.Mapping(glu.DataType.VEC3, glu.DataType.FLOAT, "dot(view_z, vec4(x, 1.0))", "uniform vec4 view_z;")
visible = glu.View(splats, count).strided(32).mapped(depth).where(glu.Predicate("x > 0.1"))
sort = glu.RadixSort(glu.DataType.FLOAT)

# Each frame:
sort.set("view_z", view_z)
sort.indices(visible, glu.View(order, count), glu.Location(draw_command), descending=True)

# A renderer would now draw. This reads back instead.
drawn = np.frombuffer(draw_command.read(), np.uint32)[0]
depths = cloud[:, :3] @ view_z[:3] + view_z[3]
expected = np.argsort(-depths, kind="stable")[: np.count_nonzero(depths > 0.1)]
if not np.array_equal(np.frombuffer(order.read(), np.uint32)[:drawn], expected):
    sys.exit("The order is not NumPy's")
print(f"{drawn:,} of {count:,} splats are visible, and in NumPy's order")
