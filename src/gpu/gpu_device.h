// A Direct3D 12 device, and all that its queues share: memory, descriptors and pipelines.
#pragma once

#include <burnish/device.h>

#include <functional>
#include <memory>
#include <string_view>

#include "gpu/resource.h"
#include "gpu/shader.h"

namespace burnish::gpu {

class ShaderCache;

/// A device, its graphs and its resources are used by one thread at a time, except where a function says otherwise.
/// Destroy graphs before their device; buffers, textures and tables may outlive it.
class Device {
public:
    explicit Device(const DeviceOptions& options = {});
    /// On a host's device. The direct graph uses the host's queue, so its work is in order with the host's.
    Device(ID3D12Device& device, ID3D12CommandQueue& queue, const DeviceOptions& options);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    [[nodiscard]] const AdapterInfo& adapter() const;
    [[nodiscard]] bool supports_samples(DXGI_FORMAT format, std::uint32_t samples) const;
    /// The size of the largest buffer that a shader can address.
    [[nodiscard]] std::uint64_t largest_buffer_bytes() const;

    /// New resources have undefined contents. The name appears in errors and in debuggers.
    Buffer create_buffer(std::string_view name, const BufferDesc& desc);
    Texture create_texture(std::string_view name, const TextureDesc& desc);

    /// A 2D texture that is not ours: a host's, or a swap chain's. It is in `state` now. See Graph::hand_over.
    Texture adopt_texture(std::string_view name, ID3D12Resource& texture, D3D12_RESOURCE_STATES state);

    /// Makes a compute shader's pipeline ahead of its first use. Any thread may call this at any time.
    void prepare(const Shader& compute);
    /// Whether that pipeline has been asked for before. Any thread may call this at any time.
    [[nodiscard]] bool is_prepared(const Shader& compute) const;

    /// Compiles the shaders anew from the HLSL in `folder`, and uses those from now on. Every graph must be idle. If
    /// one that is in use does not compile, this throws its messages and nothing changes.
    void reload_shaders(const std::string& folder);

    /// Keeps the shaders that are compiled at run time for as long as their pipelines.
    ShaderCache& shader_cache();

    /// Passes a line to DeviceOptions::on_warning. Any thread may call this at any time.
    void warn(std::string_view text) const;

    /// The memory that is taken from the system, and the most that ever was.
    [[nodiscard]] std::uint64_t bytes() const;
    [[nodiscard]] std::uint64_t peak_bytes() const;

    /// The names of the buffers and textures that exist. A validating device warns of those that outlive it.
    [[nodiscard]] std::vector<std::string> live_resources() const;

    /// Acts as if the driver had removed the device: all further work throws Error::Kind::device_lost.
    void inject_loss();
    /// Acts as if there were no memory for a resource whenever `refuses` says so. It is told the bytes that all
    /// resources would then take. An empty function ends the shortage.
    void inject_shortage(std::function<bool(std::uint64_t bytes)> refuses);

    /// For the rest of this layer.
    struct State;
    [[nodiscard]] const std::shared_ptr<State>& state() const { return state_; }

private:
    std::shared_ptr<State> state_;
};

}  // namespace burnish::gpu
