"""Reads `run.sh CHIP glu_kernels build ARGUMENTS` on stdin, prints a row for each kernel, and fails on the unfit ones.

It takes the same ARGUMENTS.
"""

import re
import sys
from dataclasses import dataclass

MAX_SECONDS = 5.0

KERNEL = re.compile(r"^(\S+ +\S+ +[0-9a-f]{16}) ([\d.]+) s\n((?:    .*\n)*)", re.MULTILINE)
AMD = re.compile(r"VGPRS: (\d+) .* Scratch: (\d+) Max Waves: (\d+) Spilled SGPRs: (\d+) Spilled VGPRs: (\d+)")
INTEL = re.compile(r"SIMD(\d+) shader: (\d+) inst.* (\d+):(\d+) spills:fills")


@dataclass
class Statistics:
    text: str
    spills: bool


def read_statistics(messages: str) -> Statistics | None:
    if amd := AMD.search(messages):
        registers, scratch, waves, scalars, vectors = map(int, amd.groups())
        text = f"{registers:3} registers, {waves:2} waves, {scalars + vectors} spills, {scratch} bytes of scratch"
        return Statistics(text, scalars + vectors + scratch > 0)
    # Intel's compiler counts no registers. A thread always has 128, and fewer lanes leave more of them to each.
    if widths := [tuple(map(int, found)) for found in INTEL.findall(messages)]:
        lanes, instructions, spills, fills = max(widths)
        text = f"{lanes:2} lanes, {instructions:5} instructions, {spills} spills"
        return Statistics(f"{text}, {fills} fills", spills > 0)
    return None


def judge(report: str, is_32_bit: bool) -> list[str]:
    """Prints the table, and returns the faults."""
    head = re.match(r"expect: (.*)\ndriver: (.*)\n", report)
    if not head or head[1] not in head[2]:
        return [f"not the renderer that was asked for:\n{report[:400]}"]
    print(head[2])

    faults = []
    kernels = KERNEL.findall(report)
    for kernel, seconds, messages in kernels:
        statistics = read_statistics(messages)
        row = f"{kernel} {seconds:>5} s  {statistics.text if statistics else messages}"
        print(row)
        # Freedreno reports no statistics, so there a kernel need only build in time.
        if not statistics and not head[1].startswith("FD"):
            faults.append(f"not compiled: {row}")
        elif float(seconds) > MAX_SECONDS:
            faults.append(f"too slow: {row}")
        elif statistics and statistics.spills and is_32_bit:
            faults.append(f"spills: {row}")
    if not report.endswith(f"\n{len(kernels)} kernels, 0 failed\n"):
        faults.append("glu_kernels failed or did not finish")
    return faults


def main() -> None:
    types = {word for option, word in zip(sys.argv, sys.argv[1:], strict=False) if option in ("--key", "--value")}
    faults = judge(sys.stdin.read(), types <= {"uint", "int", "float"})
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
