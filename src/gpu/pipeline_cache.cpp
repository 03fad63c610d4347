#include "gpu/pipeline_cache.h"

#include <algorithm>

#include "gpu/device_state.h"
#include "gpu/failure.h"
#include "gpu/fresh_shaders.h"
#include "gpu/rules.h"

namespace burnish::gpu {
namespace {

D3D12_SHADER_BYTECODE byte_code(const Shader* shader) {
    return shader ? D3D12_SHADER_BYTECODE{shader->code.data(), shader->code.size_bytes()} : D3D12_SHADER_BYTECODE{};
}

D3D12_RENDER_TARGET_BLEND_DESC premultiplied_over(bool enabled) {
    return {.BlendEnable = enabled,
            .SrcBlend = D3D12_BLEND_ONE,
            .DestBlend = D3D12_BLEND_INV_SRC_ALPHA,
            .BlendOp = D3D12_BLEND_OP_ADD,
            .SrcBlendAlpha = D3D12_BLEND_ONE,
            .DestBlendAlpha = D3D12_BLEND_INV_SRC_ALPHA,
            .BlendOpAlpha = D3D12_BLEND_OP_ADD,
            .LogicOp = D3D12_LOGIC_OP_NOOP,
            .RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL};
}

}  // namespace

const Pipeline& PipelineCache::get(const Shader& compute) {
    std::unique_lock lock(mutex_);
    Entry& entry = compute_[&compute];
    lock.unlock();

    const std::scoped_lock making(entry.making);
    Pipeline& pipeline = entry.pipeline;
    if (pipeline.state) return pipeline;
    if (compute.stage != Stage::compute) fail(compute.name, " is not a compute shader");
    add_root_signature(pipeline, std::array{current(&compute)});
    const D3D12_COMPUTE_PIPELINE_STATE_DESC desc{pipeline.root_signature.get(), byte_code(pipeline.shader)};
    device_.check(device_.d3d.CreateComputePipelineState(&desc, BURNISH_OUT(pipeline.state)),
                  text("make the pipeline of ", compute.name));
    set_name(*pipeline.state.get(), compute.name);
    return pipeline;
}

const Pipeline& PipelineCache::get(const GraphicsDesc& desc, const Targets& targets) {
    GraphicsKey key{desc};
    std::ranges::transform(targets.colors, key.colors.begin(),
                           [](const Texture& color) { return color.desc().format; });
    if (targets.depth) key.depth = targets.depth.desc().format;
    key.samples = (targets.depth ? targets.depth : targets.colors.front()).desc().samples;

    std::unique_lock lock(mutex_);
    const auto known = std::ranges::find(graphics_, key, &GraphicsEntry::key);
    GraphicsEntry& entry = known != graphics_.end() ? *known : graphics_.emplace_back();
    entry.key = key;
    lock.unlock();

    const std::scoped_lock making(entry.making);
    if (!entry.pipeline.state) make_graphics(entry.pipeline, key);
    return entry.pipeline;
}

bool PipelineCache::knows(const Shader& compute) {
    const std::scoped_lock lock(mutex_);
    return compute_.contains(&compute);
}

void PipelineCache::reload(const std::string& folder) {
    const auto fresh = std::make_shared<FreshShaders>(folder);
    for (const auto& [shader, entry] : compute_) fresh->get(*shader);
    for (const GraphicsEntry& entry : graphics_) {
        const GraphicsDesc& desc = entry.key.desc;
        for (const Shader* shader : {desc.vertex, desc.hull, desc.domain, desc.geometry, desc.pixel}) {
            if (shader) fresh->get(*shader);
        }
    }
    compute_.clear();
    graphics_.clear();
    fresh_ = fresh;
}

const Shader* PipelineCache::current(const Shader* embedded) {
    const std::scoped_lock lock(mutex_);
    return fresh_ && embedded ? &fresh_->get(*embedded) : embedded;
}

void PipelineCache::add_root_signature(Pipeline& pipeline, std::span<const Shader* const> stages) {
    if (device_.options.validate) {
        rules::check_linkage(stages);
        rules::check_limits(stages);
    }
    pipeline.shader = stages.back();
    pipeline.layout = lay_out_root(stages);

    const std::scoped_lock lock(mutex_);
    const std::string& bytes = pipeline.layout.serialized;
    Com<ID3D12RootSignature>& shared = root_signatures_[bytes];
    if (!shared) {
        device_.check(device_.d3d.CreateRootSignature(0, bytes.data(), bytes.size(), BURNISH_OUT(shared)),
                      text("make the root signature of ", pipeline.shader->name));
        set_name(*shared.get(), pipeline.shader->name);
    }
    pipeline.root_signature = shared;
}

void PipelineCache::make_graphics(Pipeline& pipeline, const GraphicsKey& key) {
    GraphicsDesc wanted = key.desc;
    for (const Shader** stage : {&wanted.vertex, &wanted.hull, &wanted.domain, &wanted.geometry, &wanted.pixel})
        *stage = current(*stage);
    rules::check_stages(wanted);
    std::vector stages{wanted.vertex, wanted.hull, wanted.domain, wanted.geometry, wanted.pixel};
    std::erase(stages, nullptr);
    add_root_signature(pipeline, stages);

    D3D12_GRAPHICS_PIPELINE_STATE_DESC desc{
        .pRootSignature = pipeline.root_signature.get(),
        .VS = byte_code(wanted.vertex),
        .PS = byte_code(wanted.pixel),
        .DS = byte_code(wanted.domain),
        .HS = byte_code(wanted.hull),
        .GS = byte_code(wanted.geometry),
        .BlendState = {.RenderTarget = {premultiplied_over(wanted.blend)}},
        .SampleMask = UINT32_MAX,
        .RasterizerState = {.FillMode = D3D12_FILL_MODE_SOLID,
                            .CullMode = wanted.cull,
                            .FrontCounterClockwise = TRUE,
                            .DepthClipEnable = TRUE},
        .DepthStencilState = {.DepthEnable = key.depth != DXGI_FORMAT_UNKNOWN,
                              .DepthWriteMask = wanted.blend ? D3D12_DEPTH_WRITE_MASK_ZERO : D3D12_DEPTH_WRITE_MASK_ALL,
                              .DepthFunc = wanted.depth_test},
        .PrimitiveTopologyType =
            wanted.hull ? D3D12_PRIMITIVE_TOPOLOGY_TYPE_PATCH : D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
        .NumRenderTargets = static_cast<UINT>(std::ranges::find(key.colors, DXGI_FORMAT_UNKNOWN) - key.colors.begin()),
        .DSVFormat = key.depth,
        .SampleDesc = {key.samples}};
    std::ranges::copy(key.colors, desc.RTVFormats);
    device_.check(device_.d3d.CreateGraphicsPipelineState(&desc, BURNISH_OUT(pipeline.state)),
                  text("make the pipeline of ", pipeline.shader->name));
    set_name(*pipeline.state.get(), pipeline.shader->name);
}

}  // namespace burnish::gpu
