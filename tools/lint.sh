#!/usr/bin/env bash
# Lints the named files, or with no arguments all of them. For Debian or Ubuntu; needs micromamba for ruff and glad 1.
# A header is tidied through the sources that include it, and src/ as a whole.
(($# == 0)) || mapfile -t files < <(realpath --relative-to="$(dirname "$0")/.." "$@")
source "$(dirname "$0")/setup.sh"
(($# > 0)) || mapfile -t files < <(git ls-files -- . ':!dist' ':!python/glu_compute/_c.py')

install_packages clang clang-format clang-tidy mypy shellcheck libglew-dev libepoxy-dev libqt6opengl6-dev pkgconf \
    libdrm-dev python3-numpy
install_conda ruff=0.16.9
install_conda glad=0.1.36
build debug glu_glad > /dev/null

failed=()
warnings=(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wcast-qual -Wdouble-promotion -Wundef -Werror)

# check PATTERN COMMAND...: runs the command on those of the files that match, if any do.
check()
{
    local matches
    mapfile -t matches < <(printf '%s\n' "${files[@]}" | grep -E "$1")
    ((${#matches[@]} == 0)) || "${@:2}" "${matches[@]}" || failed+=("$2")
}

# Prints each source, or the unity batch that holds it, so that the library's header is parsed as seldom as possible.
translation_units()
{
    local file
    for file in "$@"; do
        grep -rlF --include='unity_*.cxx' "$PWD/$file" build/debug || echo "$file"
    done | sort -u
}

tidy()
{
    # The integration tests compile their programs themselves, so the build does not know these include paths.
    local folder extra=("--extra-arg=-I$PWD/test/integration")
    for folder in "$PWD"/{dist,build/{debug,debug/glad,conda/glad}/include} $(pkg-config --cflags-only-I Qt6OpenGL); do
        extra+=("--extra-arg=-isystem${folder#-I}")
    done
    # The WGL context is built only for Windows.
    translation_units "$@" | sed /wgl_context/d | xargs --no-run-if-empty --max-procs="$(nproc)" --max-args=1 \
        clang-tidy --quiet -p build/debug --extra-arg=-fPIC --extra-arg=-fno-caret-diagnostics "${extra[@]}"
}

library()
{
    local folder=build/debug/lint
    local flags=(-std=c++17 -Isrc -isystem "$folder" -isystem build/debug/glad/include -Wold-style-cast "${warnings[@]}")
    mkdir -p "$folder"
    python3 tools/generate.py --embedded "$folder" || return
    (cd src && printf '#include <%s>\n' glad/gl.h glu/c/implementation.hpp glu/*.hpp) > "$folder/library.cpp"
    g++ -fsyntax-only "${flags[@]}" "$folder/library.cpp" &&
        clang++ -fsyntax-only "${flags[@]}" "$folder/library.cpp" &&
        clang-tidy --quiet "$folder/library.cpp" -- -fno-caret-diagnostics "${flags[@]}"
}

plain_c()
{
    local flags=(-std=c99 -Idist -Wstrict-prototypes "${warnings[@]}")
    gcc -fsyntax-only "${flags[@]}" "$@" && clang -fsyntax-only "${flags[@]}" "$@" &&
        clang-tidy --quiet "$@" -- -fno-caret-diagnostics "${flags[@]}"
}

check '\.(c|h|cpp|hpp|cu)$' clang-format --dry-run --Werror
check '\.py$' build/conda/ruff/bin/ruff check --quiet
check '\.py$' build/conda/ruff/bin/ruff format --check --quiet
MYPYPATH=python check '^(examples|python|tools|test/integration)/.*\.py$' \
    mypy --strict --ignore-missing-imports --no-error-summary --cache-dir=build/mypy
check '\.sh$|^\.ci/run$' shellcheck --external-sources --source-path=SCRIPTDIR
check '^src/' library
check '\.cpp$' tidy
check '\.c$' plain_c

if ((${#failed[@]})); then
    echo "Lint failed: ${failed[*]}" >&2
    exit 1
fi
