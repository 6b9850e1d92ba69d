#!/usr/bin/env bash
# The headers of dist/: alone, together, and in a hostile file.
source "$(dirname "$0")/common.sh"

functors=(Reduce BlellochScan RadixSort CountIf Compact ReduceByKey Copy Histogram TopK Search)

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

# One file knows the classes only by name, and the other defines a function that it calls. The loader comes after
# glu_fwd.hpp, then before it, and then in different orders under a name of the project's.
forward_declared()
{
    local name
    printf '#include "glu_fwd.hpp"\nint size(glu::RadixSort*, const glu::View*);\n' > engine.hpp
    printf '#include "engine.hpp"\nint main() { return size(nullptr, nullptr) == 0; }\n' > caller.cpp
    {
        printf '#include "engine.hpp"\n#include <glad/gl.h>\n#include "glu.hpp"\n'
        sed -nE 's/^(class|struct) (\w+);/static_assert(sizeof(glu::\2) > 0);/p' "$root/dist/glu_fwd.hpp"
        echo 'int size(glu::RadixSort* sort, const glu::View*) { return sizeof *sort; }'
    } > callee.cpp
    for name in "${functors[@]}"; do
        grep "^class $name;" "$root/dist/glu_fwd.hpp"
    done
    compile caller.cpp callee.cpp "$GLAD_LIBRARY"
    ./a.out
    compile -include glad/gl.h caller.cpp callee.cpp "$GLAD_LIBRARY"
    ./a.out
    compile -DGLU_COMPUTE_LOADER=engine -include glad/gl.h -c caller.cpp
    compile -DGLU_COMPUTE_LOADER=engine caller.o callee.cpp "$GLAD_LIBRARY"
    ./a.out
}

# Each documented call is declared before any code, with no body.
calls_come_first()
{
    local name
    for name in "${functors[@]}"; do
        sed '/^#/q' "$root/dist/$name.hpp" > top
        diff <(sed -n '/^private:/q; /^    \/\/\//p' "$root/src/glu/$name.hpp") \
            <(sed -n "/^class $name /,/^};/ { /^    \/\/\//p }" top)
        grep -q '^    bool reserve(size_t max_count);$' top
        [[ $(grep -c 'call\.run' top) == 0 ]]
    done
}

old_standard_is_named()
{
    if compile -std=c++14 -fsyntax-only -include glad/gl.h -x c++ "$root/dist/glu.hpp" 2> log; then
        return 1
    fi
    [[ $(grep -c 'error:' log) == 1 ]]
    grep 'error:.*-std=c++17' log
}

stale_dist_is_noticed()
{
    local file
    copy_checkout copy
    for file in src/glu/RadixSort.hpp shaders/workgroup/collectives.glsl dist/Reduce.hpp; do
        "$PYTHON" "$root/tools/generate.py" --root copy
        "$PYTHON" "$root/tools/generate.py" --root copy --check
        echo 'const int added = 1;' >> "copy/$file"
        if "$PYTHON" "$root/tools/generate.py" --root copy --check; then
            echo "A change to $file went unnoticed" >&2
            return 1
        fi
    done
}

# Each edit breaks one of the rules for shaders, and the generator must say where.
broken_shader_is_named()
{
    local file edit message
    copy_checkout copy
    while IFS='|' read -r file edit message; do
        sed -i "$edit" "copy/shaders/$file"
        if "$PYTHON" "$root/tools/generate.py" --root copy 2> log; then
            return 1
        fi
        grep "^shaders/$file:[0-9]*: .*$message" log
        cp "$root/shaders/$file" "copy/shaders/$file"
    done << 'END'
core/ordinal.glsl|s/#if k_key_words/#if k_key_wrods/|k_key_wrods
core/ordinal.glsl|/#pragma/s/ k_nans_last//|k_nans_last
scan/scan.comp|s/total_GIVEN/total_GIVNE/|total_GIVNE
scan/compact.comp|s/< u_room/< u_rom/|u_rom
grid/nodes.glsl|$a #include "scan/tiles.glsl"|higher layer
scan/tiles.glsl|s/^Sum grand_total;/Sum grand_total = empty_sum();/|initialiser
top_k/top_few.comp|s/ winner\[/ winners_read(0u)[/|temporary
END
}

"$1"
