#!/usr/bin/env bash
# The headers of dist/: alone, together, and in a hostile file.
source "$(dirname "$0")/common.sh"

functors=(Reduce BlellochScan RadixSort CountIf Compact ReduceByKey Copy)

# Prints a translation unit that includes the named functors' headers, in that order, and needs each class complete.
unit_using()
{
    echo '#include <glad/gl.h>'
    printf '#include "%s.hpp"\n' "$@"
    printf 'static_assert(sizeof(glu::%s) > 0);\n' "$@"
}

# Each header is copied away from the others first.
each_alone()
{
    local name includes=(-I. -I"$here" -isystem "$GLAD_INCLUDE")
    for name in "${functors[@]}"; do
        cp "$root/dist/$name.hpp" .
        case $name in
        Reduce | BlellochScan | RadixSort) compile -DHEADER="\"$name.hpp\"" -c "$here/programs/helpers.cpp" -o "$name.o" ;;
        *) unit_using "$name" | compile -fsyntax-only -x c++ - ;;
        esac
        rm "$name.hpp"
    done
    run Reduce.o BlellochScan.o RadixSort.o "$GLAD_LIBRARY"
}

# Both orders, so that each header comes once before and once after each other one.
mixed()
{
    local reversed
    mapfile -t reversed < <(printf '%s\n' "${functors[@]}" | tac)
    unit_using "${functors[@]}" > forward.hpp
    compile -include forward.hpp -c "$here/programs/every_functor.cpp"
    unit_using "${reversed[@]}" | compile -c -x c++ - -o reversed.o
    run every_functor.o reversed.o "$GLAD_LIBRARY"
}

hostile_macros()
{
    compile -c "$here/programs/hostile_macros.cpp" "$here/loaders/glad2.cpp"
    run hostile_macros.o glad2.o "$GLAD_LIBRARY"
}

stale_dist_is_noticed()
{
    local file
    copy_checkout copy
    for file in src/glu/RadixSort.hpp shaders/collectives.glsl dist/Reduce.hpp; do
        "$PYTHON" "$root/tools/generate.py" --root copy
        "$PYTHON" "$root/tools/generate.py" --root copy --check
        echo 'const int added = 1;' >> "copy/$file"
        if "$PYTHON" "$root/tools/generate.py" --root copy --check; then
            echo "A change to $file went unnoticed" >&2
            return 1
        fi
    done
}

"$1"
