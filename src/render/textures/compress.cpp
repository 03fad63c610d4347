#include "render/textures/compress.h"

#include <algorithm>

#include "render/textures/scene_textures.h"
#include "shaders/compress.h"
#include "shared/compress_types.h"

namespace burnish::render {
namespace {

/// Rows of blocks in one submission, which keeps the largest image from holding the GPU for long.
constexpr std::uint32_t block_rows_at_once = 256;

const gpu::Shader& block_encoder(PixelFormat format) {
    if (format == PixelFormat::bc4) return shaders::compress::bc4();
    return format == PixelFormat::bc5 ? shaders::compress::bc5() : shaders::compress::bc7();
}

/// What all of an image's uses ask of it.
struct Demands {
    TextureUse use;
    bool used = false;
    bool only_normals = true;
    bool only_red = true;
    /// It must not be compressed. That would put steps and cracks into a height map, and would show in texels that are
    /// magnified without filtering.
    bool exact = false;
};

std::vector<Demands> demands_on_images(const Scene& scene) {
    std::vector<Demands> demands(scene.images.size());
    for (const Material& material : scene.materials) {
        for (std::size_t index = 0; index < slot_count; ++index) {
            const auto slot = static_cast<Slot>(index);
            const auto [image, srgb, cutoff] = TextureSet::use_of(material, slot);
            if (image == no_index) continue;
            Demands& demand = demands[image];
            demand.used = true;
            demand.use = {demand.use.srgb || srgb, std::max(demand.use.alpha_cutoff, cutoff)};
            demand.only_normals &= slot == Slot::normal || slot == Slot::clearcoat_normal;
            demand.only_red &= slot == Slot::occlusion || slot == Slot::clearcoat || slot == Slot::iridescence ||
                               slot == Slot::transmission;
            demand.exact |= slot == Slot::displacement || material.texture(slot).sampler.magnify == Filter::nearest;
        }
        // Only the shader knows what it takes its maps for.
        for (const Parameter& parameter : material.parameters) {
            if (parameter.image != no_index) demands[parameter.image].exact = true;
        }
    }
    return demands;
}

/// The image's own format if it is to stay as it is.
PixelFormat baked_format(const Image& image, const Demands& demand) {
    using enum PixelFormat;
    const bool grey = image.format == r8 || image.format == r16;
    const bool integers = grey || image.format == rgba8 || image.format == rgba16;
    const bool whole_blocks = image.width % 4 == 0 && image.height % 4 == 0;
    if (!demand.used || demand.exact || !integers || !whole_blocks) return image.format;
    if (demand.only_normals) return bc5;
    return demand.only_red || (grey && !demand.use.srgb) ? bc4 : bc7;
}

}  // namespace

Image compress_image(gpu::Graph& graph, const Image& image, const TextureUse& use, PixelFormat format) {
    const gpu::Texture texture = upload_texture(graph, image, use);
    const gpu::TextureDesc& desc = texture.desc();
    std::vector<hlsl::CompressConstants> mips;
    std::uint32_t count = 0;
    for (std::uint32_t mip = 0; mip < desc.mips; ++mip) {
        const glm::uvec2 size = mip_size(texture, mip);
        mips.push_back({size, count, 0, use.srgb});
        count += gpu::divide_up(size.x, 4) * gpu::divide_up(size.y, 4);
    }

    constexpr std::uint32_t stride = sizeof(hlsl::uint2);
    const gpu::Buffer blocks =
        graph.device().create_buffer("blocks", {count * image_bytes(format, 4, 4) / stride, stride});
    for (std::uint32_t mip = 0; mip < desc.mips; ++mip) {
        gpu::View source = texture.mip(mip);
        source.grey = sampled_view(texture).grey;
        hlsl::CompressConstants& part = mips[mip];
        const glm::uvec2 size = (part.size + 3U) / 4U;
        for (; part.first_row < size.y; part.first_row += block_rows_at_once) {
            graph.dispatch(block_encoder(format), {gpu::root_constants(part), {"source", source}, {"blocks", blocks}},
                           gpu::tiles(size.x, std::min(size.y - part.first_row, block_rows_at_once)));
            if (size.y >= block_rows_at_once) graph.submit();
        }
    }
    Image result{image.name, desc.width, desc.height, desc.mips, 1, format, graph.read(graph.read_back(blocks))};
    graph.end_frame();
    return result;
}

void compress_images(gpu::Graph& graph, Scene& scene, const ProgressCallback& progress) {
    const std::vector<Demands> demands = demands_on_images(scene);
    for (std::size_t i = 0; i < demands.size(); ++i) {
        Image& image = scene.images[i];
        const PixelFormat format = baked_format(image, demands[i]);
        if (format != image.format) image = compress_image(graph, image, demands[i].use, format);
        if (progress) progress("compress", static_cast<float>(i + 1) / static_cast<float>(demands.size()));
    }
}

}  // namespace burnish::render
