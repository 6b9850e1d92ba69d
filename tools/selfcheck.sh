#!/usr/bin/env bash
# Checks glu on this machine's GPU and prints a report to paste into a bug report. For Debian or Ubuntu.
source "$(dirname "$0")/setup.sh"

build debug glu_test
build/debug/bin/glu_test --self-check
