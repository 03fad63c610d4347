#include "render/raster/tessellation.h"

#include <algorithm>

#include "render/core/camera.h"
#include "render/core/fill.h"
#include "shaders/patch_list.h"
#include "shaders/patch_merge.h"
#include "shaders/patch_views.h"
#include "shaders/tessellation.h"

namespace burnish::render {
namespace {

static_assert(static_cast<std::uint32_t>(TessellationMode::fixed) == hlsl::MODE_FIXED);
static_assert(static_cast<std::uint32_t>(TessellationMode::distance) == hlsl::MODE_DISTANCE);
static_assert(static_cast<std::uint32_t>(Partitioning::integer) == hlsl::PARTITION_INTEGER);
static_assert(static_cast<std::uint32_t>(Partitioning::fractional_odd) == hlsl::PARTITION_ODD);

/// A small picture has triangles to spare, so by default they are a share of its height.
float edge_pixels(const Frame& frame) {
    const bool thorough = frame.settings.quality == Quality::still && frame.tuning.fine_still_tessellation;
    const float share = static_cast<float>(frame.settings.size.height) / (thorough ? 500.0F : 180.0F);
    return frame.settings.tessellation_edge.value_or(std::max(share, 1.25F));
}

hlsl::TessellationConstants tessellation_constants(const Frame& frame) {
    const Settings& settings = frame.settings;
    const float radius = frame.constants.scene_radius;
    const bool fixed = settings.tessellation.mode == TessellationMode::fixed;
    return {
        .eye = camera_views(frame).front().eye,
        .distances = {settings.tessellation_near.value_or(radius / 4), settings.tessellation_far.value_or(radius * 4)},
        .factors = fixed ? glm::vec2(settings.tessellation.factor)
                         : glm::vec2(settings.tessellation_most, settings.tessellation_least),
        .mode = static_cast<std::uint32_t>(settings.tessellation.mode),
        .partitioning = static_cast<std::uint32_t>(settings.partitioning),
        .cap = std::clamp(settings.tessellation_cap, 1.0F, 64.0F),
        .edge_pixels = edge_pixels(frame),
        .budget = static_cast<float>(settings.triangle_budget),
        .culling = settings.culling ? 1U : 0U,
        .one_by_one = frame.tuning.draw_patches_singly ? 1U : 0U};
}

/// One frame's patches, while they are recorded.
class PatchRun {
public:
    PatchRun(const Frame& frame, const GpuScene& scene)
        : frame_(frame),
          graph_(frame.graph),
          scene_(scene),
          arguments_(scratch_words(graph_, "patch arguments", scene.patches().meshes().size() * 4)),
          draws_(graph_.buffer("patch draws",
                               {std::uint64_t{scene.patches().patch_count()} * 2, 16, DXGI_FORMAT_R32G32B32A32_UINT})),
          budget_(scratch_words(graph_, "patch budget", BUDGET_STEPS + 1)),
          bindings_(frame.bindings + scene.bindings() +
                    gpu::Bindings{{"tessellation", graph_.constants(tessellation_constants(frame))},
                                  {"patch_draws", draws_},
                                  {"patch_budget", budget_}}) {}

    void choose_factors(const gpu::Buffer& visible_clusters) {
        namespace passes = shaders::patch_list;
        fill_with_zeros(graph_, budget_);
        for (const PatchMesh& mesh : scene_.patches().meshes()) {
            if (!mesh.patched) continue;
            const std::uint32_t groups =
                gpu::divide_up(std::uint64_t{mesh.constants.instance_count} * mesh.source.patch_count, PATCH_GROUP);
            const gpu::Bindings bindings =
                bindings_ + mesh.bindings(graph_) +
                gpu::Bindings{{"mesh_instances", mesh.instance_buffer},
                              {"relief_map", mesh.relief},
                              {"group_counts", scratch_words(graph_, "patch counts", groups)},
                              {"draw_arguments", arguments_},
                              {"draw_output", draws_},
                              {"visible_list", visible_clusters}};
            const auto shape = static_cast<int>(mesh.source.shape);
            graph_.dispatch(passes::count(), bindings, groups_in_rows(groups));
            graph_.dispatch(passes::allot(shape), bindings, {});
            graph_.dispatch(passes::list(shape), bindings, groups_in_rows(groups));
        }
        graph_.dispatch(passes::fit_budget(), bindings_, {});
    }

