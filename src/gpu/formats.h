// What the rest of this layer needs to know about a DXGI format.
#pragma once

#include <cstdint>

#include "gpu/direct3d.h"

namespace burnish::gpu {

struct FormatInfo {
    DXGI_FORMAT format;
    const char* name;
    DXGI_FORMAT family;   ///< The typeless format that it is a view of.
    std::uint32_t bytes;  ///< In a texel, or in a compressed block.
    std::uint32_t block;  ///< The side of a block, in texels.
    bool integer;
    /// The same bits as shaders can access them: UNORM for an sRGB format, a colour format for a depth format, and
    /// otherwise the format itself.
    DXGI_FORMAT twin;

    [[nodiscard]] bool depth() const { return format == DXGI_FORMAT_D32_FLOAT || format == DXGI_FORMAT_D16_UNORM; }
};

/// Throws if the format is not in the table.
const FormatInfo& format_info(DXGI_FORMAT format);

}  // namespace burnish::gpu
