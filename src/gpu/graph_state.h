// The inside of a Graph. graph.cpp holds its frames, binding.cpp its pipelines and transfer.cpp its copies.
#pragma once

#include "gpu/barriers.h"
#include "gpu/device_state.h"
#include "gpu/ring.h"
#include "gpu/transient_pool.h"

namespace burnish::gpu {

struct Graph::State {
    static constexpr std::uint64_t staging_page_bytes = most_staged_bytes;

    State(Device& owner, QueueKind kind);
    ~State();

    /// Makes `size` fit the ring's page. If the ring may not grow any more, this waits for the GPU to free a page.
    template <class Page>
    void make_room(Ring<Page>& ring, std::uint64_t size) {
        constexpr std::size_t most_pages = 16;
        if (ring.fits(size) || queue.counting) return;
        queue.retire();
        while (!ring.turn_page(most_pages)) queue.wait_for_oldest();
    }

    /// The pipeline that the next dispatch or draw uses. Throws if none is bound.
    [[nodiscard]] const Pipeline& bound() const;

    Device& owner;
    Device::State& device;
    Queue queue;
    Barriers barriers;
    TransientPool transients;
    Ring<Resource> constants;
    Ring<Resource> staging;
    Ring<Descriptors> descriptors;
    std::shared_ptr<DescriptorHeap> descriptor_heap;  ///< The heap that the pages of `descriptors` are in.
    std::map<std::tuple<ShaderInput::Kind, ShaderInput::Shape, bool, std::uint32_t>, View> placeholders;

    /// What the last bind set.
    struct Bound {
        const Pipeline* pipeline = nullptr;
        std::uint64_t batch = 0;
        Resource* arguments = nullptr;
        bool indexed = false;
        bool has_root = false;
        bool has_table = false;
    } binding;
    std::vector<D3D12_CPU_DESCRIPTOR_HANDLE> gathered_views;
};

struct Table::State : std::enable_shared_from_this<State> {
    std::shared_ptr<Device::State> device;
    std::unique_ptr<DescriptorRun> textures;
    std::shared_ptr<DescriptorRun> samplers;
    std::vector<std::shared_ptr<Resource>> resources;
    mutable std::uint64_t batch = 0;  ///< The last command list that keeps it.

    ~State();
};

}  // namespace burnish::gpu
