#include "render/raster/tessellation.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "render/raster/dicing.h"
#include "shaders/patch_merge.h"
#include "shaders/patch_views.h"
#include "shaders/tessellation.h"

namespace burnish::render {
namespace {

/// Draws with the hull and domain stages, into targets of its own.
class HardwarePatches {
public:
    /// Clears them with a draw of nothing, since Mesa 22's lavapipe crashes if a query begins before a list's first
    /// draw.
    HardwarePatches(const Frame& frame, const GpuScene& scene, const PatchList& list)
        : frame_(frame),
          scene_(scene),
          list_(list),
          targets_{.colors = {target("patch places", DXGI_FORMAT_R32G32_UINT, gpu::Usage::render_target)},
                   .depth = target("patch depth", DXGI_FORMAT_D32_FLOAT, gpu::Usage::depth),
                   .clear = true} {
        bind(*std::ranges::find_if(scene.patches().meshes(), &PatchMesh::patched));
        frame.graph.draw(0);
        targets_.clear = false;
    }

    void draw() const {
        for (const PatchMesh& mesh : scene_.patches().meshes()) {
            if (!mesh.patched) continue;
            bind(mesh);
            frame_.graph.draw_indirect(mesh.constants.number * sizeof(D3D12_DRAW_ARGUMENTS));
        }
    }

    /// What patch_merge.hlsl reads.
    [[nodiscard]] gpu::Bindings drawn() const {
        return {{"drawn_depth", targets_.depth}, {"drawn_places", targets_.colors[0]}};
    }

private:
    void bind(const PatchMesh& mesh) const {
        frame_.graph.bind(pipeline(mesh), targets_, list_.bindings + mesh.bindings(frame_.graph), list_.arguments);
        frame_.graph.set_table(scene_.materials().bin_of(mesh.material).table);
    }

    [[nodiscard]] gpu::Texture target(std::string_view name, DXGI_FORMAT format, gpu::Usage usage) const {
        const auto [width, height] = frame_.settings.size;
        return frame_.graph.texture(name, {width, height, format, usage, 1, 1, frame_.constants.samples});
    }

    [[nodiscard]] gpu::GraphicsDesc pipeline(const PatchMesh& mesh) const {
        namespace stages = shaders::tessellation;
        const auto shape = static_cast<int>(mesh.source.shape);
        const bool view = frame_.needs().patch_views;
        return {.vertex = &stages::fetch_control(shape),
                .hull = &stages::pass_control(shape, static_cast<int>(frame_.settings.partitioning)),
                .domain = &mesh.shader(scene_.materials(), stages::displace(shape)),
                .pixel = view ? &shaders::patch_views::write_view() : &stages::write_place(),
                .control_points = mesh.source.shape == hlsl::SHAPE_TRIANGLE ? 3U : 4U,
                .cull = scene_.materials()[mesh.material].double_sided ? D3D12_CULL_MODE_NONE : D3D12_CULL_MODE_BACK,
                .geometry = view ? &shaders::patch_views::mark_corners() : nullptr};
    }

    const Frame& frame_;
    const GpuScene& scene_;
    const PatchList& list_;
    gpu::Targets targets_;
};

/// Returns the samples' places.
gpu::Texture merge_patches(gpu::Graph& graph, const gpu::Shader& shader, const gpu::Bindings& drawn,
                           const RasterTarget& target) {
    graph.pass("merge patches");
    const gpu::TextureDesc& size = target.depth.desc();
    gpu::Texture places = graph.texture("places", {size.width, size.height, DXGI_FORMAT_R32G32_UINT});
    graph.dispatch(shader,
                   drawn + gpu::Bindings{{"depth_target", target.depth},
                                         {"identity_target", target.identity},
                                         {"place_target", places}},
                   gpu::tiles(size.width, size.height, 16));
    return places;
}

}  // namespace

gpu::Texture Tessellator::draw(const Frame& frame, const RasterRun& run, const RasterTarget& target) {
    gpu::Graph& graph = frame.graph;
    const Raster asked = frame.settings.raster;
    const bool diced = asked == Raster::compute || (asked == Raster::automatic && frame.tuning.dice_by_default);
    const PatchList list = list_patches(frame, run, diced);
    counts(graph);
    if (!pending_) pending_diced_ = diced;
    if (diced) {
        const DicedPatches drawn = draw_diced(run, list, target);
        if (!pending_) pending_ = graph.read_back(drawn.counts);
        return merge_patches(graph, shaders::patch_merge::merge_diced(frame.needs().patch_views ? 1 : 0),
                             list.bindings + drawn.geometry, target);
    }

    graph.pass("patches");
    const HardwarePatches hardware(frame, run.scene, list);
    if (pending_) {
        hardware.draw();
    } else {
        pending_ = graph.count_primitives([&] { hardware.draw(); });
    }
    return merge_patches(graph, shaders::patch_merge::merge(frame.constants.samples > 1 ? 1 : 0),
                         list.bindings + hardware.drawn(), target);
}

PatchCounts Tessellator::counts(gpu::Graph& graph) {
    if (!pending_ || !graph.ready(*pending_)) return counts_;
    const std::vector<std::uint8_t> bytes = graph.read(*std::exchange(pending_, std::nullopt));
    if (pending_diced_) {
        std::array<std::uint32_t, hlsl::DICED_WORDS> words{};
        std::memcpy(words.data(), bytes.data(), sizeof(words));
        counts_ = {words[hlsl::DICED_PATCHES], words[hlsl::DICED_TRIANGLES]};
    } else {
        D3D12_QUERY_DATA_PIPELINE_STATISTICS statistics{};
        std::memcpy(&statistics, bytes.data(), sizeof(statistics));
        counts_ = {statistics.HSInvocations, statistics.CInvocations};
    }
    return counts_;
}

}  // namespace burnish::render
