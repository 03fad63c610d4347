// The inside of a Device. Every resource and graph shares it, so it is the last thing to go.
#pragma once

#include <atomic>
#include <set>

#include "gpu/adapters.h"
#include "gpu/descriptors.h"
#include "gpu/heaps.h"
#include "gpu/pipeline_cache.h"
#include "gpu/shader_cache.h"

namespace burnish::gpu {

/// The bare device. It is a base class so that it is made before, and released after, all that is made from it.
struct DeviceCore {
    DeviceCore(const DeviceOptions& options, ID3D12Device* hosted);
    ~DeviceCore();

    void warn(std::string_view line) const;

    DeviceOptions options;
    mutable std::mutex warning_mutex;
    Platform platform;
    OpenAdapter adapter;
    Capabilities capabilities;
    ID3D12Device& d3d;
    bool hosted;
};

struct Device::State : DeviceCore {
    State(const DeviceOptions& options, ID3D12Device* hosted, ID3D12CommandQueue* queue);

    /// Throws "cannot `action`" if `result` is a failure.
    void check(HRESULT result, std::string_view action);
    /// Throws if the device was removed, or if the validation layer has reported an error.
    void check_health();
    [[noreturn]] void throw_removal(HRESULT reason);
    /// Submits every graph and waits for it, so that its work keeps nothing alive. Then releases idle scratch
    /// resources.
    void reclaim_memory();

    [[nodiscard]] bool can_load_from_uav(DXGI_FORMAT format) const;

    Com<ID3D12CommandQueue> host_queue;
    Heaps heaps;
    DescriptorPool views;  ///< Each view is made once, here, and copied to `visible_views` for each use.
    DescriptorPool samplers;
    DescriptorPool color_targets;
    DescriptorPool depth_targets;
    DescriptorPool visible_views;
    DescriptorPool visible_samplers;
    std::unique_ptr<Descriptors> null_texture;
    std::map<std::string, std::unique_ptr<Descriptors>> known_samplers;  ///< By the bytes of their descriptions.
    std::map<std::string, std::weak_ptr<DescriptorRun>> sampler_runs;    ///< Likewise.
    ShaderCache shader_cache;
    PipelineCache pipelines;
    Com<ID3D12CommandSignature> indirect_dispatch;
    Com<ID3D12CommandSignature> indirect_draw;
    Com<ID3D12CommandSignature> indirect_indexed_draw;

    std::uint64_t batches = 0;  ///< Numbers the command lists of all queues.
    std::vector<Graph::State*> graphs;
    std::mutex resources_mutex;
    std::set<const Resource*> resources;
    std::atomic<bool> loss_injected = false;
};

}  // namespace burnish::gpu
