#!/usr/bin/env bash
# run.sh CHIP PROGRAM...: runs a program, from the checkout's root, on Mesa's driver for an AMD, Intel or Adreno chip,
# over a kernel driver that does nothing. Shaders go through the real compiler, and never run.
# Mesa falls back to llvmpipe where this fails, so the first line of output says which renderer to expect.
source "$(dirname "$0")/../setup.sh"

mesa=$PWD/build/chips/mesa/usr
libraries=$mesa/lib/x86_64-linux-gnu
preload=$libraries/libamdgpu_noop_drm_shim.so

# intel PCI_ID SUBSLICES EXECUTION_UNITS_OF_EACH RENDERER
intel()
{
    export MESA_LOADER_DRIVER_OVERRIDE=iris GLU_INTEL_PCI_ID=$1 GLU_INTEL_SUBSLICES=$2 GLU_INTEL_UNITS=$3
    preload="$PWD/build/debug/tools/chips/libglu_i915_stub.so $preload"
    renderer=$4
}

case ${1:-} in
polaris10 | renoir | navi21 | navi31)
    export AMDGPU_GPU_ID=$1
    renderer="radeonsi, $1"
    ;;
uhd630)
    intel 0x3e92 3 8 "UHD Graphics 630"
    ;;
iris-xe)
    intel 0x9a49 6 16 "Xe Graphics"
    ;;
a630 | a660 | a750)
    export MESA_LOADER_DRIVER_OVERRIDE=msm FD_GPU_ID=${1#a}
    preload=$libraries/libfreedreno_noop_drm_shim.so
    renderer=FD$FD_GPU_ID
    ;;
*)
    echo "Usage: $0 polaris10|renoir|navi21|navi31|uhd630|iris-xe|a630|a660|a750 PROGRAM..." >&2
    exit 2
    ;;
esac

tools/chips/install.sh >&2
echo "expect: $renderer"
# Gallium's own thread would drop the compilers' statistics, and a cache would hide their time.
export GALLIUM_THREAD=0 MESA_SHADER_CACHE_DISABLE=true __EGL_VENDOR_LIBRARY_DIRS=$mesa/share/glvnd/egl_vendor.d
unset DISPLAY WAYLAND_DISPLAY LIBGL_ALWAYS_SOFTWARE GALLIUM_DRIVER
# This Mesa needs a newer C library than the system's, and so that library's own loader.
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries" --preload "$preload" "${@:2}"
