"""Breaks the library in many ways, one at a time, and expects glu_test to notice each.

    tools/with_driver.sh zink8 python3 tools/mutate.py [NAME...]

Needs a driver with subgroups, so that every kernel runs. The checkout is never changed: a
shader is edited on its way to the driver, and the host code in a copy of the tree. Each mutant meets only the tests
named beside it, which must first pass on the sound code.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
BASELINE_LIMIT = 900  # seconds
HANG_FACTOR = 3  # A mutant has hung once it takes this many times as long as the sound code, and a little more.


class Mutant(NamedTuple):
    name: str
    file: str
    original: str
    broken: str
    tests: str


MUTANTS = [
    Mutant("tree-barrier", "tree_scan.glsl", "glu_sync(); \\\n        total =", "total =", "scan*"),
    Mutant("lane-barrier", "collectives.glsl", "ID] = through;\n    sync();", "ID] = through;", "scan*"),
    Mutant("lane-order", "collectives.glsl", "join(before, lower)", "join(lower, before)", "scan*"),
    Mutant("unclamped-count", "element_count.glsl", "VIEW_capacity);", "VIEW_capacity + 1u);", "case*"),
    Mutant("store-past-end", "chunk_store.glsl", "first + k < end", "first + k <= end", "scan*"),
    Mutant("skipped-tail", "source.glsl", "if (cut < end &&", "if (cut + 1u < end &&", "scan*"),
    Mutant("stale-node", "nodes.glsl", "while (stale > 0xffffu)", "while (false)", "scheduling*"),
    Mutant("lost-tile", "look_back.glsl", "? tile_sum : empty_sum()", "? empty_sum() : empty_sum()", "scan*"),
    Mutant("ticket-kept", "ticket.glsl", "atomicExchange(state_at(0u), 0u);", ";", "reduce*"),
    Mutant("room-by-one", "compact.comp", "if (i < u_room)", "if (i <= u_room)", "compact: writing stops*"),
    Mutant("nan-runs", "reduce_by_key.comp", "(a == b && !is_nan)", "a == b", "reduce by key: float*"),
    Mutant("gather-by-one", "indirect.glsl", "< VIEW_table_count", "<= VIEW_table_count", "gather*"),
    Mutant("full-pool", "append.comp", "u_room - min(s_held, u_room)", "u_room", "pools*"),
    Mutant("lost-band", "columns.comp", "if (band != 0u &&", "if (band > 1u &&", "columns*"),
    Mutant("cube-side", "texture.glsl", "-side * st.x", "side * st.x", "region*"),
    Mutant("lost-carry", "int64.glsl", "a.y + b.y + carry", "a.y + b.y", "reduce: 64*"),
    Mutant("unclamped-offset", "segments.glsl", "min(offsets_load(b), in_count)", "offsets_load(b)", "scan: segments*"),
    Mutant("negative-zero", "ordinal.glsl", "is_less(SIGN_BIT, x)", "!is_less(x, SIGN_BIT)", "case*"),
    Mutant("nan-first", "ordinal.glsl", "k_nans_last != 0", "false", "top k: NaNs*"),
    Mutant("unstable-bin", "bin_sort.glsl", "BITS)) + position_of(k)", "BITS)) + TILE - 1u - position_of(k)", "sort*"),
    Mutant(
        "closed-too-far",
        "gaps.glsl",
        "-around.width - (1u << lowest_bit())",
        "-around.width",
        "sort: every design*",
    ),
    Mutant("zones-touch", "gaps.glsl", "greatest - least + step, 0u", "greatest - least, 0u", "sort: a stray*"),
    Mutant("late-index", "load_store.glsl", "lags, own_indices[earlier]", "lags, own_indices[k]", "sort: segments"),
    Mutant(
        "idle-read",
        "load_store.glsl",
        "FOR_ITEMS(k, tile.extent.size)\n        values[k]",
        "for (int k = 0; k < k_items; ++k)\n        values[k]",
        "sort: no design*",
    ),
    Mutant("unstable-block", "rank_sort.comp", "k_block > workgroup", "k_block < workgroup", "sort: by rank*"),
    Mutant("wrapped-bound", "rank_sort.comp", "is_less(bound, ordinal)", "false", "sort: by rank*"),
    Mutant("unchecked-rank", "digit_sort.glsl", "s_misordered = true;", ";", "sort*"),
    Mutant("unstable-cut", "sample.glsl", "a.x < b.x", "a.x > b.x", "*way out for buckets*"),
    Mutant("unseen-overflow", "sample_split.comp", "sizes[j] += atomicAdd", "atomicAdd", "*way out for buckets*"),
    Mutant("scout-works", "scout.glsl", "(workgroup - k_scouts)", "workgroup", "sort: every design*"),
    Mutant("lost-first-bucket", "bucket_search.glsl", "MARGIN = 16u", "MARGIN = 0u", "sort: the splitters*"),
    Mutant("hasty-pick", "pick_splitters.glsl", "s_needs_round = true;", ";", "sort: the splitters*"),
    Mutant("short-reach", "pick_splitters.glsl", "int(reach)", "0", "sort: the splitters*"),
    Mutant("dirty-bank", "banks.glsl", "state_at(other + i) = 0u;", ";", "cut short: a sort*"),
    Mutant("blind-fold", "pairs_in_place.glsl", "both(all_passes_run,", "both(true,", "*constant digits*"),
    Mutant("long-fold", "pairs_in_place.glsl", "in_count / (2u", "(in_count + TILE) / (2u", "sort*"),
    Mutant(
        "lost-inversion", "radix_histogram.comp", "clamp(i, 1u, count) - 1u", "min(i, count - 1u)", "sort: one key*"
    ),
    Mutant("lost-run", "reduce_by_key.comp", "run == tally_of(before_tile)", "false", "reduce by key*"),
    Mutant("cache-unflushed", "counters.glsl", "s_slot_counts[slot] != 0u", "false", "histogram*"),
    Mutant("edge-carry", "even_bins.glsl", "carry = first + second", "carry = first", "histogram*"),
    Mutant("edge-tie", "even_bins.glsl", "inner.x & uint(shift >= 0)", "0u", "histogram*"),
    Mutant("torn-record", "scatter.comp", "== i, place, u_room)", "== i, place, place)", "scatter*"),
    Mutant("tie-short", "select_collect.comp", "selection.rank + 1u -", "selection.rank -", "top k: every shape*"),
    Mutant("unstable-top", "entry.glsl", "a[k_key_words] <", "a[k_key_words] >", "top k: every shape*"),
    Mutant("memory-barrier", "Runner.hpp", "GLU_COMPUTE_GL(glMemoryBarrier(reads));", "(void)reads;", "case*"),
    Mutant("no-clear-at-wrap", "Runner.hpp", "m_state.zero();\n            m_epoch = 1;", "m_epoch = 1;", "*wraps*"),
    Mutant("wide-range", "Dispatch.hpp", "word_end() - start.offset}", "word_end() - start.offset + 4}", "case*"),
    Mutant("lost-range", "StateGuard.hpp", "if (range.size == 0)", "if (range.start == 0)", "guest*"),
    Mutant(
        "shared-runner",
        "ProgramPool.hpp",
        "return program->has_run &&",
        "return false &&",
        "contexts: functors share a*",
    ),
    Mutant("foreign-program", "ProgramPool.hpp", "&& program->is_here(); };", "; };", "contexts: each has*"),
    Mutant("held-deleted", "ProgramPool.hpp", "is_idle(*--program) &&", "(--program, true) &&", "pool*"),
    Mutant("touching-views", "overlap.hpp", "bytes + other.bytes - 1;", "bytes + other.bytes;", "overlap*"),
    Mutant("lost-period", "overlap.hpp", "std::lcm(Line", "std::gcd(Line", "overlap*"),
]


def paths_of(mutant: Mutant, root: Path) -> list[Path]:
    return list((root / ("src" if mutant.file.endswith(".hpp") else "shaders")).rglob(mutant.file))


def is_stale(mutant: Mutant) -> bool:
    return not any(mutant.original in path.read_text() for path in paths_of(mutant, ROOT))


def build(tree: Path) -> None:
    for command in (
        [sys.executable, "tools/generate.py"],
        ["cmake", "--preset", "debug", "-DCMAKE_CXX_FLAGS_DEBUG="],
        ["cmake", "--build", "--preset", "debug", "--target", "glu_test"],
    ):
        subprocess.run(command, cwd=tree, check=True, stdout=subprocess.DEVNULL)


def run_tests(tree: Path, tests: str, settings: dict[str, str], limit: float) -> subprocess.CompletedProcess[str]:
    command = [str(tree / "build/debug/bin/glu_test"), f"--test-case={tests}", "--abort-after=1"]
    return subprocess.run(
        command, env=os.environ | settings, capture_output=True, text=True, timeout=limit, check=False
    )


def time_limit(tree: Path, tests: str) -> float:
    """From a run of the sound code. With no shader cache, since a mutant's shaders are in none."""
    start = time.monotonic()
    result = run_tests(tree, tests, {"MESA_SHADER_CACHE_DISABLE": "true"}, BASELINE_LIMIT)
    if result.returncode != 0 or "test cases: 0 |" in " ".join(result.stdout.split()):
        sys.exit(f"The tests {tests} fail or do not exist, with no mutant:\n{result.stdout}")
    return HANG_FACTOR * (time.monotonic() - start) + 10


