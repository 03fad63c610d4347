// The work of culling: every instance, sorted by bucket.
#pragma once

#include "render/geometry/geometry.h"

namespace burnish::render {

struct CullItems {
    struct Bucket {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        std::uint64_t chunks = 0;
        std::uint64_t level_chunks = 0;  ///< The same where levels of detail are used.
        std::uint64_t clusters = 0;
        std::uint64_t triangles = 0;
    };
    gpu::Buffer items;
    std::array<Bucket, BUCKET_COUNT> buckets;

    /// The buckets from `first` to `last`, as one.
    [[nodiscard]] Bucket span(std::uint32_t first, std::uint32_t last) const;
    [[nodiscard]] std::uint64_t triangles() const { return span(0, BUCKET_COUNT - 1).triangles; }
    [[nodiscard]] bool any_transparent() const { return buckets[hlsl::BUCKET_TRANSPARENT].clusters > 0; }
};

/// A bucket holds the instances that the rasterisers treat alike: see the BUCKET_ constants.
std::uint32_t bucket_of(std::uint32_t instance_flags, bool transparent);

/// Keeps the items as instances come and go. Each bucket has a region of the buffer, whose gaps hold NO_INSTANCE.
class CullList {
public:
    /// Where the items of some instances are.
    struct Run {
        std::uint32_t first : 30;  ///< Within the bucket.
        std::uint32_t bucket : 2;
    };

    /// For `count` instances in a row, all of one primitive.
    Run add(std::uint32_t bucket, std::uint32_t first_instance, std::uint32_t count, const Placement& placement);
    void remove(Run run, std::uint32_t count, const Placement& placement);
    /// Whether so much has been removed that culling would mostly read gaps. Then make a new list.
    [[nodiscard]] bool sparse() const;

    void flush(gpu::Graph& graph);
    /// As of the last flush.
    [[nodiscard]] const CullItems& items() const { return result_; }

private:
    struct Region {
        gpu::RangeAllocator space;
        std::vector<glm::uvec2> items;
    };

    void set(std::uint32_t bucket, std::uint32_t index, glm::uvec2 item);
    void tally(std::uint32_t bucket, std::int64_t instances, const Placement& placement);
    void lay_out();

    std::array<Region, BUCKET_COUNT> regions_;
    MirroredBuffer<glm::uvec2> buffer_{"cull items", DXGI_FORMAT_R32G32_UINT};
    std::uint64_t count_ = 0;
    bool laid_out_ = false;
    CullItems result_;
};

}  // namespace burnish::render
