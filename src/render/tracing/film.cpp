#include "render/tracing/film.h"

#include <cstring>

#include "render/core/fill.h"
#include "render/core/frame.h"
#include "shaders/film.h"

namespace burnish::render {
namespace {

glm::uvec2 unpack_tile(std::uint32_t tile) {
    return {tile & 0xffff, tile >> 16};
}

gpu::Buffer new_measures(gpu::Graph& graph, std::string_view name, std::uint32_t count) {
    return scratch_floats(graph, name, std::bit_ceil(count));
}

}  // namespace

Film::Film(gpu::Graph& graph, hlsl::PathConstants& constants, std::uint32_t views)
    : views_(views), view_tiles_((constants.size + PATH_TILE - 1U) / PATH_TILE) {
    constants.view_tiles = view_tiles_;
    const glm::uvec2 cells(constants.columns, gpu::divide_up(views, constants.columns));
    const glm::uvec2 size = cells * view_tiles_ * PATH_TILE;
    layers_ = graph.texture(
        "film",
        {.width = size.x, .height = size.y, .format = DXGI_FORMAT_R32_FLOAT, .layers = FILM_SUMS + constants.sums});

    tiles_.reserve(std::size_t{views} * view_tiles_.x * view_tiles_.y);
    for (std::uint32_t view = 0; view < views; ++view) {
        const glm::uvec2 corner = glm::uvec2(view % cells.x, view / cells.x) * view_tiles_;
        for (std::uint32_t y = corner.y; y < corner.y + view_tiles_.y; ++y) {
            for (std::uint32_t x = corner.x; x < corner.x + view_tiles_.x; ++x) tiles_.push_back(x | y << 16);
        }
    }
    tile_buffer_ = scratch_words(graph, "job tiles", tiles_.size());
    upload_tiles(graph);
}

void Film::upload_tiles(gpu::Graph& graph) {
    if (!tiles_.empty()) graph.upload(tile_buffer_, std::as_bytes(std::span(tiles_)));
}

void Film::add_jobs(gpu::Graph& graph, const gpu::Bindings& bindings, const gpu::Buffer& sums,
                    std::uint32_t tiles) const {
    graph.pass("film");
    graph.dispatch(shaders::film::add_jobs(),
                   bindings + gpu::Bindings{{"finished_sums", sums}, {"film_output", layers_}}, groups_in_rows(tiles));
}

gpu::Buffer Film::find_whites(gpu::Graph& graph, const gpu::Bindings& bindings) const {
    gpu::Buffer whites = new_measures(graph, "whites", views_);
    graph.dispatch(shaders::film::find_white(), bindings + gpu::Bindings{{"measure_output", whites}}, {views_});
    return whites;
}

void Film::close_tiles(gpu::Graph& graph, const gpu::Bindings& bindings, float tolerance) {
    const gpu::Buffer errors = new_measures(graph, "tile errors", open_tiles());
    graph.dispatch(shaders::film::measure_tiles(), bindings + gpu::Bindings{{"measure_output", errors}},
                   groups_in_rows(open_tiles()));
    const std::vector<std::uint8_t> bytes = graph.read(graph.read_back(errors));

    // A rare light that one tile has found may be waiting in the next.
    const std::uint32_t columns = texels().x / PATH_TILE;
    std::vector<bool> needed(std::size_t{columns} * (texels().y / PATH_TILE));
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        float error = 0;
        std::memcpy(&error, &bytes[index * sizeof(float)], sizeof(float));
        if (error < tolerance) continue;
        const glm::uvec2 tile = unpack_tile(tiles_[index]);
        const glm::uvec2 corner = tile / view_tiles_ * view_tiles_;
        const glm::uvec2 first = glm::max(tile, corner + 1U) - 1U;
        const glm::uvec2 end = glm::min(tile + 2U, corner + view_tiles_);
        for (std::size_t y = first.y; y < end.y; ++y) {
            for (std::size_t x = first.x; x < end.x; ++x) needed[y * columns + x] = true;
        }
    }
    std::erase_if(tiles_, [&](std::uint32_t tile) {
        return !needed[std::size_t{unpack_tile(tile).y} * columns + unpack_tile(tile).x];
    });
    upload_tiles(graph);
}

}  // namespace burnish::render
