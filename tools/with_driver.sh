#!/usr/bin/env bash
# with_driver.sh DRIVER COMMAND...: runs a command, from the checkout's root, on one of Mesa's software drivers.
# It also tells glu_test what to expect, so a job cannot pass on the wrong driver. docs/testing.md lists the drivers.
source "$(dirname "$0")/setup.sh"

mesa26=$PWD/build/conda/mesalib

expect()
{
    export GLU_TEST_RENDERER=$1 GLU_TEST_GL_VERSION=$2 GLU_TEST_PATH=$3 GLU_TEST_LANES=$4
}

use_mesa26()
{
    install_conda mesalib=26.2.3
    export LD_LIBRARY_PATH=$mesa26/lib
}

use_zink()
{
    install_packages libvulkan1
    use_mesa26
    export GALLIUM_DRIVER=zink VK_ICD_FILENAMES=$mesa26/share/vulkan/icd.d/lvp_icd.x86_64.json
    export LP_NATIVE_VECTOR_WIDTH=$((32 * $1))
    export ZINK_INLINE_UNIFORMS=false # On a CPU, zink would compile a kernel again for each set of uniform values.
    expect zink 4.6 tuned "$1"
}

driver=${1:-}
case $driver in
llvmpipe22)
    expect llvmpipe 4.5 portable 0
    ;;
llvmpipe22-gl43)
    export MESA_GL_VERSION_OVERRIDE=4.3 MESA_GLSL_VERSION_OVERRIDE=430
    expect llvmpipe 4.3 portable 0
    ;;
softpipe)
    export GALLIUM_DRIVER=softpipe MESA_GL_VERSION_OVERRIDE=4.3 MESA_GLSL_VERSION_OVERRIDE=430
    expect softpipe 4.3 portable 0
    ;;
llvmpipe26)
    use_mesa26
    expect llvmpipe 4.6 portable 0
    ;;
emulated32 | emulated64)
    use_mesa26
    export GLU_TEST_EMULATE=${driver#emulated}
    expect llvmpipe 4.6 tuned "$GLU_TEST_EMULATE"
    ;;
zink4 | zink8 | zink16 | zink32)
    use_zink "${driver#zink}"
    ;;
*)
    echo "Usage: $0 llvmpipe22|llvmpipe22-gl43|softpipe|llvmpipe26|emulated{32,64}|zink{4,8,16,32} COMMAND..." >&2
    exit 2
    ;;
esac

# Mesa's shader cache ignores the vector width, and gives wrong results when drivers share it.
export LIBGL_ALWAYS_SOFTWARE=1 MESA_SHADER_CACHE_DIR=$PWD/build/shader-cache/${driver%-gl43}
mkdir -p "$MESA_SHADER_CACHE_DIR"
unset DISPLAY WAYLAND_DISPLAY
exec "${@:2}"
