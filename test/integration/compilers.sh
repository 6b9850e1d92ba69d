#!/usr/bin/env bash
# The whole library under each compiler and standard, with the strict flags of common.sh.
source "$(dirname "$0")/common.sh"

c_dll=(-DGLU_C_IMPLEMENTATION '-DGLU_C_API=__declspec(dllexport)')

# The second build is optimised, since some warnings come from the optimiser.
both_standards()
{
    compile -c "$here/programs/every_functor.cpp"
    run every_functor.o "$GLAD_LIBRARY"
    compile -std=c++20 -O2 -c "$here/programs/every_functor.cpp"
    run every_functor.o "$GLAD_LIBRARY"
}

gcc()
{
    CXX=g++ both_standards
}

clang()
{
    CXX=clang++ both_standards
}

# As a .cu file, which passes through nvcc's own front end.
nvcc()
{
    "$NVCC" -std=c++17 -Werror all-warnings "${includes[@]}" -x cu -c "$here/programs/every_functor.cpp"
    "$NVCC" every_functor.o "$GLAD_LIBRARY" "$HOST_LIBRARY" -lEGL -o program
    ./program
}

# Compiled only: tools/wine.sh runs a MinGW build.
mingw()
{
    CXX=x86_64-w64-mingw32-g++-posix compile -include windows.h -c "$here/programs/every_functor.cpp"
    CXX=x86_64-w64-mingw32-g++-posix compile -include windows.h -fsyntax-only "${c_dll[@]}" -x c++ "$root/dist/glu_c.h"
}

# Microsoft's dialect, type sizes and warning level. Compiled only, since there is no runtime to link.
clang_cl()
{
    local folder flags=(/std:c++17 /W4 /WX /permissive- "/I$root/dist" "/I$here" "/FI$here/clang_cl_prelude.hpp")
    for folder in /usr/lib/llvm-14/include/c++/v1 /usr/include/wine/wine{/msvcrt,/windows,} "$GLAD_INCLUDE"; do
        flags+=("/imsvc$folder")
    done
    clang-cl-14 "${flags[@]}" /c -- "$here/programs/every_functor.cpp"
    clang-cl-14 "${flags[@]}" /Zs /EHsc /TP "${c_dll[@]}" -- "$root/dist/glu_c.h"

    # On 32 bits, the manual's wrapper must fit whatever the default calling convention is.
    {
        echo '#include "glu_c.h"'
        echo 'void(__stdcall* __stdcall eglGetProcAddress(const char*))(void);'
        sed -n '/^static glu_gl_function/,/^}/p' "$root/docs/c.md"
        echo 'bool load(void) { return glu_load_gl(get_proc_address); }'
    } > wrapper.c
    clang-cl-14 --target=i686-pc-windows-msvc /Gz /W4 /WX /Zs "/I$root/dist" wrapper.c
}

"$1"
