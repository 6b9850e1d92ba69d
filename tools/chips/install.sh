#!/usr/bin/env bash
# Unpacks Debian 13's newest Mesa, with its stand-in for AMD's kernel driver and all that it depends on, into
# build/chips/mesa. The system's packages stay as they are. Also builds the stand-in for Intel's.
source "$(dirname "$0")/../setup.sh"

install_packages debian-archive-keyring libdrm-dev
build debug glu_i915_stub > /dev/null
root=$PWD/build/chips
[[ ! -d $root/mesa ]] || exit 0

# shellcheck disable=SC2016 # The fields are apt's.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
[[ $mirror ]] || { echo "apt knows no Debian mirror. This needs Debian, after an apt-get update." >&2; exit 1; }

# An apt of its own, which believes that nothing is installed.
apt=$root/apt
mkdir -p "$apt"/{lists,archives}/partial
touch "$apt/status"
printf 'deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n' \
    "$mirror" trixie "$mirror" trixie-backports > "$apt/sources.list"
private_apt()
{
    apt-get -qq -o Dir::State="$apt" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt" \
        -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts=- -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
private_apt install --download-only --no-install-recommends --target-release trixie-backports \
    mesa-drm-shim libegl-mesa0 libegl1 libopengl0

for package in "$apt"/archives/*.deb; do
    dpkg-deb --extract "$package" "$apt/unpacked"
done
mv "$apt/unpacked" "$root/mesa"
rm -r "$apt"
