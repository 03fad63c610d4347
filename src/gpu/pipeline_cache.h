// A device's pipelines and root signatures, each made once.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>

#include "gpu/com.h"
#include "gpu/graph.h"
#include "gpu/root_signature.h"

namespace burnish::gpu {

class FreshShaders;

struct Pipeline {
    const Shader* shader = nullptr;  ///< Its last stage, which names it.
    RootLayout layout;
    Com<ID3D12RootSignature> root_signature;
    Com<ID3D12PipelineState> state;
    mutable std::atomic_flag dispatched;  ///< For a workaround that only the first dispatch needs.

    [[nodiscard]] bool compute() const { return shader->stage == Stage::compute; }
};

/// Thread-safe. Different pipelines can be made at the same time.
class PipelineCache {
public:
    explicit PipelineCache(Device::State& device) : device_(device) {}

    const Pipeline& get(const Shader& compute);
    const Pipeline& get(const GraphicsDesc& desc, const Targets& targets);
    /// Whether get() has been called for this shader.
    [[nodiscard]] bool knows(const Shader& compute);
    /// See Device::reload_shaders. Not thread-safe.
    void reload(const std::string& folder);

private:
    struct GraphicsKey {
        GraphicsDesc desc;
        std::array<DXGI_FORMAT, D3D12_SIMULTANEOUS_RENDER_TARGET_COUNT> colors{};
        DXGI_FORMAT depth = DXGI_FORMAT_UNKNOWN;
        std::uint32_t samples = 1;
        bool operator==(const GraphicsKey&) const = default;
    };
    struct Entry {
        std::mutex making;
        Pipeline pipeline;
    };
    struct GraphicsEntry : Entry {
        GraphicsKey key;
    };

    /// The shader that stands for an embedded one: itself, unless shaders were reloaded.
    const Shader* current(const Shader* embedded);
    void add_root_signature(Pipeline& pipeline, std::span<const Shader* const> stages);
    void make_graphics(Pipeline& pipeline, const GraphicsKey& key);

    Device::State& device_;
    std::mutex mutex_;
    std::shared_ptr<FreshShaders> fresh_;
    std::map<std::string, Com<ID3D12RootSignature>> root_signatures_;
    std::map<const Shader*, Entry> compute_;
    std::deque<GraphicsEntry> graphics_;
};

}  // namespace burnish::gpu
