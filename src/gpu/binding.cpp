// Binding pipelines and resources, and the dispatches and draws that follow.
#include "gpu/failure.h"
#include "gpu/graph_state.h"
#include "gpu/rules.h"

namespace burnish::gpu {
namespace {

using Shape = ShaderInput::Shape;

/// Null if nothing has that name.
template <class T>
const T* find_binding(const Bindings& bindings, std::string_view name, const Pipeline& pipeline) {
    for (std::size_t i = bindings.list().size(); i-- > 0;) {
        const Binding& binding = bindings.list()[i];
        if (binding.name != name) continue;
        const T* value = std::get_if<T>(&binding.value);
        if (!value) fail(pipeline.shader->name, " declares ", name, " as another kind of thing than is bound");
        return value;
    }
    return nullptr;
}

template <class T>
const T& required_binding(const Bindings& bindings, std::string_view name, const Pipeline& pipeline) {
    const T* value = find_binding<T>(bindings, name, pipeline);
    if (!value) fail(pipeline.shader->name, " uses ", name, ", which is not bound");
    return *value;
}

/// Stands in for a null descriptor, which vkd3d has only for some dimensions and formats. None is multisampled: that
/// would be a placed render target, which must be cleared before any other use.
const View& placeholder(Graph::State& state, const ShaderInput& input) {
    View& view = state.placeholders[{input.kind, input.shape, input.integer, input.bytes}];
    if (view.resource) return view;
    const DXGI_FORMAT format = input.integer ? DXGI_FORMAT_R32_UINT : DXGI_FORMAT_R32_FLOAT;
    const TextureDesc texture{.format = format,
                              .layers = input.shape == Shape::cube || input.shape == Shape::cube_array ? 6U : 1U};
    view = input.is_buffer() ? state.owner.create_buffer("placeholder", {1, std::max(input.bytes, 4U), format}).view()
                             : state.owner.create_texture("placeholder", texture).view();
    return view;
}

/// Finds the descriptors of the pipeline's views, and tells the barriers of their resources.
void gather_views(Graph::State& state, const Pipeline& pipeline, const Bindings& bindings) {
    state.gathered_views.clear();
    for (const RootLayout::Views& stage : pipeline.layout.views) {
        for (const ShaderInput* input : stage.inputs) {
            const View& given = required_binding<View>(bindings, input->name, pipeline);
            const View& view = given.resource ? given : placeholder(state, *input);
            Resource& resource = *view.resource;
            state.gathered_views.push_back(resource.shader_view(view, *input));
            if (input->kind == ShaderInput::Kind::uav) {
                state.barriers.use(resource, D3D12_RESOURCE_STATE_UNORDERED_ACCESS,
                                   {view.first_mip, view.first_mip + 1});
            } else {
                state.barriers.use(resource, stage.read_state, resource.mips(view));
            }
        }
    }
}

void set_root_table(ID3D12GraphicsCommandList& list, const Pipeline& pipeline, UINT parameter,
                    D3D12_GPU_DESCRIPTOR_HANDLE first) {
    if (pipeline.compute()) {
        list.SetComputeRootDescriptorTable(parameter, first);
    } else {
        list.SetGraphicsRootDescriptorTable(parameter, first);
    }
}

/// Copies the gathered descriptors to where shaders see them.
void set_views(Graph::State& state, const Pipeline& pipeline) {
    const UINT count = pipeline.layout.view_count;
    if (count == 0) return;
    if (state.descriptor_heap != state.device.visible_views.heap()) {
        state.descriptors.clear();
        state.descriptor_heap = state.device.visible_views.heap();
    }
    const auto slice = state.descriptors.take(count);
    state.queue.keep(slice.page);
    state.queue.set_descriptor_heaps();
    const D3D12_CPU_DESCRIPTOR_HANDLE target = slice.page->cpu(slice.offset);
    state.device.d3d.CopyDescriptors(1, &target, &count, count, state.gathered_views.data(), nullptr,
                                     D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    std::uint64_t first = slice.offset;
    for (const RootLayout::Views& stage : pipeline.layout.views) {
        set_root_table(state.queue.list(), pipeline, stage.parameter, slice.page->gpu(first));
        first += stage.inputs.size();
    }
}

void set_constant_buffers(ID3D12GraphicsCommandList& list, const Pipeline& pipeline, const Bindings& bindings) {
    for (const auto& [parameter, input] : pipeline.layout.constant_buffers) {
        const Constants& constants = required_binding<Constants>(bindings, input->name, pipeline);
        // A root view has no bounds check.
        if (align_up(constants.bytes, 16) < input->bytes) {
            fail(pipeline.shader->name, " reads ", input->bytes, " bytes of ", input->name, ", which has ",
                 constants.bytes);
        }
        if (pipeline.compute()) {
            list.SetComputeRootConstantBufferView(parameter, constants.address);
        } else {
            list.SetGraphicsRootConstantBufferView(parameter, constants.address);
        }
    }
}

/// What compute and graphics binds share.
void bind_pipeline(Graph& graph, const Pipeline& pipeline, const Bindings& bindings, const Buffer& arguments,
                   const Targets& targets = {}, const Buffer& indices = {}) {
    Graph::State& state = graph.state();
    state.binding = {};
    if (state.queue.half_full() && !state.queue.counting) state.queue.split();
    state.make_room(state.descriptors, pipeline.layout.view_count);
    state.barriers.restore_tables();

    state.barriers.start();
    gather_views(state, pipeline, bindings);
    if (arguments) state.barriers.use(resource_of(arguments), D3D12_RESOURCE_STATE_INDIRECT_ARGUMENT);
    if (indices) state.barriers.use(resource_of(indices), D3D12_RESOURCE_STATE_INDEX_BUFFER);
    for (const Texture& color : targets.colors)
        state.barriers.use(resource_of(color), D3D12_RESOURCE_STATE_RENDER_TARGET);
    if (targets.depth) state.barriers.use(resource_of(targets.depth), D3D12_RESOURCE_STATE_DEPTH_WRITE);
    state.barriers.record();

    state.queue.set_descriptor_heaps();
    ID3D12GraphicsCommandList& list = state.queue.list();
    if (pipeline.compute()) {
        list.SetComputeRootSignature(pipeline.root_signature.get());
    } else {
        list.SetGraphicsRootSignature(pipeline.root_signature.get());
    }
    list.SetPipelineState(pipeline.state.get());
    set_constant_buffers(list, pipeline, bindings);
    set_views(state, pipeline);

    state.binding = {&pipeline, state.queue.batch(), arguments ? &resource_of(arguments) : nullptr,
                     static_cast<bool>(indices)};
    if (const auto* root = find_binding<RootConstants>(bindings, "root", pipeline)) graph.set_root(*root);
}

void set_targets(ID3D12GraphicsCommandList& list, const Targets& targets) {
    const auto wants_clear = [&](Resource& target) {
        return std::exchange(target.tracking.needs_clear, false) || targets.clear;
    };
    std::array<D3D12_CPU_DESCRIPTOR_HANDLE, D3D12_SIMULTANEOUS_RENDER_TARGET_COUNT> colors{};
    for (std::size_t i = 0; i < targets.colors.size(); ++i) {
        Resource& color = resource_of(targets.colors[i]);
        colors[i] = color.target_view();
        if (wants_clear(color)) list.ClearRenderTargetView(colors[i], std::array<float, 4>{}.data(), 0, nullptr);
    }
    D3D12_CPU_DESCRIPTOR_HANDLE depth{};
    if (targets.depth) {
        depth = resource_of(targets.depth).target_view();
        if (wants_clear(resource_of(targets.depth)))
            list.ClearDepthStencilView(depth, D3D12_CLEAR_FLAG_DEPTH, 0, 0, 0, nullptr);
    }
    list.OMSetRenderTargets(static_cast<UINT>(targets.colors.size()), colors.data(), FALSE,
                            targets.depth ? &depth : nullptr);
}

/// Mesa 22's lavapipe specialises a shader for the constants that it branches on. If that makes the shader longer, it
/// compiles it again for every dispatch, until the pipeline is set once without new constant buffers. So this records
/// an empty dispatch and sets the pipeline again.
void stop_lavapipe_specialising(ID3D12GraphicsCommandList& list, const Pipeline& pipeline) {
    list.Dispatch(0, 0, 0);
    const D3D12_RESOURCE_BARRIER all_uavs{.Type = D3D12_RESOURCE_BARRIER_TYPE_UAV, .UAV = {}};
    list.ResourceBarrier(1, &all_uavs);
    list.SetPipelineState(nullptr);
    list.SetPipelineState(pipeline.state.get());
}

/// Checks that a dispatch or a draw has all its arguments, and returns the command list to record it in.
ID3D12GraphicsCommandList& ready_list(Graph::State& state, bool compute) {
    const Pipeline& pipeline = state.bound();
    const RootLayout& layout = pipeline.layout;
    if (pipeline.compute() != compute)
        fail(pipeline.shader->name, " is bound, which cannot ", compute ? "dispatch" : "draw");
    if (layout.constants && !state.binding.has_root) fail(pipeline.shader->name, " uses root, which is not bound");
    if ((layout.table_textures || layout.table_samplers) && !state.binding.has_table) {
        fail(pipeline.shader->name, " uses a table, and none is set");
    }
    if (compute && !pipeline.dispatched.test_and_set() && state.owner.adapter().name.starts_with("llvmpipe"))
        stop_lavapipe_specialising(state.queue.list(), pipeline);
    return state.queue.list();
}

void execute_indirect(Graph::State& state, bool compute, std::uint64_t offset) {
    ID3D12GraphicsCommandList& list = ready_list(state, compute);
    const Resource* arguments = state.binding.arguments;
    if (!arguments) fail(state.bound().shader->name, " was bound without a buffer of indirect arguments");
    if (offset % 4 != 0) fail("the indirect arguments at ", offset, " of ", arguments->name(), " are not aligned");
    const auto execute = [&](const Com<ID3D12CommandSignature>& signature, std::size_t bytes) {
        rules::check_range(*arguments, offset, bytes);
        list.ExecuteIndirect(signature.get(), 1, arguments->d3d(), offset, nullptr, 0);
    };
    if (compute) return execute(state.device.indirect_dispatch, sizeof(D3D12_DISPATCH_ARGUMENTS));
    if (state.binding.indexed) return execute(state.device.indirect_indexed_draw, sizeof(D3D12_DRAW_INDEXED_ARGUMENTS));
    execute(state.device.indirect_draw, sizeof(D3D12_DRAW_ARGUMENTS));
}

}  // namespace

const Pipeline& Graph::State::bound() const {
    if (!binding.pipeline || !queue.is_open(binding.batch)) fail("nothing is bound: bind again after each submission");
    return *binding.pipeline;
}

void Graph::bind(const Shader& compute, const Bindings& bindings, const Buffer& arguments) {
    bind_pipeline(*this, state_->device.pipelines.get(compute), bindings, arguments);
}

void Graph::bind(const GraphicsDesc& pipeline, const Targets& targets, const Bindings& bindings,
                 const Buffer& arguments, const Buffer& indices) {
    if (state_->queue.kind() != QueueKind::direct) fail("the compute queue cannot draw");
    rules::check_targets(targets);
    bind_pipeline(*this, state_->device.pipelines.get(pipeline, targets), bindings, arguments, targets, indices);

    ID3D12GraphicsCommandList& list = state_->queue.list();
    set_targets(list, targets);
    if (indices) {
        const D3D12_INDEX_BUFFER_VIEW view{resource_of(indices).d3d()->GetGPUVirtualAddress(),
                                           static_cast<UINT>(indices.desc().count * sizeof(std::uint32_t)),
                                           DXGI_FORMAT_R32_UINT};
        list.IASetIndexBuffer(&view);
    }
    const TextureDesc& size = (targets.depth ? targets.depth : targets.colors.front()).desc();
    const D3D12_VIEWPORT viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    list.RSSetViewports(1, &viewport);
    set_scissor({0, 0, static_cast<LONG>(size.width), static_cast<LONG>(size.height)});
    list.IASetPrimitiveTopology(pipeline.control_points == 0 ? D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST
                                                             : static_cast<D3D_PRIMITIVE_TOPOLOGY>(
                                                                   D3D_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST +
                                                                   pipeline.control_points - 1));
}

void Graph::set_root(const RootConstants& constants) {
    const Pipeline& pipeline = state_->bound();
    if (!pipeline.layout.constants) return;
    // The shader's structure is rounded up to whole rows, and the words past `count` are zero.
    const auto [parameter, count] = *pipeline.layout.constants;
    if (pipeline.compute()) {
        state_->queue.list().SetComputeRoot32BitConstants(parameter, count, constants.words.data(), 0);
    } else {
        state_->queue.list().SetGraphicsRoot32BitConstants(parameter, count, constants.words.data(), 0);
    }
    state_->binding.has_root = true;
}

void Graph::set_table(const Table& table) {
    const Pipeline& pipeline = state_->bound();
    const Table::State& contents = table.state();
    if (std::exchange(contents.batch, state_->binding.batch) != state_->binding.batch) {
        state_->queue.keep(contents.shared_from_this());
    }
    Device::State& device = state_->device;
    const RootLayout& layout = pipeline.layout;
    const auto show = [&](const std::optional<RootLayout::Run>& wanted, DescriptorRun& run, DescriptorPool& pool,
                          const char* what) {
        if (!wanted) return;
        if (run.sources.size() < wanted->count) fail(pipeline.shader->name, " needs a table of ", wanted->count, what);
        run.make_visible(device.d3d, pool);
    };
    // Making a table visible may replace a full heap, which voids the views that bind() has set. Setting those again
    // may fill the new heap in turn, so this repeats until the heaps stay the same.
    for (;;) {
        show(layout.table_textures, *contents.textures, device.visible_views, " textures");
        show(layout.table_samplers, *contents.samplers, device.visible_samplers, " samplers");
        if (!state_->queue.set_descriptor_heaps()) break;
        set_views(*state_, pipeline);
    }
    ID3D12GraphicsCommandList& list = state_->queue.list();
    if (layout.table_textures)
        set_root_table(list, pipeline, layout.table_textures->parameter, contents.textures->visible->gpu());
    if (layout.table_samplers)
        set_root_table(list, pipeline, layout.table_samplers->parameter, contents.samplers->visible->gpu());
    state_->binding.has_table = true;
}

void Graph::set_scissor(const D3D12_RECT& rect) {
    state_->queue.list().RSSetScissorRects(1, &rect);
}

void Graph::dispatch(Groups groups) {
    ID3D12GraphicsCommandList& list = ready_list(*state_, true);
    rules::check_groups(*state_->bound().shader, groups);
    if (groups.x > 0 && groups.y > 0 && groups.z > 0) list.Dispatch(groups.x, groups.y, groups.z);
}

void Graph::dispatch_indirect(std::uint64_t byte_offset) {
    execute_indirect(*state_, true, byte_offset);
}

void Graph::draw(std::uint32_t vertices, std::uint32_t instances) {
    ready_list(*state_, false).DrawInstanced(vertices, instances, 0, 0);
}

void Graph::draw_indirect(std::uint64_t byte_offset) {
    execute_indirect(*state_, false, byte_offset);
}

}  // namespace burnish::gpu
