#!/usr/bin/env bash
# python.sh [PYTEST ARGUMENTS]: builds the Python package from a git URL, installs the wheel into build/python, and runs
# its tests outside the checkout. With --install, it only installs what that needs. For Debian or Ubuntu.
source "$(dirname "$0")/setup.sh"

install_packages g++ cmake ninja-build git python3-numpy python3-opengl python3-moderngl python3-glcontext \
    python3-pytest libegl-mesa0 libglx-mesa0 libgl1-mesa-dri libgl-dev libegl-dev xvfb xauth
install_conda scikit-build-core=1.1.1
[[ ${1:-} != --install ]] || exit 0

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A repository of the files as they stand, committed or not.
git init --quiet --bare "$scratch/glu.git"
snapshot=(git --git-dir="$scratch/glu.git" --work-tree="$root" -c user.name=test -c user.email=test@localhost)
"${snapshot[@]}" add --all
"${snapshot[@]}" commit --quiet --no-gpg-sign --message Snapshot

# One Python builds the wheel and another runs it, as it must serve every version.
pip=("$root/build/conda/scikit-build-core/bin/python" -m pip --quiet --disable-pip-version-check)
cd "$scratch"
"${pip[@]}" wheel --no-index --no-build-isolation --no-cache-dir "git+file://$scratch/glu.git"
rm -rf glu.git "$root/build/python"
"${pip[@]}" install --no-index --no-compile --root-user-action=ignore --target="$root/build/python" ./*.whl

PYTHONPATH=$root/build/python /usr/bin/python3 -m pytest -p no:cacheprovider "$root/test/python" "$@"
