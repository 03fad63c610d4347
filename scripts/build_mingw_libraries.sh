#!/bin/bash
# Builds Burnish's dependencies for Windows, as static libraries, from Debian 12's source packages, and prints the folder
# that holds them. It is a cache: a library is built again only when its version, its recipe below or the
# toolchain changes.
set -euo pipefail
scripts=$(realpath "$(dirname "$0")")
. "$scripts/lib/common.sh"
. "$scripts/lib/debian.sh"

host=x86_64-w64-mingw32
prefix=$cache/mingw-$(dpkg-query --show --showformat '${source:Upstream-Version}' mingw-w64-x86-64-dev)
mkdir -p "$prefix"/{include,lib,recipes,share/licenses}
exec 9>"$prefix/lock"
flock 9
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

configure() {
    cmake -G Ninja -B out --toolchain "$scripts/../cmake/MinGW.cmake" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
}

make() {
    ninja -C out -j "$(nproc)" "$@"
}

# archive LIBRARY OBJECT FLAGS SOURCE...: compiles C++ sources as one, which reads their headers once.
archive() {
    # shellcheck disable=SC2086
    printf '#include "%s"\n' "${@:4}" | $host-g++-posix -x c++ -c - -o "$2.o" -DNDEBUG -Wa,-mbig-obj -fno-ipa-ra \
        $3 -I"$prefix/include"
    $host-ar rcs "$prefix/lib/lib$1.a" "$2.o"
}

# A recipe is named for its source package, and runs in the unpacked source. Each builds only what Burnish calls.

recipe_fmtlib() {
    configure -DFMT_{DOC,TEST}=OFF
    make install
}

recipe_googletest() {
    configure -DCMAKE_CXX_FLAGS_RELEASE=-O0
    make install
}

recipe_meshoptimizer() {
    configure
    make install
}

recipe_simdjson() {
    configure
    make install
}

recipe_onetbb() {
    configure -DTBB_{TEST,STRICT,ENABLE_IPO}=OFF -DTBBMALLOC_BUILD=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
    make install
}

recipe_libzstd() {
    configure -S build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
    make install
}

recipe_libspng() {
    $host-gcc-posix -O2 -DSPNG_STATIC -c spng/spng.c
    $host-ar rcs "$prefix/lib/libspng.a" spng.o
    sed '1i #define SPNG_STATIC' spng/spng.h >"$prefix/include/spng.h"
}

# TurboJPEG's library holds all of libjpeg too.
recipe_libjpeg-turbo() {
    configure -DENABLE_SHARED=OFF -DREQUIRE_SIMD=ON
    make turbojpeg-static
    cp turbojpeg.h jpeglib.h jerror.h jmorecfg.h out/jconfig.h "$prefix/include"
    cp out/libturbojpeg.a "$prefix/lib"
    ln -sf libturbojpeg.a "$prefix/lib/libjpeg.a"
}

recipe_libwebp() {
    configure -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF \
        -DCMAKE_DISABLE_FIND_PACKAGE_{ZLIB,PNG,JPEG,TIFF,GIF,OpenGL,GLUT}=ON
    make install
}

recipe_tiff() {
    configure -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,webp,zstd}=OFF
    make install
}

# Without its assembly, which takes longer to build than all the rest of it.
recipe_dav1d() {
    printf '%s\n' '[binaries]' "c = '$host-gcc-posix'" "ar = '$host-ar'" "windres = '$host-windres'" '[host_machine]' \
        "system = 'windows'" "cpu_family = 'x86_64'" "cpu = 'x86_64'" "endian = 'little'" >cross.ini
    meson setup out --cross-file cross.ini --prefix "$prefix" --libdir lib --default-library static --optimization 2 \
        -Denable_{asm,tools,tests}=false -Dlogging=false
    make install
}

recipe_libavif() {
    configure -DAVIF_CODEC_DAV1D=ON -DAVIF_ENABLE_WERROR=OFF -DCMAKE_DISABLE_FIND_PACKAGE_lib{yuv,sharpyuv}=ON
    make install
}

recipe_imath() {
    configure
    make install
}

