// Buffers and textures. Both are shared handles: the memory goes back when the last copy is gone and the GPU is done.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "gpu/direct3d.h"

namespace burnish::gpu {

class Resource;

enum class Memory : std::uint8_t { device, upload, readback };

/// The most elements that a Buffer<T> or RWBuffer<T> can have.
inline constexpr std::uint32_t most_typed_elements = 1U << D3D12_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP;

struct BufferDesc {
    std::uint64_t count = 0;   ///< Elements. An empty buffer gets one, so that it can be bound.
    std::uint32_t stride = 4;  ///< Bytes in an element.
    /// What a Buffer<T> or RWBuffer<T> sees. A StructuredBuffer<T> needs only the stride.
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
    Memory memory = Memory::device;  ///< Shaders may write any buffer in device memory.
    bool operator==(const BufferDesc&) const = default;
};

enum class Usage : std::uint8_t { sampled, storage, render_target, depth };

struct TextureDesc {
    std::uint32_t width = 1;
    std::uint32_t height = 1;
    /// What a view sees unless it names another format. Shaders read a depth format as the colour format of the same
    /// bits, and write an sRGB format through a UNORM view.
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
    Usage usage = Usage::storage;  ///< Every texture can also be sampled and copied.
    std::uint32_t mips = 1;
    std::uint32_t layers = 1;
    std::uint32_t samples = 1;
    bool typeless = false;  ///< Views may name other formats of the same family.
    bool operator==(const TextureDesc&) const = default;
};

/// The part of a resource that a shader sees. The shader's declaration gives its kind and dimension.
struct View {
    /// Null binds a placeholder, whose contents mean nothing. A Texture2DMS cannot have one.
    std::shared_ptr<Resource> resource;
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
    std::uint32_t first_mip = 0;
    std::uint32_t mips = 0;  ///< 0 is all the rest.
    bool grey = false;       ///< Red also appears in green and blue.
};

class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::shared_ptr<Resource> resource) : resource_(std::move(resource)) {}

    explicit operator bool() const { return resource_ != nullptr; }
    [[nodiscard]] const BufferDesc& desc() const;
    [[nodiscard]] View view(DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN) const { return {resource_, format}; }
    /// The persistently mapped bytes of an upload or readback buffer.
    [[nodiscard]] std::span<std::byte> mapped() const;

private:
    std::shared_ptr<Resource> resource_;
};

class Texture {
public:
    Texture() = default;
    explicit Texture(std::shared_ptr<Resource> resource) : resource_(std::move(resource)) {}

    explicit operator bool() const { return resource_ != nullptr; }
    [[nodiscard]] const TextureDesc& desc() const;
    [[nodiscard]] std::uint64_t bytes() const;
    [[nodiscard]] View view(DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN) const { return {resource_, format}; }
    [[nodiscard]] View mip(std::uint32_t level, DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN) const {
        return {resource_, format, level, 1};
    }

private:
    std::shared_ptr<Resource> resource_;
};

}  // namespace burnish::gpu
