#!/usr/bin/env bash
# dist/glu_c.h and each way to build it. Every way runs the example.
source "$(dirname "$0")/common.sh"

strict_c=(-std=c99 -pedantic -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wundef -Werror)

# The package must still work once it is moved.
install_from()
{
    "$CMAKE" --install "$1" --prefix "$PWD/prefix"
    mv prefix moved
}

run_c_example()
{
    "$CMAKE" -S "$root/examples/c" -B example -DCMAKE_PREFIX_PATH="$PWD/moved" -DCMAKE_C_FLAGS="${strict_c[*]}"
    "$CMAKE" --build example
    xvfb-run --auto-servernum example/cull_and_sort
}

# The manual's C, beside the OpenGL Utility Library's macros.
header()
{
    local compiler
    {
        printf '#include <GL/glu.h>\n#include <GLFW/glfw3.h>\n#include <glu_c.h>\n'
        echo 'void frame(GLuint keys, GLuint values, GLuint sizes, GLuint offsets, GLuint pixels, GLuint result,'
        echo 'GLuint splats, GLuint elements, GLuint draw_command, size_t count, const float* view_z) {'
        # shellcheck disable=SC2016 # The backticks are Markdown's.
        sed -n '/^## /q;/^```c$/,/^```$/{/^```/!p}' "$root/docs/c.md" | grep .
        echo '}'
    } > manual.c
    for compiler in gcc clang; do
        "$compiler" "${strict_c[@]}" -I"$root/dist" -fsyntax-only manual.c
    done
}

# The header alone, after another loader's macros. The program also uses glu's C++, under a name for the whole project.
single_file()
{
    local strict=("${strict[@]}" -DGLU_COMPUTE_LOADER=engine)
    cp "$root/dist/glu_c.h" .
    printf '#include <GL/glew.h>\n#define GLU_C_IMPLEMENTATION\n#include "glu_c.h"\n' > glu_c.cpp
    CXX=clang++ compile -c glu_c.cpp "$here/loaders/glad2.cpp"
    clang "${strict_c[@]}" -I. -c "$root/examples/c/cull_and_sort.c"
    if nm --demangle glu_c.o | grep _engine; then
        return 1
    fi
    clang++ cull_and_sort.o glu_c.o -lglfw -lepoxy
    xvfb-run --auto-servernum ./a.out
    run glu_c.o glad2.o "$GLAD_LIBRARY"
}

# The library of the build that runs this test, which is static unless that says otherwise.
as_built()
{
    install_from "$BUILD"
    run_c_example
}

shared()
{
    local library=moved/lib/libglu_c.so
    "$CMAKE" -S "$root" -B build -DGLU_BUILD_PROGRAMS=OFF -DGLU_BUILD_C=ON -DBUILD_SHARED_LIBS=ON -DCMAKE_INSTALL_LIBDIR=lib
    "$CMAKE" --build build
    install_from build
    rm -rf build

    diff <(nm --dynamic --defined-only --format=just-symbols "$library" | sort) \
        <(sed -nE 's/^GLU_C_API [^(]*\b(glu_\w+)\(.*/\1/p' "$root/src/glu/glu_c.h" | sort)
    if readelf --dynamic --dyn-syms --wide "$library" | grep -E 'NEEDED.*GL|UND e?gl[A-Z]'; then
        return 1
    fi
    run_c_example
}

"$1"