recipe_openexr() {
    sed -i '/OpenEXRCore\|OpenEXRUtil/d' src/lib/CMakeLists.txt
    sed -i '/add_subdirectory *( *src\/bin/d' CMakeLists.txt
    echo 'target_precompile_headers(OpenEXR PRIVATE <algorithm> <iostream> <map> <mutex> <sstream> <ImathBox.h>
        <ImathMatrix.h> <half.h>)' >>CMakeLists.txt
    configure -DOPENEXR_INSTALL_EXAMPLES=OFF
    make install
}

# Only the tests call the encoder, so it is not optimised.
recipe_draco() {
    grep -v TRANSCODER /usr/include/draco/draco_features.h >src/draco/draco_features.h
    cd src
    local sources
    sources=$(find draco/{attributes,compression,core,mesh,metadata,point_cloud} -name '*.cc' | grep -vE '_test|mesh_(splitter|utils)' | sort)
    # shellcheck disable=SC2046
    archive draco decoder "-O2 -I." $(grep -v encod <<<"$sources")
    # shellcheck disable=SC2046
    archive draco encoder "-O0 -I." $(grep encod <<<"$sources")
    find draco -name '*.h' -exec cp --parents -t "$prefix/include" {} +
}

# Only uniform refinement.
recipe_opensubdiv() {
    cd opensubdiv
    local flags="-O2 -D_USE_MATH_DEFINES" name
    archive osdCPU topology "$flags" sdc/*.cpp vtr/{fvarLevel,fvarRefinement,level,sparseSelector}.cpp \
        far/{error,topologyDescriptor,topologyRefiner,topologyRefinerFactory}.cpp
    # These have local names in common.
    for name in refinement quadRefinement triRefinement; do archive osdCPU $name "$flags" vtr/$name.cpp; done
    mkdir -p "$prefix/include/opensubdiv"
    cp --parents version.h {sdc,vtr,far}/*.h "$prefix/include/opensubdiv"
}

recipe_libsdl2() {
    configure -DSDL_{SHARED,TEST,AUDIO,RENDER,JOYSTICK,HAPTIC,HIDAPI,POWER,SENSOR,LOCALE,MISC}=OFF \
        -DSDL_{DIRECTX,XINPUT,OPENGL,OPENGLES,VULKAN,OFFSCREEN,LIBC,CCACHE}=OFF -DCMAKE_C_FLAGS_RELEASE=-O1
    make install
}

recipe_imgui() {
    archive imgui imgui "-O1 -I. -I$prefix/include/SDL2 -DIMGUI_DEFINE_MATH_OPERATORS" \
        imgui{,_draw,_tables,_widgets}.cpp backends/imgui_impl_sdl.cpp
    mkdir -p "$prefix/include/imgui"
    cp --parents imgui.h imconfig.h backends/imgui_impl_sdl.h "$prefix/include/imgui"
}

# Libraries that are all headers, and zlib, come ready.
for package in directx-headers-dev libcli11-dev libglm-dev libstb-dev nlohmann-json3-dev libz-mingw-w64-dev; do
    dpkg --listfiles $package | sed -nE 's,^/usr/((include/|share/cmake/).*\..*),\1,p' |
        (cd /usr && xargs -r cp --parents --update --preserve=timestamps -t "$prefix")
    cp "/usr/share/doc/$package/copyright" "$prefix/share/licenses/${package%-dev}.txt"
done
cp --update /usr/$host/lib/libz.a "$prefix/lib"

start_private_apt "$work/apt" deb-src bookworm
for package in fmtlib googletest meshoptimizer simdjson onetbb libzstd libspng libjpeg-turbo libwebp tiff dav1d libavif \
    imath openexr draco opensubdiv libsdl2 imgui; do
    recipe=$(private_apt source --print-uris $package | cut -d ' ' -f 2- && declare -f recipe_$package configure archive &&
        cat "$scripts/../cmake/MinGW.cmake")
    [[ $recipe != "$(cat "$prefix/recipes/$package" 2>/dev/null)" ]] || continue
    echo "Building $package for Windows (at $SECONDS s)" >&2
    mkdir "$work/$package"
    cd "$work/$package"
    quietly private_apt source $package >&2
    cd ./*/
    quietly recipe_$package >&2
    [[ $package == googletest ]] || cp debian/copyright "$prefix/share/licenses/$package.txt"
    echo "$recipe" >"$prefix/recipes/$package"
done
echo "$prefix"
