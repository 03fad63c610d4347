// What a Buffer or a Texture is a handle to: the resource, its memory, its views and its state.
#pragma once

#include <string>

#include "gpu/com.h"
#include "gpu/descriptors.h"
#include "gpu/gpu_device.h"
#include "gpu/heaps.h"

namespace burnish::gpu {

/// A stretch of bytes of a buffer, or of mips of a texture.
struct Extent {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
};

/// The state of a resource as of the last command that was recorded. Kept by Barriers.
struct Tracking {
    /// Views span all layers, so the layers of a mip share a state. A buffer has one mip.
    struct Mip {
        D3D12_RESOURCE_STATES state = D3D12_RESOURCE_STATE_COMMON;
        D3D12_RESOURCE_STATES wanted = D3D12_RESOURCE_STATE_COMMON;
        std::uint64_t uav_epoch = 0;  ///< How many UAV barriers its queue had seen when a shader last had it as a UAV.
    };
    std::array<Mip, D3D12_REQ_MIP_LEVELS> mips;
    std::uint32_t wanted_mips = 0;  ///< A bit for each mip that the next command uses.
    Extent copied;                  ///< Covers what copies have written since the last barrier.
    std::uint64_t batch = 0;        ///< The last command list that used it.
    bool changed = false;           ///< Whether that list wrote it or changed its state.
    bool needs_clear = false;       ///< A placed target must be cleared or copied to before it is drawn to.
    std::uint32_t tables = 0;       ///< How many tables count on its being readable.
};

class Resource : public std::enable_shared_from_this<Resource> {
public:
    Resource(std::shared_ptr<Device::State> device, std::string_view name, const BufferDesc& desc);
    Resource(std::shared_ptr<Device::State> device, std::string_view name, const TextureDesc& desc);
    Resource(std::shared_ptr<Device::State> device, std::string_view name, ID3D12Resource& texture,
             D3D12_RESOURCE_STATES state);
    /// A buffer in device memory that was made elsewhere, and is in COMMON.
    Resource(std::shared_ptr<Device::State> device, std::string_view name, ID3D12Resource& buffer);
    ~Resource();
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;

    [[nodiscard]] Device::State& device() const { return *device_; }
    [[nodiscard]] ID3D12Resource* d3d() const { return object_.get(); }
    [[nodiscard]] const std::string& name() const { return name_; }
    void rename(std::string_view name);

    [[nodiscard]] bool adopted() const { return placement_.heap == nullptr; }
    [[nodiscard]] bool is_buffer() const { return buffer_.count > 0; }
    [[nodiscard]] const BufferDesc& buffer() const { return buffer_; }
    [[nodiscard]] const TextureDesc& texture() const { return texture_; }
    /// Of a buffer's elements, or of a texture's memory.
    [[nodiscard]] std::uint64_t bytes() const { return is_buffer() ? buffer_.count * buffer_.stride : placement_.size; }
    [[nodiscard]] std::byte* mapped() const { return mapped_; }
    /// The mips that a view covers.
    [[nodiscard]] Extent mips(const View& view) const;
    [[nodiscard]] Extent all_mips() const { return {0, texture_.mips}; }

    /// A descriptor that only the CPU sees, made at first use. See views.cpp.
    D3D12_CPU_DESCRIPTOR_HANDLE shader_view(const View& view, const ShaderInput& input);
    D3D12_CPU_DESCRIPTOR_HANDLE target_view();

    Tracking tracking;

    /// All that makes one view differ from another.
    struct ViewKey {
        ShaderInput::Kind kind;
        ShaderInput::Shape shape;
        DXGI_FORMAT format;
        std::uint32_t stride;
        std::uint32_t first_mip;
        std::uint32_t mips;
        bool grey;
        bool operator==(const ViewKey&) const = default;
    };

private:
    void place(HeapKind kind, const D3D12_RESOURCE_DESC& desc, D3D12_RESOURCE_STATES state);
    void add_to_live_resources();

    std::shared_ptr<Device::State> device_;
    std::string name_;
    BufferDesc buffer_;
    TextureDesc texture_;
    Heaps::Placement placement_;
    Com<ID3D12Resource> object_;
    std::byte* mapped_ = nullptr;
    std::vector<std::pair<ViewKey, std::unique_ptr<Descriptors>>> views_;
    std::unique_ptr<Descriptors> target_view_;
};

D3D12_RESOURCE_DESC buffer_description(std::uint64_t bytes);

/// Throws if the handle is empty.
Resource& resource_of(const Buffer& buffer);
Resource& resource_of(const Texture& texture);

/// The format in which a shader sees a view of a texture or of a typed buffer.
DXGI_FORMAT view_format(const View& view, const ShaderInput& input);

}  // namespace burnish::gpu
