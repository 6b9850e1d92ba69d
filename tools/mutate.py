"""Breaks the library in many ways, one at a time, and expects glu_test to notice each.

    tools/with_driver.sh zink8 python3 tools/mutate.py [NAME...]

Needs a suite that passes, and a driver with subgroups, so that every kernel runs. The checkout is never changed: a
shader is edited on its way to the driver, and the host code in a copy of the tree. Each mutant meets only the tests
named beside it.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TIME_LIMIT = 100  # seconds; a mutant that hangs counts as noticed


class Mutant(NamedTuple):
    name: str
    file: str
    original: str
    broken: str
    tests: str


MUTANTS = [
    Mutant("tree-barrier", "collectives.glsl", "s_tree[THREADS - 1];\n    sync();", "s_tree[THREADS - 1];", "scan*"),
    Mutant("lane-barrier", "collectives.glsl", "(x, 1u);\n    sync();", "(x, 1u);", "scan*"),
    Mutant("lane-order", "collectives.glsl", "join(before, lower)", "join(lower, before)", "scan*"),
    Mutant("unclamped-count", "count.glsl", "(VIEW_COUNT_ARGUMENTS));", "(VIEW_COUNT_ARGUMENTS) + 1u);", "case*"),
    Mutant("store-past-end", "view.glsl", "first + k < end", "first + k <= end", "scan*"),
    Mutant("skipped-tail", "view.glsl", "if (cut < end &&", "if (cut + 1u < end &&", "reduce*"),
    Mutant("stale-node", "nodes.glsl", "while (stale > 0xffffu)", "while (false)", "scheduling*"),
    Mutant("lost-tile", "look_back.glsl", "? tile_sum : empty_sum()", "? empty_sum() : empty_sum()", "scan*"),
    Mutant("ticket-kept", "ticket.glsl", "atomicExchange(state_at(0u), 0u);", ";", "reduce*"),
    Mutant("room-by-one", "compact.glsl", "if (i < u_room)", "if (i <= u_room)", "compact: writing stops*"),
    Mutant("nan-runs", "reduce_by_key.glsl", "(a == b && !is_nan)", "a == b", "reduce by key: float*"),
    Mutant("gather-by-one", "copy.glsl", "source < in_count", "source <= in_count", "gather*"),
    Mutant("lost-carry", "int64.glsl", "a.y + b.y + carry", "a.y + b.y", "reduce: 64*"),
    Mutant("unclamped-offset", "segments.glsl", "min(offsets_at(b), in_count)", "offsets_at(b)", "scan: segments*"),
    Mutant("negative-zero", "sort_key.glsl", "x = x > SIGN ?", "x = x >= SIGN ?", "case*"),
    Mutant("unstable-bin", "chip_sort.glsl", "s_tile[other] < sources[k]", "s_tile[other] > sources[k]", "case*"),
    Mutant("unchecked-rank", "digit_sort.glsl", "s_misordered = true;", ";", "sort*"),
    Mutant("unstable-merge", "bucket_finish.glsl", "ordinal, !left)", "ordinal, left)", "*way out*"),
    Mutant("splitter-ties", "bucket_split.glsl", "tile_begin + s_tile[probe]", "s_tile[probe]", "sort: every design*"),
    Mutant("dirty-histogram", "onesweep.glsl", "(u_pass, thread)) = 0u;", "(u_pass, thread));", "*constant digits*"),
    Mutant("dirty-block", "onesweep.glsl", "status_of(u_pass + 1u, block_row) = 0u;", ";", "sort: every design"),
    Mutant("blind-fold", "folding.glsl", "all_passes_run ?", "true ?", "*constant digits*"),
    Mutant("long-fold", "folding.glsl", "in_count / (2u", "(in_count + TILE) / (2u", "sort*"),
    Mutant("unseen-fall", "radix_histogram.glsl", "clamp(i, 1u, count) - 1u", "min(i, count - 1u)", "sort: one key*"),
    Mutant("lost-run", "reduce_by_key.glsl", "run == tally_of(before_tile)", "false", "reduce by key*"),
    Mutant("memory-barrier", "Runner.hpp", "GLU_COMPUTE_GL(glMemoryBarrier(reads));", "(void)reads;", "case*"),
    Mutant("no-clear-at-wrap", "Runner.hpp", "m_state.zero();\n            m_epoch = 1;", "m_epoch = 1;", "*wraps*"),
    Mutant("wide-range", "Dispatch.hpp", "operand.end() - start.offset}", "operand.end() - start.offset + 4}", "case*"),
    Mutant("lost-range", "StateGuard.hpp", "if (range.size == 0)", "if (range.start == 0)", "guest*"),
]


def path_of(mutant: Mutant, root: Path) -> Path:
    return root / ("shaders" if mutant.file.endswith(".glsl") else "src/glu/detail") / mutant.file


def build(tree: Path) -> None:
    for command in (
        [sys.executable, "tools/generate.py"],
        ["cmake", "--preset", "debug", "-DCMAKE_CXX_FLAGS_DEBUG="],
        ["cmake", "--build", "--preset", "debug", "--target", "glu_test"],
    ):
        subprocess.run(command, cwd=tree, check=True, stdout=subprocess.DEVNULL)


def test(tree: Path, mutant: Mutant, settings: dict[str, str]) -> str:
    command = [str(tree / "build/debug/bin/glu_test"), f"--test-case={mutant.tests}", "--abort-after=1"]
    try:
        result = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, timeout=TIME_LIMIT)
    except subprocess.TimeoutExpired:
        return "killed, by a hang"
    if "does not build" in result.stdout or "does not compile" in result.stdout:
        return "INVALID: it does not compile"
    if result.returncode == 0:
        return "SURVIVED"
    if "TEST CASE:" not in result.stdout:
        return f"killed, by a crash ({result.returncode})"
    return "killed by " + result.stdout.partition("TEST CASE:")[2].partition("\n")[0].strip()


def verdict(tree: Path, mutant: Mutant) -> str:
    path = path_of(mutant, tree)
    text = path.read_text()
    if mutant.original not in text:
        return f"INVALID: {mutant.file} has changed"
    if path.suffix == ".glsl":
        # Each operand has its own name in place of the prefix.
        original, broken = (part.replace("VIEW_", "in_") for part in (mutant.original, mutant.broken))
        return test(tree, mutant, {"GLU_TEST_REPLACE": original, "GLU_TEST_WITH": broken})

    path.write_text(text.replace(mutant.original, mutant.broken))
    build(tree)
    path.write_text(text)
    return test(tree, mutant, {})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="the mutants to try; by default all")
    names = parser.parse_args().names
    if unknown := set(names) - {mutant.name for mutant in MUTANTS}:
        parser.error(f"no such mutant: {', '.join(sorted(unknown))}")

    # Shaders first, while the build is still that of the sound host code.
    chosen = sorted((m for m in MUTANTS if m.name in names or not names), key=lambda m: m.file.endswith(".hpp"))
    killed = 0
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder) / "glu"
        shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".git", "build"))
        build(tree)
        for mutant in chosen:
            outcome = verdict(tree, mutant)
            killed += outcome.startswith("killed")
            print(f"{mutant.name:18} {outcome}", flush=True)
    print(f"{killed} of {len(chosen)} mutants killed")
    return 0 if killed == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