def test(tree: Path, mutant: Mutant, settings: dict[str, str], limit: float) -> str:
    try:
        result = run_tests(tree, mutant.tests, settings, limit)
    except subprocess.TimeoutExpired:
        return "killed, by a hang"
    if "does not build" in result.stdout:
        return "INVALID: it does not compile"
    if result.returncode == 0:
        return "SURVIVED"
    if "TEST CASE:" not in result.stdout:
        return f"killed, by a crash ({result.returncode})"
    return "killed by " + result.stdout.partition("TEST CASE:")[2].partition("\n")[0].strip()


def verdict(tree: Path, mutant: Mutant, limit: float) -> str:
    (path,) = paths_of(mutant, tree)
    text = path.read_text()
    if path.suffix != ".hpp":
        # Each operand has its own name in place of the prefix.
        original, broken = (part.replace("VIEW_", "in_") for part in (mutant.original, mutant.broken))
        return test(tree, mutant, {"GLU_TEST_REPLACE": original, "GLU_TEST_WITH": broken}, limit)

    path.write_text(text.replace(mutant.original, mutant.broken))
    build(tree)
    path.write_text(text)
    return test(tree, mutant, {}, limit)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="the mutants to try; by default all")
    parser.add_argument("--check", action="store_true", help="only check that each still finds its text")
    arguments = parser.parse_args()
    names = arguments.names
    if unknown := set(names) - {mutant.name for mutant in MUTANTS}:
        parser.error(f"no such mutant: {', '.join(sorted(unknown))}")

    # Shaders first, while the build is still that of the sound host code.
    chosen = sorted((m for m in MUTANTS if m.name in names or not names), key=lambda m: m.file.endswith(".hpp"))
    if stale := [f"{mutant.name} ({mutant.file})" for mutant in chosen if is_stale(mutant)]:
        sys.exit(f"These mutants no longer find their text: {', '.join(stale)}")
    if arguments.check:
        return 0

    killed = 0
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder) / "glu"
        shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".git", "build"))
        build(tree)
        limits = {tests: time_limit(tree, tests) for tests in {mutant.tests for mutant in chosen}}
        for mutant in chosen:
            outcome = verdict(tree, mutant, limits[mutant.tests])
            killed += outcome.startswith("killed")
            print(f"{mutant.name:18} {outcome}", flush=True)
    print(f"{killed} of {len(chosen)} mutants killed")
    return 0 if killed == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