    /// With a draw of nothing, since Mesa 22's lavapipe crashes if a query begins before a list's first draw.
    void clear() {
        targets_ = {.colors = {target("patch places", DXGI_FORMAT_R32G32_UINT, gpu::Usage::render_target)},
                    .depth = target("patch depth", DXGI_FORMAT_D32_FLOAT, gpu::Usage::depth),
                    .clear = true};
        bind(*std::ranges::find_if(scene_.patches().meshes(), &PatchMesh::patched));
        graph_.draw(0);
        targets_.clear = false;
    }

    void draw() {
        for (const PatchMesh& mesh : scene_.patches().meshes()) {
            if (!mesh.patched) continue;
            bind(mesh);
            graph_.draw_indirect(mesh.constants.number * sizeof(D3D12_DRAW_ARGUMENTS));
        }
    }

    void merge(Visibility& visibility) {
        const gpu::TextureDesc& size = visibility.target.depth.desc();
        visibility.patch_places = graph_.texture("places", {size.width, size.height, DXGI_FORMAT_R32G32_UINT});
        graph_.dispatch(shaders::patch_merge::merge(frame_.constants.samples > 1 ? 1 : 0),
                        bindings_ + gpu::Bindings{{"drawn_depth", targets_.depth},
                                                  {"drawn_places", targets_.colors[0]},
                                                  {"depth_target", visibility.target.depth},
                                                  {"identity_target", visibility.target.identity},
                                                  {"place_target", visibility.patch_places}},
                        gpu::tiles(size.width, size.height));
    }

private:
    void bind(const PatchMesh& mesh) {
        graph_.bind(pipeline(mesh), targets_, bindings_ + mesh.bindings(graph_), arguments_);
        graph_.set_table(scene_.materials().bin_of(mesh.material).table);
    }

    gpu::Texture target(std::string_view name, DXGI_FORMAT format, gpu::Usage usage) {
        const auto [width, height] = frame_.settings.size;
        return graph_.texture(name, {width, height, format, usage, 1, 1, frame_.constants.samples});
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
    gpu::Graph& graph_;
    const GpuScene& scene_;
    gpu::Buffer arguments_;
    gpu::Buffer draws_;
    gpu::Buffer budget_;
    gpu::Bindings bindings_;
    gpu::Targets targets_;
};

}  // namespace

void Tessellator::draw(const Frame& frame, const GpuScene& scene, Visibility& visibility) {
    if (scene.patches().patch_count() == 0) return forget_counts();
    gpu::Graph& graph = frame.graph;
    PatchRun run(frame, scene);
    graph.pass("patch factors");
    run.choose_factors(visibility.visible_clusters);

    graph.pass("patches");
    run.clear();
    counts(graph);
    if (pending_) {
        run.draw();
    } else {
        pending_ = graph.count_primitives([&] { run.draw(); });
    }
    graph.pass("merge patches");
    run.merge(visibility);
}

PatchCounts Tessellator::counts(gpu::Graph& graph) {
    if (pending_ && graph.ready(*pending_)) {
        D3D12_QUERY_DATA_PIPELINE_STATISTICS statistics{};
        std::memcpy(&statistics, graph.read(*std::exchange(pending_, std::nullopt)).data(), sizeof(statistics));
        counts_ = {statistics.HSInvocations, statistics.CInvocations};
    }
    return counts_;
}

}  // namespace burnish::render
