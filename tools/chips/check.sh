#!/usr/bin/env bash
# check.sh CHIP [GLU_KERNELS ARGUMENTS]: builds kernels with the compiler of an AMD, Intel or Adreno chip, and
# prints their registers, spills and compile times. Fails on one that is slow, or that spills with 32-bit keys and values.
# With no arguments: CI's set. --tune tries another tuning with no rebuild.
source "$(dirname "$0")/../setup.sh"

chip=${1:-}
shift || true
failed=0

check()
{
    echo "== $chip $*"
    tools/chips/run.sh "$chip" build/debug/bin/glu_kernels build "$@" | python3 tools/chips/judge.py "$@" || failed=1
}

# dist/workgroup.glsl in a user's shader, at a usual size, a ragged one and the largest.
check_workgroup_glsl()
{
    local threads file files=()
    for threads in 100 256 1024; do
        file=build/debug/tools/chips/workgroup_$threads.comp
        printf '#version 430\n#define GLU_WORKGROUP_THREADS %d\n#define GLU_WORKGROUP_SORT_ITEMS 4\n' "$threads" |
            cat - dist/workgroup.glsl tools/chips/workgroup.comp > "$file"
        files+=(--file "$file")
    done
    check "${files[@]}"
}

build debug glu_kernels > /dev/null
if (($# > 0)); then
    check "$@"
else
    check --count 1..16777216
    check --key float --value float --layout strided --counted
    check --key uint64 --value vec4
    check --key double --value double --count 4000000
    check_workgroup_glsl
fi
exit $failed
