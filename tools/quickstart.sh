#!/usr/bin/env bash
# Builds and runs the first example, on Debian or Ubuntu, with or without a GPU.
source "$(dirname "$0")/setup.sh"

build release glu_quickstart
build/release/bin/glu_quickstart
