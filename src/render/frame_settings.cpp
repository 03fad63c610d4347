#include "render/frame_settings.h"

#include "render/core/frame.h"

namespace burnish::render {
namespace {

void check_size(const Settings& settings) {
    // Multisampled frames keep 2x2 texels for each pixel, and the list of fragments is one buffer.
    const std::uint32_t scale = settings.aa == AntiAliasing::msaa ? 2 : 1;
    const std::uint32_t longest = D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION / scale;
    const std::uint64_t most = (std::uint64_t{1} << 27) / scale / scale;
    const auto [width, height] = settings.size;
    if (width > 0 && height > 0 && width <= longest && height <= longest && std::uint64_t{width} * height <= most)
        return;
    throw Error(Error::Kind::usage, "size " + std::to_string(width) + "x" + std::to_string(height) +
                                        " cannot be drawn" + (scale > 1 ? " with msaa" : "") + ": a side is 1 to " +
                                        std::to_string(longest) + " pixels, and the whole picture at most " +
                                        std::to_string(most) + " pixels, such as " + std::to_string(longest) + "x" +
                                        std::to_string(most / longest));
}

}  // namespace

Settings settle(const Settings& asked, const gpu::Device& device) {
    Settings settings = with_preset(asked);
    if (!shows_radiance(settings.show)) {
        if (settings.background.kind == Background::Kind::sky) settings.background.kind = Background::Kind::transparent;
        settings.indirect = false;
        settings.aperture.reset();
        settings.ao = settings.show == Show::ao;
        settings.specular_aa = false;
        settings.vrs = settings.show == Show::shading_rate;
    }
    if (!needs_of(settings.show).composite) settings.reflections = false;
    // Paths find all that the screen could.
    if (settings.indirect == true) settings.ao = settings.reflections = false;
    if (is_path_traced(settings)) {
        // Each has its own place in its pixel.
        settings.vrs = false;
        if (settings.aa != AntiAliasing::fxaa) settings.aa = AntiAliasing::none;
    }
    if (!needs_of(settings.show).averaged) {
        settings.aa = AntiAliasing::none;
        settings.samples = 1;
    }
    if (settings.samples == 0U) throw Error(Error::Kind::usage, "samples must be at least 1");
    if (settings.aa == AntiAliasing::msaa) {
        settings.vrs = false;
        // The compute rasteriser needs no support from the adapter.
        if (!device.supports_samples(DXGI_FORMAT_R32_UINT, 4) || !device.supports_samples(DXGI_FORMAT_D32_FLOAT, 4)) {
            settings.raster = Raster::compute;
        }
    }
    check_size(settings);
    return settings;
}

}  // namespace burnish::render
