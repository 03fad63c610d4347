#include "render/environment/environment_filter.h"

#include <burnish/escape.h>

#include <array>
#include <numbers>

#include "render/textures/textures.h"
#include "scene/texels.h"
#include "shaders/environment_filter.h"

namespace burnish::render {
namespace {

constexpr gpu::TextureDesc cubes(std::uint32_t size, std::uint32_t mips, std::uint32_t count) {
    return {size, size, DXGI_FORMAT_R32G32B32A32_FLOAT, gpu::Usage::storage, mips, 6 * count};
}
constexpr gpu::TextureDesc specular_cubes = cubes(hlsl::SPECULAR_SIZE, hlsl::SPECULAR_LEVELS / 2, 2);
constexpr gpu::TextureDesc diffuse_cube = cubes(hlsl::DIFFUSE_SIZE, 1, 1);

/// For each level, and last for the diffuse map. Lobes with none are wide enough to sum the background as spots.
constexpr std::array<std::uint32_t, hlsl::SPECULAR_LEVELS + 1> background_samples{5, 8, 21, 34, 89};
/// A GPU can afford many times what a software adapter can, which shows as slightly sharper, smoother levels.
constexpr std::uint32_t thorough_sample_factor = 16;

Image download_cube(gpu::Graph& graph, const gpu::Texture& texture, std::uint32_t cube, std::string name) {
    const gpu::TextureDesc& desc = texture.desc();
    std::vector<gpu::Readback> parts;
    parts.reserve(std::size_t{6} * desc.mips);
    for (std::uint32_t i = 0; i < 6 * desc.mips; ++i) {
        parts.push_back(graph.read_back(texture, i % desc.mips, 6 * cube + i / desc.mips));
    }
    Image image{std::move(name), desc.width, desc.height, desc.mips, 6, PixelFormat::rgba32f};
    for (const gpu::Readback& part : parts) {
        const std::vector<std::uint8_t> bytes = graph.read(part);
        image.data.insert(image.data.end(), bytes.begin(), bytes.end());
    }
    return image;
}

gpu::Texture upload_cubes(gpu::Graph& graph, std::span<const Image> images, const gpu::TextureDesc& desc) {
    const std::size_t cube_bytes = total_bytes({"", desc.width, desc.height, desc.mips, 6, PixelFormat::rgba32f});
    std::vector<std::uint8_t> bytes;
    for (const Image& image : images) {
        if (image.format != PixelFormat::rgba32f || image.width != desc.width || image.data.size() != cube_bytes) {
            throw Error(Error::Kind::input, "The filtered environment map \"" + escape_controls(image.name) +
                                                "\" has the wrong layout. Bake the environment again.");
        }
        bytes.insert(bytes.end(), image.data.begin(), image.data.end());
    }
    gpu::Texture texture = graph.device().create_texture("baked environment", desc);
    graph.upload(texture, std::as_bytes(std::span(bytes)), desc.mips);
    return texture;
}

}  // namespace

FilteredMaps filter_environment(gpu::Graph& graph, const RadianceGrid& grid, bool thorough) {
    gpu::Device& device = graph.device();
    FilteredMaps maps{device.create_texture("specular map", specular_cubes),
                      device.create_texture("diffuse map", diffuse_cube)};
    const RadianceGrid::Parts parts = grid.split();
    graph.pass("filter environment");
    const gpu::Bindings inputs{{"spots", graph.constants(parts.spots)},
                               {"background", upload_texture(graph, parts.background, {})}};
    constexpr float texel_angle = std::numbers::pi_v<float> / RadianceGrid::height;

    for (std::uint32_t level = 0; level <= hlsl::SPECULAR_LEVELS; ++level) {
        const bool diffuse = level == hlsl::SPECULAR_LEVELS;
        const std::uint32_t size = diffuse ? hlsl::DIFFUSE_SIZE : hlsl::SPECULAR_SIZE >> (level / 2);
        const std::uint32_t samples = background_samples[level] * (thorough ? thorough_sample_factor : 1);
        const hlsl::PrefilterConstants constants{
            size, level, samples, samples > 0 ? hlsl::BRIGHT_SPOTS : hlsl::ALL_SPOTS, texel_angle * texel_angle};
        const gpu::View target = diffuse ? maps.diffuse.view() : maps.specular.mip(level / 2);
        graph.pass("filter environment");
        graph.dispatch(shaders::environment_filter::prefilter(),
                       inputs + gpu::Bindings{gpu::root_constants(constants), {"target", target}},
                       {size / 8, size / 8, 6});
        graph.submit();
    }
    return maps;
}

FilteredMaps uniform_maps(gpu::Graph& graph, const glm::vec4& radiance) {
    const auto filled = [&](std::uint32_t count) {
        gpu::Texture texture = graph.device().create_texture("uniform environment", cubes(1, 1, count));
        const std::vector<glm::vec4> faces(texture.desc().layers, radiance);
        graph.upload(texture, std::as_bytes(std::span(faces)));
        return texture;
    };
    return {filled(2), filled(1)};
}

void download_maps(gpu::Graph& graph, const FilteredMaps& maps, std::vector<Image>& images) {
    images.push_back(download_cube(graph, maps.specular, 0, "even specular levels"));
    images.push_back(download_cube(graph, maps.specular, 1, "odd specular levels"));
    images.push_back(download_cube(graph, maps.diffuse, 0, "diffuse"));
}

FilteredMaps upload_maps(gpu::Graph& graph, std::span<const Image, cubes_in_maps> images) {
    return {upload_cubes(graph, images.first(2), specular_cubes), upload_cubes(graph, images.last(1), diffuse_cube)};
}

}  // namespace burnish::render
