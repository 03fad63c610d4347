#include "render/geometry/cull_items.h"

namespace burnish::render {
namespace {

constexpr glm::uvec2 no_item(hlsl::NO_INSTANCE, 0);

}  // namespace

std::uint32_t bucket_of(std::uint32_t instance_flags, bool transparent) {
    if (transparent) return hlsl::BUCKET_TRANSPARENT;
    if ((instance_flags & (hlsl::INSTANCE_MASKED | hlsl::INSTANCE_LINES | hlsl::INSTANCE_POINTS)) != 0)
        return hlsl::BUCKET_MASKED;
    return (instance_flags & hlsl::INSTANCE_DOUBLE_SIDED) != 0 ? hlsl::BUCKET_DOUBLE_SIDED : hlsl::BUCKET_SINGLE_SIDED;
}

CullItems::Bucket CullItems::span(std::uint32_t first, std::uint32_t last) const {
    Bucket all{buckets[first].first, buckets[last].end};
    for (std::uint32_t bucket = first; bucket <= last; ++bucket) {
        all.chunks += buckets[bucket].chunks;
        all.level_chunks += buckets[bucket].level_chunks;
        all.clusters += buckets[bucket].clusters;
        all.triangles += buckets[bucket].triangles;
    }
    return all;
}

/// While the list is laid out, the buffer holds the items. Otherwise the regions do.
void CullList::set(std::uint32_t bucket, std::uint32_t index, glm::uvec2 item) {
    (laid_out_ ? buffer_.edit(result_.buckets[bucket].first + index) : regions_[bucket].items[index]) = item;
}

/// `instances` is negative for those that go.
void CullList::tally(std::uint32_t bucket, std::int64_t instances, const Placement& placement) {
    const auto times = static_cast<std::uint64_t>(instances);
    CullItems::Bucket& totals = result_.buckets[bucket];
    count_ += times;
    totals.chunks += times * placement.chunk_count();
    totals.level_chunks += times * std::max(placement.chunk_count(), placement.level_chunk_count);
    totals.clusters += times * placement.cluster_count;
    totals.triangles += times * placement.triangle_count;
}

CullList::Run CullList::add(std::uint32_t bucket, std::uint32_t first_instance, std::uint32_t count,
                            const Placement& placement) {
    check_buffer_size(result_.span(0, BUCKET_COUNT - 1).chunks + std::uint64_t{count} * placement.chunk_count(),
                      "instanced clusters");
    Region& region = regions_[bucket];
    const auto first = static_cast<std::uint32_t>(region.space.allocate(count).value());
    if (laid_out_ && region.space.end() > result_.buckets[bucket].end - result_.buckets[bucket].first) {
        laid_out_ = false;
        for (std::uint32_t other = 0; other < BUCKET_COUNT; ++other) {
            const CullItems::Bucket& range = result_.buckets[other];
            regions_[other].items.assign(buffer_.values().begin() + range.first, buffer_.values().begin() + range.end);
        }
    }
    if (!laid_out_ && region.items.size() < region.space.end()) region.items.resize(region.space.end(), no_item);

    for (std::uint32_t i = 0; i < count; ++i) set(bucket, first + i, {first_instance + i, placement.chunk_table()});
    tally(bucket, count, placement);
    return {first, bucket};
}

void CullList::remove(Run run, std::uint32_t count, const Placement& placement) {
    for (std::uint32_t i = 0; i < count; ++i) set(run.bucket, run.first + i, no_item);
    regions_[run.bucket].space.free(run.first, count);
    tally(run.bucket, -std::int64_t{count}, placement);
}

bool CullList::sparse() const {
    return laid_out_ && buffer_.values().size() > 4 * count_ + 4096;
}

/// A list that has never grown gets no spare room, since culling pays for every item.
void CullList::lay_out() {
    const bool grown = static_cast<bool>(result_.items);
    std::vector<glm::uvec2> all;
    for (std::uint32_t bucket = 0; bucket < BUCKET_COUNT; ++bucket) {
        std::vector<glm::uvec2> items = std::exchange(regions_[bucket].items, {});
        const std::uint64_t used = regions_[bucket].space.end();
        items.resize(used + (grown ? used / 8 : 0), no_item);
        result_.buckets[bucket].first = static_cast<std::uint32_t>(all.size());
        all.insert(all.end(), items.begin(), items.end());
        result_.buckets[bucket].end = static_cast<std::uint32_t>(all.size());
    }
    buffer_.assign(std::move(all));
    laid_out_ = true;
}

void CullList::flush(gpu::Graph& graph) {
    if (!laid_out_) lay_out();
    buffer_.flush(graph);
    result_.items = buffer_.buffer();
}

}  // namespace burnish::render
