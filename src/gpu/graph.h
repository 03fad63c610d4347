// The frame graph. A pass names what its shaders read and write; the graph derives and batches the barriers, times
// the pass and records it at once, so a frame is built by ordinary code that runs in the order of the GPU's work.
#pragma once

#include <functional>
#include <string>

#include "gpu/bindings.h"
#include "gpu/gpu_device.h"
#include "gpu/pipeline.h"

namespace burnish::gpu {

enum class QueueKind : std::uint8_t { direct, compute };

/// The thread groups of a dispatch.
struct Groups {
    std::uint32_t x = 1;
    std::uint32_t y = 1;
    std::uint32_t z = 1;
};

constexpr std::uint32_t divide_up(std::uint64_t count, std::uint32_t size) {
    return static_cast<std::uint32_t>((count + size - 1) / size);
}

/// The square groups that cover a picture.
constexpr Groups tiles(std::uint32_t width, std::uint32_t height, std::uint32_t side = 8) {
    return {divide_up(width, side), divide_up(height, side)};
}

/// Where a draw goes. Clears are to zero, which is the far plane of reversed depth.
struct Targets {
    std::vector<Texture> colors;
    Texture depth;
    bool clear = false;
};

/// Data on its way to the CPU, with no padding between rows. See Graph::read.
struct Readback {
    struct State;
    std::shared_ptr<State> state;
};

struct Timings {
    double total_ms = 0;
    std::vector<std::pair<std::string, double>> passes;  ///< In order. Passes of one name are summed.
};

class Graph {
public:
    explicit Graph(Device& device, QueueKind queue = QueueKind::direct);
    ~Graph();

    [[nodiscard]] Device& device() const;

    /// Names, marks and times all that is recorded until the next pass or submission.
    void pass(std::string_view name);

    /// Scratch memory with undefined contents. It returns to a pool when its last handle is gone, so a later pass
    /// or frame reuses it; the pool lets go of what has not been asked for lately.
    Texture texture(std::string_view name, const TextureDesc& desc);
    Buffer buffer(std::string_view name, const BufferDesc& desc);

    /// Valid until end_frame, across submit().
    Constants constants(std::span<const std::byte> bytes);
    template <class T>
    Constants constants(const T& value) {
        return constants(std::as_bytes(std::span(&value, 1)));
    }

    /// The textures must be finished: they move to a shader-read state here, and stay there while the table lives.
    /// There may be any number of tables: each takes room in the shader-visible heaps only once it is used.
    Table create_table(std::span<const View> textures, std::span<const D3D12_SAMPLER_DESC> samplers);

    /// Sets a pipeline and its resources, after barriers against all earlier work on them. The dispatches or draws
    /// that follow one bind have no barriers between them. `arguments` is the buffer of any indirect ones.
    void bind(const Shader& compute, const Bindings& bindings, const Buffer& arguments = {});
    /// The viewport covers the targets. With `indices`, of 32 bits each, indirect draws are indexed.
    void bind(const GraphicsDesc& pipeline, const Targets& targets, const Bindings& bindings,
              const Buffer& arguments = {}, const Buffer& indices = {});
    /// These change one part of what bind() has set, for the dispatches or draws that follow.
    void set_root(const RootConstants& constants);
    void set_table(const Table& table);
    void set_scissor(const D3D12_RECT& rect);

    void dispatch(Groups groups);
    void dispatch_indirect(std::uint64_t byte_offset);
    void draw(std::uint32_t vertices, std::uint32_t instances = 1);
    void draw_indirect(std::uint64_t byte_offset);

    /// The usual pass: bind, then dispatch.
    void dispatch(const Shader& compute, const Bindings& bindings, Groups groups) {
        bind(compute, bindings);
        dispatch(groups);
    }

    /// Counts the work of the draws in `record`. The result is a D3D12_QUERY_DATA_PIPELINE_STATISTICS.
    Readback count_primitives(const std::function<void()>& record);

    void upload(const Buffer& target, std::span<const std::byte> bytes, std::uint64_t byte_offset = 0);
    /// Like upload(), but returns the staging memory to write at most `most_staged_bytes` into, which saves a copy.
    /// Write it before the next call to the graph. Do not read it, since upload memory is write-combined.
    std::span<std::byte> stage_upload(const Buffer& target, std::uint64_t bytes, std::uint64_t byte_offset);
    static constexpr std::uint64_t most_staged_bytes = 4 << 20;
    /// Fills the first `mips` mips of every layer from unpadded rows, layer by layer and mip by mip.
    void upload(const Texture& target, std::span<const std::byte> bytes, std::uint32_t mips = 1);
    /// A persistent buffer with these contents.
    template <class T>
    Buffer create_buffer(std::string_view name, const std::vector<T>& items, DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN) {
        Buffer result = device().create_buffer(name, {items.size(), sizeof(T), format});
        upload(result, std::as_bytes(std::span(items)));
        return result;
    }

    void copy(const Texture& target, const Texture& source);  ///< Mip 0 to mip 0, of one size and family.
    void copy(const Buffer& target, std::uint64_t target_offset, const Buffer& source, std::uint64_t source_offset,
              std::uint64_t bytes);

    /// Leaves an adopted texture in the state that its owner expects.
    void hand_over(const Texture& texture, D3D12_RESOURCE_STATES state);

    /// Records a copy to readback memory, and does not wait. read() gives the bytes.
    Readback read_back(const Texture& source, std::uint32_t mip = 0, std::uint32_t layer = 0);
    Readback read_back(const Buffer& source);
    /// Whether read() would return without waiting.
    [[nodiscard]] bool ready(const Readback& readback) const;
    /// Submits if need be, and waits.
    std::vector<std::uint8_t> read(const Readback& readback);
    /// The same for a buffer, into the caller's memory. It may take fewer bytes than were read back.
    void read(const Readback& readback, std::span<std::byte> target);

    /// Hands what is recorded to the GPU, within the same frame. Long work is cut up this way, so that it can be
    /// pre-empted. What was bound must be bound again.
    void submit();
    /// Drops what is recorded and not submitted. The resources that it used must not be used again.
    void discard();
    /// Submits, and moves on to the next frame's allocator and upload space. They are waited for when first used.
    void end_frame();
    /// Ends the frame and waits until the queue is idle.
    void wait();
    /// Submits both graphs, and makes this queue wait on the GPU for all that `other` has recorded. The CPU goes on.
    void wait_for(Graph& other);

    /// The GPU times of the newest frame that has finished and had passes.
    [[nodiscard]] const Timings& timings();
    /// All the time that the CPU has spent waiting for this queue.
    [[nodiscard]] double waited_ms() const;

    /// For the rest of this layer.
    struct State;
    [[nodiscard]] State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
};

}  // namespace burnish::gpu
