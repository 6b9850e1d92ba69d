#!/usr/bin/env bash
# The whole library under each compiler and standard, with the strict flags of common.sh.
source "$(dirname "$0")/common.sh"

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

# Compiled only: nothing here can run it.
mingw()
{
    CXX=x86_64-w64-mingw32-g++-posix compile -include windows.h -c "$here/programs/every_functor.cpp"
}

"$1"
