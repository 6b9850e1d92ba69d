#!/usr/bin/env bash
# glu after each GL loader. The other scripts use glad 2.
source "$(dirname "$0")/common.sh"

prototypes()
{
    compile -c "$here/loaders/prototypes.cpp"
    run prototypes.o -lGL
}

glad1()
{
    local prefix=${GLAD1_PREFIX:-$root/build/conda/glad}
    compile -isystem "$prefix/include" -c "$here/loaders/glad1.cpp"
    cp "$prefix/lib/libglad.so" . # Keeps the prefix's C++ runtime off the search path.
    LD_LIBRARY_PATH=$PWD run glad1.o -L. -lglad
}

epoxy()
{
    compile -c "$here/loaders/epoxy.cpp"
    run epoxy.o -lepoxy
}

# Both link orders, so that each loader runs once while the other's pointers are still null.
glew_with_glad2()
{
    compile -c "$here/loaders/glew.cpp" "$here/loaders/glad2.cpp"
    run glew.o glad2.o "$GLAD_LIBRARY" -lGLEW -lGL
    run glad2.o glew.o "$GLAD_LIBRARY" -lGLEW -lGL
}

# No GL library is linked, so a call that goes round the hook does not link.
qt()
{
    compile_with_qt "$here/loaders/qt.cpp" -o program
    QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum ./program
}

"$1"
