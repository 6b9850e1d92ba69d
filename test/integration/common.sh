# shellcheck shell=bash disable=SC2034
# Sourced by each test script. Moves to an empty folder outside the checkout. CMakeLists.txt sets the environment.

set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
set -x

strict=(-Wall -Wextra -Wshadow -Wconversion -Werror -fno-exceptions -fno-rtti)
includes=(-I"$root/dist" -I"$here" -isystem "$GLAD_INCLUDE")

compile()
{
    "$CXX" -std=c++17 "${strict[@]}" "${includes[@]}" "$@"
}

compile_with_qt()
{
    local flags
    read -ra flags < <(pkg-config --cflags --libs Qt6OpenGL | sed -E 's/(^| )-I/ -isystem /g')
    compile -fPIC "$@" "${flags[@]}"
}

# Links objects and libraries with the host's main(), and runs the result.
run()
{
    "$CXX" "$@" "$HOST_LIBRARY" -lEGL -o program
    ./program
}

# Copies the checkout as it stands, committed or not, into the named folder.
copy_checkout()
{
    mkdir "$1"
    tar -C "$root" --exclude=./build --exclude='./.*' -c . | tar -C "$1" -x
}
