#!/usr/bin/env bash
# glu_kernels, used as docs/testing.md shows it.
source "$(dirname "$0")/common.sh"

# The histogram serves only the sort that waits between workgroups, so the local driver's plan would lack it.
printed_alone()
{
    local call=(--device nvidia --count 20000000 sort.pairs) hash
    hash=$("$KERNELS" list "${call[@]}" | awk '$2 ~ /histogram/ { print $3 }')
    "$KERNELS" print --kernel "$hash" "${call[@]}" > kernel.comp
    grep -q GL_KHR_shader_subgroup kernel.comp
    glslangValidator --stdin -S comp < kernel.comp
}

errors_name_the_line()
{
    local file=shaders/copy/copy.comp line
    line=$(grep -n '^void main' "$root/$file" | cut -d: -f1)
    "$KERNELS" print --line-directives copy | sed 's/^void main/misspelt main/' > kernel.comp
    glslangValidator --stdin -S comp < kernel.comp > report && return 1
    grep "ERROR: $file:$line:" report
}

built()
{
    "$KERNELS" build --count 1000..2000 copy.gather | tee report
    grep -Eq '^copy.gather .* [0-9.]+ s$' report
}

"$1"
