#!/usr/bin/env bash
# Builds and runs the tests, on Debian or Ubuntu, with or without a GPU. Arguments go to ctest.
source "$(dirname "$0")/setup.sh"

build debug all
ctest --preset debug --parallel "$(nproc)" "$@"
