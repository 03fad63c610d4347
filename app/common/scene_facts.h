// Small facts about scenes and their files that several commands need.
#pragma once

#include "common/text.h"

namespace burnish::app {

inline constexpr std::string_view model_extensions = ".gltf|.glb|.vrm|.obj|.fbx|.ply|.stl";

/// Whether load_image is meant to read it, going by its extension.
inline bool names_an_image(const Path& path) {
    return has_extension(path, ".hdr|.exr|.png|.jpg|.jpeg|.webp|.tga|.bmp|.dds|.ktx2|.avif|.tif|.tiff|.psd|.gif");
}

}  // namespace burnish::app
