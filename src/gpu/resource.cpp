#include <algorithm>

#include "gpu/device_state.h"
#include "gpu/failure.h"
#include "gpu/formats.h"
#include "gpu/rules.h"
#include "gpu/tracked_resource.h"

namespace burnish::gpu {
namespace {

D3D12_RESOURCE_FLAGS flags_for(Usage usage) {
    switch (usage) {
        case Usage::storage: return D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
        case Usage::render_target: return D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET;
        case Usage::depth: return D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL;
        default: return D3D12_RESOURCE_FLAG_NONE;
    }
}

bool is_target(const TextureDesc& desc) {
    return desc.usage == Usage::render_target || desc.usage == Usage::depth;
}

/// A texture that is seen in two formats must be made in their typeless family.
DXGI_FORMAT storage_format(const TextureDesc& desc) {
    const FormatInfo& info = format_info(desc.format);
    const bool seen_as_twin = info.twin != info.format && (desc.usage == Usage::storage || desc.usage == Usage::depth);
    return desc.typeless || seen_as_twin ? info.family : desc.format;
}

}  // namespace

D3D12_RESOURCE_DESC buffer_description(std::uint64_t bytes) {
    return {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
            .Width = align_up(bytes, 4),
            .Height = 1,
            .DepthOrArraySize = 1,
            .MipLevels = 1,
            .SampleDesc = {1},
            .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
}

Resource::Resource(std::shared_ptr<Device::State> device, std::string_view name, const BufferDesc& desc)
    : device_(std::move(device)), name_(name), buffer_(desc) {
    buffer_.count = std::max<std::uint64_t>(desc.count, 1);
    rules::check_buffer(name, buffer_, device_->capabilities.largest_buffer_bytes);
    D3D12_RESOURCE_DESC d3d_desc = buffer_description(bytes());
    if (desc.memory == Memory::device) {
        d3d_desc.Flags = D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
        place({D3D12_HEAP_TYPE_DEFAULT}, d3d_desc, D3D12_RESOURCE_STATE_COMMON);
    } else if (desc.memory == Memory::upload) {
        place({D3D12_HEAP_TYPE_UPLOAD}, d3d_desc, D3D12_RESOURCE_STATE_GENERIC_READ);
    } else {
        place({D3D12_HEAP_TYPE_READBACK}, d3d_desc, D3D12_RESOURCE_STATE_COPY_DEST);
    }
}

Resource::Resource(std::shared_ptr<Device::State> device, std::string_view name, const TextureDesc& desc)
    : device_(std::move(device)), name_(name), texture_(desc) {
    rules::check_texture(name, desc);
    const D3D12_RESOURCE_DESC d3d_desc{.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                       .Width = desc.width,
                                       .Height = desc.height,
                                       .DepthOrArraySize = static_cast<UINT16>(desc.layers),
                                       .MipLevels = static_cast<UINT16>(desc.mips),
                                       .Format = storage_format(desc),
                                       .SampleDesc = {desc.samples},
                                       .Flags = flags_for(desc.usage)};
    tracking.needs_clear = is_target(desc);
    // Always in COMMON: vkd3d never gives its layout to a texture that starts in UNORDERED_ACCESS.
    place({D3D12_HEAP_TYPE_DEFAULT,
           is_target(desc) ? D3D12_HEAP_FLAG_ALLOW_ONLY_RT_DS_TEXTURES : D3D12_HEAP_FLAG_ALLOW_ONLY_NON_RT_DS_TEXTURES},
          d3d_desc, D3D12_RESOURCE_STATE_COMMON);
}

Resource::Resource(std::shared_ptr<Device::State> device, std::string_view name, ID3D12Resource& texture,
                   D3D12_RESOURCE_STATES state)
    : device_(std::move(device)), name_(name), object_(&texture) {
    const D3D12_RESOURCE_DESC desc = texture.GetDesc();
    if (desc.Dimension != D3D12_RESOURCE_DIMENSION_TEXTURE2D) fail(name, " is not a 2D texture");
    texture_ = {static_cast<std::uint32_t>(desc.Width),
                desc.Height,
                desc.Format,
                Usage::sampled,
                desc.MipLevels,
                desc.DepthOrArraySize,
                desc.SampleDesc.Count};
    for (const Usage usage : {Usage::storage, Usage::render_target, Usage::depth}) {
        if (desc.Flags & flags_for(usage)) texture_.usage = usage;
    }
    if (texture_.usage == Usage::depth && desc.Format == DXGI_FORMAT_R32_TYPELESS)
        texture_.format = DXGI_FORMAT_D32_FLOAT;
    tracking.mips.fill({state});
    add_to_live_resources();
}

Resource::Resource(std::shared_ptr<Device::State> device, std::string_view name, ID3D12Resource& buffer)
    : device_(std::move(device)), name_(name), buffer_{buffer.GetDesc().Width, 1}, object_(&buffer) {
    add_to_live_resources();
}

Resource::~Resource() {
    // Each command list keeps what it uses until its fence has passed, so the GPU is done with this.
    object_ = {};
    if (placement_.heap) device_->heaps.free(placement_);
    const std::scoped_lock lock(device_->resources_mutex);
    device_->resources.erase(this);
}

void Resource::place(HeapKind kind, const D3D12_RESOURCE_DESC& desc, D3D12_RESOURCE_STATES state) {
    const D3D12_RESOURCE_ALLOCATION_INFO need = device_->d3d.GetResourceAllocationInfo(0, 1, &desc);
    if (need.SizeInBytes == UINT64_MAX) fail("the adapter cannot make ", name_, " in this size and format");

    const D3D12_CLEAR_VALUE zero{texture_.format};
    // A driver may accept a resource that exceeds its memory, and fail later. So such a size is refused here.
    // Up to 2 GiB is always tried, since adapters that share the CPU's memory report little of their own.
    const bool could_fit = need.SizeInBytes <= std::max(device_->adapter.info.memory_bytes, std::uint64_t{2} << 30);
    HRESULT result = could_fit ? device_->heaps.allocate(kind, need, placement_) : E_OUTOFMEMORY;
    if (result == E_OUTOFMEMORY && could_fit) {
        device_->reclaim_memory();
        result = device_->heaps.allocate(kind, need, placement_);
    }
    if (SUCCEEDED(result)) {
        result = device_->d3d.CreatePlacedResource(placement_.heap, placement_.offset, &desc, state,
                                                   tracking.needs_clear ? &zero : nullptr, BURNISH_OUT(object_));
    }
    if (SUCCEEDED(result) && kind.type != D3D12_HEAP_TYPE_DEFAULT) {
        result = object_->Map(0, nullptr, reinterpret_cast<void**>(&mapped_));
    }
    if (FAILED(result)) {
        object_ = {};
        if (placement_.heap) device_->heaps.free(placement_);
        device_->check(result, text("make ", name_, " (", align_up(need.SizeInBytes, 1 << 20) >> 20, " MiB)"));
    }
    set_name(*d3d(), name_);
    tracking.mips.fill({state});
    add_to_live_resources();
}

void Resource::add_to_live_resources() {
    const std::scoped_lock lock(device_->resources_mutex);
    device_->resources.insert(this);
}

void Resource::rename(std::string_view name) {
    if (name == name_) return;
    name_ = name;
    set_name(*d3d(), name);
}

Extent Resource::mips(const View& view) const {
    if (view.first_mip >= texture_.mips || view.mips > texture_.mips - view.first_mip) {
        fail("a view from mip ", view.first_mip, " reaches past the ", texture_.mips, " mips of ", name_);
    }
    return {view.first_mip, view.mips > 0 ? view.first_mip + view.mips : texture_.mips};
}

Resource& resource_of(const Buffer& buffer) {
    if (!buffer) fail("a buffer is used before it is made");
    return *buffer.view().resource;
}

Resource& resource_of(const Texture& texture) {
    if (!texture) fail("a texture is used before it is made");
    return *texture.view().resource;
}

const BufferDesc& Buffer::desc() const {
    return resource_of(*this).buffer();
}

std::span<std::byte> Buffer::mapped() const {
    const Resource& resource = resource_of(*this);
    if (!resource.mapped()) fail(resource.name(), " is in device memory, which cannot be mapped");
    return {resource.mapped(), resource.bytes()};
}

const TextureDesc& Texture::desc() const {
    return resource_of(*this).texture();
}

std::uint64_t Texture::bytes() const {
    return resource_of(*this).bytes();
}

}  // namespace burnish::gpu
