#!/usr/bin/env bash
# wine.sh [GLU_TEST ARGUMENTS]: builds glu_test for Windows with MinGW, and runs its self-check under Wine, on llvmpipe.
source "$(dirname "$0")/setup.sh"

install_packages doctest-dev g++-mingw-w64-x86-64-posix wine wine64 libgl1 xvfb xauth

# Where it is installed, doctest would bring all of Linux's headers onto MinGW's include path.
doctest=$PWD/build/mingw/doctest
mkdir -p "$doctest/include"
cp -rp /usr/include/doctest "$doctest/include"
cp /usr/lib/cmake/doctest/* "$doctest"
sed -i "s|\"/usr\"|\"$doctest\"|" "$doctest/doctestTargets.cmake"
build mingw glu_test

# The overrides keep a new prefix from looking for .NET and a browser, and from writing menu entries.
export WINEPREFIX=$PWD/build/mingw/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
tools/with_driver.sh llvmpipe22 xvfb-run --auto-servernum wine build/mingw/bin/glu_test.exe --self-check "$@"
