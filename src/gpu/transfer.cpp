// Copies: to the GPU, within it, and back.
#include <algorithm>
#include <future>
#include <thread>

#include "gpu/failure.h"
#include "gpu/formats.h"
#include "gpu/graph_state.h"
#include "gpu/rules.h"

namespace burnish::gpu {

struct Readback::State {
    Buffer buffer;
    std::uint64_t batch = 0;
    std::uint64_t rows = 1;
    std::uint64_t row_bytes = 0;
    std::uint64_t pitch = 0;
};

namespace {

/// How one subresource lies in a buffer. A row is a row of blocks if the format is compressed.
struct Footprint {
    D3D12_PLACED_SUBRESOURCE_FOOTPRINT placed{};
    UINT rows = 0;
    UINT64 row_bytes = 0;
};

Footprint footprint_of(const Resource& texture, UINT subresource) {
    if (texture.texture().samples > 1)
        fail(texture.name(), " is multisampled, and cannot be copied to or from a buffer");
    const D3D12_RESOURCE_DESC desc = texture.d3d()->GetDesc();
    Footprint footprint;
    texture.device().d3d.GetCopyableFootprints(&desc, subresource, 1, 0, &footprint.placed, &footprint.rows,
                                               &footprint.row_bytes, nullptr);
    return footprint;
}

D3D12_TEXTURE_COPY_LOCATION location_in(const Resource& texture, UINT subresource) {
    D3D12_TEXTURE_COPY_LOCATION location{texture.d3d(), D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
    location.SubresourceIndex = subresource;
    return location;
}

D3D12_TEXTURE_COPY_LOCATION location_in(const Resource& buffer, const D3D12_PLACED_SUBRESOURCE_FOOTPRINT& placed) {
    D3D12_TEXTURE_COPY_LOCATION location{buffer.d3d(), D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
    location.PlacedFootprint = placed;
    return location;
}

/// Space in the staging ring for a copy to `target`, which is ready for it afterwards. Each full page is submitted,
/// so that the GPU empties one while the CPU fills the next.
Ring<Resource>::Slice stage(Graph::State& state, std::uint64_t bytes, Resource& target, Extent mips) {
    if (!state.staging.fits(bytes) && !state.queue.counting) state.queue.split();
    state.make_room(state.staging, bytes);
    const auto slice = state.staging.take(bytes);
    state.queue.keep(slice.page);
    state.barriers.use(target, D3D12_RESOURCE_STATE_COPY_DEST, mips);
    state.barriers.record();
    return slice;
}

/// One core cannot saturate the bus to the GPU, so a large copy is split among threads if there are cores to spare.
void copy_rows(std::byte* target, std::uint64_t pitch, const std::byte* source, std::uint64_t row_bytes,
               std::uint64_t rows) {
    static const unsigned most_parts = std::clamp(std::thread::hardware_concurrency() / 4, 1U, 4U);
    const std::uint64_t parts = std::clamp<std::uint64_t>(rows * row_bytes >> 20, 1, most_parts);
    const auto copy_part = [=](std::uint64_t part) {
        for (std::uint64_t row = rows * part / parts; row < rows * (part + 1) / parts; ++row) {
            std::memcpy(target + row * pitch, source + row * row_bytes, row_bytes);
        }
    };
    std::vector<std::future<void>> others;
    for (std::uint64_t part = 1; part < parts; ++part) others.push_back(std::async(copy_part, part));
    copy_part(0);
    for (std::future<void>& other : others) other.get();  // Does the part here, if no thread could be started for it.
}

/// Uploads one subresource in bands that fit a page, and returns the bytes that are left.
std::span<const std::byte> upload_subresource(Graph::State& state, Resource& texture, UINT subresource, Extent mips,
                                              std::span<const std::byte> bytes) {
    const Footprint whole = footprint_of(texture, subresource);
    if (bytes.size() < whole.rows * whole.row_bytes) fail("too few bytes are uploaded to ", texture.name());
    const UINT pitch = whole.placed.Footprint.RowPitch;
    const UINT block = format_info(texture.texture().format).block;
    const auto rows_per_page = static_cast<UINT>(Graph::State::staging_page_bytes / pitch);
    if (texture.texture().usage == Usage::depth && whole.rows > rows_per_page) {
        fail(texture.name(), " is too large to upload: a copy to a depth texture cannot be cut into bands");
    }

    for (UINT first = 0; first < whole.rows; first += rows_per_page) {
        const UINT rows = std::min(rows_per_page, whole.rows - first);
        const auto [page, offset] = stage(state, std::uint64_t{rows} * pitch, texture, mips);
        copy_rows(page->mapped() + offset, pitch, bytes.data(), whole.row_bytes, rows);
        bytes = bytes.subspan(rows * whole.row_bytes);
        D3D12_PLACED_SUBRESOURCE_FOOTPRINT band{offset, whole.placed.Footprint};
        band.Footprint.Height = rows * block;
        const D3D12_TEXTURE_COPY_LOCATION to = location_in(texture, subresource);
        const D3D12_TEXTURE_COPY_LOCATION from = location_in(*page, band);
        state.queue.list().CopyTextureRegion(&to, 0, first * block, 0, &from, nullptr);
    }
    return bytes;
}

Readback make_readback(Graph::State& state, std::string_view name, std::uint64_t rows, std::uint64_t row_bytes,
                       std::uint64_t pitch) {
    state.queue.retire();  // So that the memory of earlier read-backs is free again.
    const Buffer buffer = state.owner.create_buffer(text(name, ", read back"), {rows * pitch, 1, {}, Memory::readback});
    state.queue.keep(buffer.view().resource);
    return {std::make_shared<Readback::State>(Readback::State{buffer, state.queue.batch(), rows, row_bytes, pitch})};
}

/// Waits until the GPU has written the readback.
const Readback::State& arrived(Graph& graph, const Readback& readback) {
    Queue& queue = graph.state().queue;
    if (queue.is_open(readback.state->batch)) graph.submit();
    queue.wait(readback.state->batch);
    return *readback.state;
}

}  // namespace

std::span<std::byte> Graph::stage_upload(const Buffer& target, std::uint64_t bytes, std::uint64_t byte_offset) {
    Resource& buffer = resource_of(target);
    rules::check_range(buffer, byte_offset, bytes);
    if (bytes > most_staged_bytes) fail("too many bytes are staged for ", buffer.name());
    state_->barriers.start();
    state_->barriers.use_as_copy_target(buffer, {byte_offset, byte_offset + bytes});
    const auto [page, offset] = stage(*state_, bytes, buffer, buffer.all_mips());
    state_->queue.list().CopyBufferRegion(buffer.d3d(), byte_offset, page->d3d(), offset, bytes);
    return {page->mapped() + offset, bytes};
}

void Graph::upload(const Buffer& target, std::span<const std::byte> bytes, std::uint64_t byte_offset) {
    rules::check_range(resource_of(target), byte_offset, bytes.size());
    for (std::uint64_t done = 0; done < bytes.size(); done += most_staged_bytes) {
        const std::uint64_t count = std::min(most_staged_bytes, bytes.size() - done);
        std::memcpy(stage_upload(target, count, byte_offset + done).data(), &bytes[done], count);
    }
}

void Graph::upload(const Texture& target, std::span<const std::byte> bytes, std::uint32_t mips) {
    Resource& texture = resource_of(target);
    const TextureDesc& desc = texture.texture();
    const Extent extent = texture.mips({.mips = mips});
    state_->barriers.start();
    state_->barriers.use_as_copy_target(texture, extent);
    for (UINT layer = 0; layer < desc.layers; ++layer) {
        for (UINT mip = 0; mip < extent.end; ++mip) {
            bytes = upload_subresource(*state_, texture, layer * desc.mips + mip, extent, bytes);
        }
    }
    texture.tracking.needs_clear = false;
}

void Graph::copy(const Texture& target, const Texture& source) {
    Resource& to = resource_of(target);
    Resource& from = resource_of(source);
    const auto shape = [](const TextureDesc& desc) {
        return std::tuple(desc.width, desc.height, desc.layers, desc.samples, format_info(desc.format).family);
    };
    if (shape(to.texture()) != shape(from.texture())) {
        fail("cannot copy ", from.name(), " to ", to.name(), ": they differ in size, samples or family of formats");
    }
    state_->barriers.start();
    state_->barriers.use_as_copy_target(to, {0, 1});
    state_->barriers.use(from, D3D12_RESOURCE_STATE_COPY_SOURCE, {0, 1});
    state_->barriers.record();
    for (UINT layer = 0; layer < to.texture().layers; ++layer) {
        const D3D12_TEXTURE_COPY_LOCATION to_layer = location_in(to, layer * to.texture().mips);
        const D3D12_TEXTURE_COPY_LOCATION from_layer = location_in(from, layer * from.texture().mips);
        state_->queue.list().CopyTextureRegion(&to_layer, 0, 0, 0, &from_layer, nullptr);
    }
    to.tracking.needs_clear = false;
}

void Graph::copy(const Buffer& target, std::uint64_t target_offset, const Buffer& source, std::uint64_t source_offset,
                 std::uint64_t bytes) {
    Resource& to = resource_of(target);
    Resource& from = resource_of(source);
    rules::check_range(to, target_offset, bytes);
    rules::check_range(from, source_offset, bytes);
    if (bytes == 0) return;
    state_->barriers.start();
    state_->barriers.use_as_copy_target(to, {target_offset, target_offset + bytes});
    state_->barriers.use(from, D3D12_RESOURCE_STATE_COPY_SOURCE);
    state_->barriers.record();
    state_->queue.list().CopyBufferRegion(to.d3d(), target_offset, from.d3d(), source_offset, bytes);
}

void Graph::hand_over(const Texture& texture, D3D12_RESOURCE_STATES state) {
    state_->barriers.start();
    state_->barriers.use(resource_of(texture), state);
    state_->barriers.record();
}

Readback Graph::read_back(const Texture& source, std::uint32_t mip, std::uint32_t layer) {
    Resource& texture = resource_of(source);
    const Extent mips = texture.mips(source.mip(mip));
    if (layer >= texture.texture().layers) fail(texture.name(), " has no layer ", layer);
    const UINT subresource = layer * texture.texture().mips + mip;
    const Footprint footprint = footprint_of(texture, subresource);
    Readback readback = make_readback(*state_, texture.name(), footprint.rows, footprint.row_bytes,
                                      footprint.placed.Footprint.RowPitch);

    state_->barriers.start();
    state_->barriers.use(texture, D3D12_RESOURCE_STATE_COPY_SOURCE, mips);
    state_->barriers.record();
    const D3D12_TEXTURE_COPY_LOCATION to = location_in(resource_of(readback.state->buffer), footprint.placed);
    const D3D12_TEXTURE_COPY_LOCATION from = location_in(texture, subresource);
    state_->queue.list().CopyTextureRegion(&to, 0, 0, 0, &from, nullptr);
    return readback;
}

Readback Graph::read_back(const Buffer& source) {
    const Resource& buffer = resource_of(source);
    Readback readback = make_readback(*state_, buffer.name(), 1, buffer.bytes(), buffer.bytes());
    copy(readback.state->buffer, 0, source, 0, buffer.bytes());
    return readback;
}

Readback Graph::count_primitives(const std::function<void()>& record) {
    constexpr D3D12_QUERY_TYPE type = D3D12_QUERY_TYPE_PIPELINE_STATISTICS;
    constexpr std::uint64_t bytes = sizeof(D3D12_QUERY_DATA_PIPELINE_STATISTICS);
    const D3D12_QUERY_HEAP_DESC desc{D3D12_QUERY_HEAP_TYPE_PIPELINE_STATISTICS, 1};
    const auto query = std::make_shared<Com<ID3D12QueryHeap>>();
    state_->device.check(state_->device.d3d.CreateQueryHeap(&desc, BURNISH_OUT(*query)), "make a query heap");
    Readback readback = make_readback(*state_, "pipeline statistics", 1, bytes, bytes);
    state_->queue.keep(query);

    ID3D12GraphicsCommandList& list = state_->queue.list();
    const auto end = [&] {
        state_->queue.counting = false;
        list.EndQuery(query->get(), type, 0);
    };
    list.BeginQuery(query->get(), type, 0);
    state_->queue.counting = true;
    try {
        record();
    } catch (...) {
        end();
        throw;
    }
    end();
    list.ResolveQueryData(query->get(), type, 0, 1, resource_of(readback.state->buffer).d3d(), 0);
    return readback;
}

bool Graph::ready(const Readback& readback) const {
    return state_->queue.finished(readback.state->batch);
}

void Graph::read(const Readback& readback, std::span<std::byte> target) {
    const Readback::State& source = arrived(*this, readback);
    if (target.size() > source.row_bytes) fail("more bytes are read than were read back");
    constexpr std::uint64_t row = 1 << 16;
    const std::byte* first = source.buffer.mapped().data();
    const std::uint64_t whole = target.size() / row * row;
    copy_rows(target.data(), row, first, row, whole / row);
    std::copy(first + whole, first + target.size(), target.data() + whole);
}

std::vector<std::uint8_t> Graph::read(const Readback& readback) {
    const Readback::State& source = arrived(*this, readback);
    const auto* first = reinterpret_cast<const std::uint8_t*>(source.buffer.mapped().data());
    std::vector<std::uint8_t> bytes;
    bytes.reserve(source.rows * source.row_bytes);
    for (std::uint64_t row = 0; row < source.rows; ++row) {
        bytes.insert(bytes.end(), first + row * source.pitch, first + row * source.pitch + source.row_bytes);
    }
    return bytes;
}

}  // namespace burnish::gpu
