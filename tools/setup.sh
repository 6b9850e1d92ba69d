# shellcheck shell=bash
# What the other scripts share: installing packages on Debian or Ubuntu, and building. Source it; do not run it.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs those of the named packages that are missing, so a machine that has them all never asks for a password.
install_packages()
{
    local package missing=() as_root=()
    if ! command -v apt-get > /dev/null; then
        echo "This script is for Debian and Ubuntu. For other systems, see docs/testing.md." >&2
        return 1
    fi
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${Status}' "$package" 2> /dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        "${missing[@]}" > /dev/null
}

# install_conda NAME=VERSION: installs a conda-forge package into build/conda/NAME.
install_conda()
{
    local prefix=$PWD/build/conda/${1%%=*}
    compgen -G "$prefix/conda-meta/${1/=/-}-*.json" > /dev/null ||
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1"
}

# build PRESET TARGET...: installs what the build needs, and Mesa so that the programs run without a GPU.
build()
{
    local preset=$1
    shift
    install_packages g++ cmake make ninja-build git python3 python3-glad doctest-dev glslang-tools libglfw3-dev \
        libstb-dev libgl-dev libegl-dev libegl-mesa0 libgl1-mesa-dri
    CMAKE_GENERATOR=Ninja cmake --preset "$preset" --no-warn-unused-cli > /dev/null
    cmake --build --preset "$preset" --parallel "$(nproc)" --target "$@"
}
