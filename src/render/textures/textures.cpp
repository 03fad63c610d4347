#include "render/textures/textures.h"

#include <burnish/escape.h>

#include <algorithm>
#include <bit>

#include "render/textures/texel_formats.h"
#include "scene/texels.h"
#include "shaders/textures.h"
#include "shared/texture_types.h"

namespace burnish::render {
namespace {

constexpr std::uint32_t largest_side = D3D12_REQ_TEXTURE2D_U_OR_V_DIMENSION;

DXGI_FORMAT dxgi_format(PixelFormat format, bool srgb) {
    switch (format) {
        case PixelFormat::r8: return DXGI_FORMAT_R8_UNORM;
        case PixelFormat::r16: return DXGI_FORMAT_R16_UNORM;
        case PixelFormat::r32f: return DXGI_FORMAT_R32_FLOAT;
        case PixelFormat::rgba8: return srgb ? DXGI_FORMAT_R8G8B8A8_UNORM_SRGB : DXGI_FORMAT_R8G8B8A8_UNORM;
        case PixelFormat::rgba16: return DXGI_FORMAT_R16G16B16A16_UNORM;
        case PixelFormat::rgba16f: return DXGI_FORMAT_R16G16B16A16_FLOAT;
        case PixelFormat::bc1: return srgb ? DXGI_FORMAT_BC1_UNORM_SRGB : DXGI_FORMAT_BC1_UNORM;
        case PixelFormat::bc2: return srgb ? DXGI_FORMAT_BC2_UNORM_SRGB : DXGI_FORMAT_BC2_UNORM;
        case PixelFormat::bc3: return srgb ? DXGI_FORMAT_BC3_UNORM_SRGB : DXGI_FORMAT_BC3_UNORM;
        case PixelFormat::bc4: return DXGI_FORMAT_BC4_UNORM;
        case PixelFormat::bc5: return DXGI_FORMAT_BC5_UNORM;
        case PixelFormat::bc6h: return DXGI_FORMAT_BC6H_UF16;
        case PixelFormat::bc7: return srgb ? DXGI_FORMAT_BC7_UNORM_SRGB : DXGI_FORMAT_BC7_UNORM;
        default: return DXGI_FORMAT_R32G32B32A32_FLOAT;
    }
}

/// The bytes of the first layer's first mips.
std::span<const std::byte> first_mips(const Image& image, std::uint32_t mips) {
    const std::size_t bytes =
        total_bytes({.width = image.width, .height = image.height, .mips = mips, .format = image.format});
    if (bytes == 0 || bytes > image.data.size()) {
        throw Error(Error::Kind::input,
                    "The image \"" + escape_controls(image.name) + "\" has fewer texels than its size needs.");
    }
    return std::as_bytes(std::span(image.data).first(bytes));
}

/// Direct3D takes blocks only for sizes that are multiples of 4, and has no sRGB view of BC4 or BC5.
bool needs_decoding(const Image& image, bool srgb) {
    if (!is_block_compressed(image.format)) return false;
    const bool lacks_srgb = image.format == PixelFormat::bc4 || image.format == PixelFormat::bc5;
    return image.width % 4 != 0 || image.height % 4 != 0 || (srgb && lacks_srgb);
}

/// The top mip of a block-compressed image, without its padding.
gpu::Texture decode_blocks(gpu::Graph& graph, const Image& image, bool srgb) {
    const glm::uvec2 size(image.width, image.height);
    const glm::uvec2 padded = (size + 3U) / 4U * 4U;
    const gpu::Texture blocks =
        graph.texture("blocks", {padded.x, padded.y, dxgi_format(image.format, false), gpu::Usage::sampled});
    graph.upload(blocks, first_mips(image, 1));

    const PixelFormat format = image.format == PixelFormat::bc6h ? PixelFormat::rgba16f : PixelFormat::rgba8;
    gpu::Texture texture = graph.device().create_texture(
        image.name, {size.x, size.y, dxgi_format(format, srgb), gpu::Usage::storage, mip_count(size.x, size.y)});
    // Between equal sizes the filter is a copy.
    graph.dispatch(shaders::textures::halve(0),
                   {gpu::root_constants(hlsl::MipConstants{size, size}),
                    {"source", sampled_view(blocks)},
                    {"target", texture.mip(0)}},
                   gpu::tiles(size.x, size.y));
    return texture;
}

/// For an image that the GPU can take as it is.
gpu::Texture upload_as_stored(gpu::Graph& graph, const Image& image, const TextureUse& use,
                              const gpu::Texture& reusable) {
    const std::uint32_t full_chain = mip_count(image.width, image.height);
    const bool has_mips = image.mips > 1 || is_block_compressed(image.format) || full_chain == 1;
    const std::uint32_t stored = std::clamp(image.mips, 1U, full_chain);
    const gpu::TextureDesc desc{image.width, image.height, dxgi_format(image.format, use.srgb),
                                has_mips ? gpu::Usage::sampled : gpu::Usage::storage, has_mips ? stored : full_chain};
    gpu::Texture texture =
        reusable && reusable.desc() == desc ? reusable : graph.device().create_texture(image.name, desc);
    graph.upload(texture, first_mips(image, stored), stored);
    if (!has_mips) generate_mips(graph, texture, use.alpha_cutoff);
    return texture;
}

}  // namespace

std::uint32_t mip_count(std::uint32_t width, std::uint32_t height) {
    return std::bit_width(std::max(width, height));
}

glm::uvec2 mip_size(const gpu::Texture& texture, std::uint32_t mip) {
    return glm::max(glm::uvec2(texture.desc().width, texture.desc().height) >> mip, 1U);
}

gpu::Texture upload_texture(gpu::Graph& graph, const Image& image, const TextureUse& use,
                            const gpu::Texture& reusable) {
    first_mips(image, 1);  // Throws if texels are missing.
    Image converted;
    const Image* current = &image;
    if (std::max(image.width, image.height) > largest_side) {
        first_mips(image, image.mips);
        converted = shrunk(image, largest_side, use.srgb);
        current = &converted;
        graph.device().warn("The image \"" + escape_controls(image.name) +
                            "\" is larger than a GPU allows, and was shrunk to " + std::to_string(converted.width) +
                            "x" + std::to_string(converted.height) + ".");
    }
    if (needs_decoding(*current, use.srgb)) {
        gpu::Texture texture = decode_blocks(graph, *current, use.srgb);
        generate_mips(graph, texture, use.alpha_cutoff);
        return texture;
    }
    if (std::optional<Image> filterable = filterable_copy(*current, use.srgb)) {
        converted = std::move(*filterable);
        current = &converted;
    }
    return upload_as_stored(graph, *current, use, reusable);
}

gpu::View sampled_view(const gpu::Texture& texture) {
    gpu::View view = texture.view();
    const DXGI_FORMAT format = texture.desc().format;
    view.grey = format == DXGI_FORMAT_R8_UNORM || format == DXGI_FORMAT_R16_UNORM || format == DXGI_FORMAT_R32_FLOAT ||
                format == DXGI_FORMAT_BC4_UNORM;
    return view;
}

void generate_mips(gpu::Graph& graph, const gpu::Texture& texture, float alpha_cutoff) {
    const gpu::TextureDesc& desc = texture.desc();
    const auto size_of = [&](std::uint32_t mip) { return mip_size(texture, mip); };
    const bool masked = alpha_cutoff > 0 && alpha_cutoff <= 1;
    gpu::Buffer mask;
    if (masked)
        mask = graph.create_buffer("mask", std::vector<std::uint32_t>(hlsl::MASK_SCALE + 1), DXGI_FORMAT_R32_UINT);

    const auto step = [&](std::uint32_t from, std::uint32_t to) {
        const hlsl::MipConstants constants{size_of(from), size_of(to), alpha_cutoff,
                                           desc.format == DXGI_FORMAT_R8G8B8A8_UNORM_SRGB};
        gpu::Bindings bindings{
            gpu::root_constants(constants), {"source", texture.mip(from)}, {"target", texture.mip(to)}};
        if (masked) {
            bindings += {{"mask", mask}};
            graph.dispatch(shaders::textures::count_alpha(), bindings, gpu::tiles(size_of(to).x, size_of(to).y, 16));
            graph.dispatch(shaders::textures::fit_alpha(), bindings, {});
        }
        return bindings;
    };

    if (masked) step(0, 0);
    for (std::uint32_t mip = 0; mip + 1 < desc.mips;) {
        gpu::Bindings bindings = step(mip, mip + 1);
        const bool two_at_once = !masked && mip + 2 < desc.mips && size_of(mip) % 4U == glm::uvec2(0);
        mip += two_at_once ? 2 : 1;
        if (two_at_once) bindings += {{"next_target", texture.mip(mip)}};
        graph.dispatch(two_at_once ? shaders::textures::quarter() : shaders::textures::halve(masked), bindings,
                       gpu::tiles(size_of(mip).x, size_of(mip).y));
    }
}

}  // namespace burnish::render
