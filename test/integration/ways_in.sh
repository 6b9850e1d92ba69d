#!/usr/bin/env bash
# Each way to get glu into a project.
source "$(dirname "$0")/common.sh"

make_repository()
{
    copy_checkout upstream
    git -C upstream init --quiet --initial-branch=main
    git -C upstream add .
    git -C upstream -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m Snapshot
}

configure_library()
{
    copy_checkout upstream
    "$CMAKE" -S upstream -B upstream/build -DGLU_BUILD_PROGRAMS=OFF
}

# Builds and runs the user's project, with these arguments to CMake.
run_consumer()
{
    mkdir -p engine
    cp "$here/consumer/CMakeLists.txt" "$here/programs/raw_calls.cpp" "$here/host.hpp" engine
    "$CMAKE" -S engine -B build "$@"
    if grep -iE '^_?(python|glfw|doctest|glu_glad)' build/CMakeCache.txt; then
        echo "glu looked for a package that only its own programs need" >&2
        return 1
    fi
    "$CMAKE" --build build
    build/engine
}

copied_header()
{
    cp "$root/dist/RadixSort.hpp" "$here"/{host.hpp,sorts.hpp,loaders/glad2.cpp} .
    run -std=c++17 -I"$GLAD_INCLUDE" glad2.cpp "$GLAD_LIBRARY"
}

submodule()
{
    make_repository
    git init --quiet --initial-branch=main engine
    git -C engine -c protocol.file.allow=always submodule --quiet add "file://$PWD/upstream" third_party/glu
    run_consumer -DWAY=submodule
}

fetch_content()
{
    make_repository
    run_consumer -DWAY=fetch_content -DURL="file://$PWD/upstream"
}

# The sources are deleted and the prefix is moved, so the package can lean on neither.
installed()
{
    configure_library
    "$CMAKE" --install upstream/build --prefix "$PWD/prefix"
    rm -rf upstream
    mv prefix moved
    cmp moved/include/glu/workgroup.glsl "$root/dist/workgroup.glsl"
    run_consumer -DCMAKE_PREFIX_PATH="$PWD/moved"
}

archive()
{
    configure_library
    "$CPACK" --config upstream/build/CPackConfig.cmake -G TGZ
    rm -rf upstream _CPack_Packages
    mkdir unpacked
    tar -C unpacked --strip-components=1 -xf glu-*.tar.gz
    run_consumer -DCMAKE_PREFIX_PATH="$PWD/unpacked"
}

"$1"
