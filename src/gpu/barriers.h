// Derives barriers from what the next command uses.
#pragma once

#include "gpu/queue.h"
#include "gpu/tracked_resource.h"

namespace burnish::gpu {

inline constexpr auto any_shader_resource = static_cast<D3D12_RESOURCE_STATES>(
    UINT{D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE} | UINT{D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE});

/// Call start(), then use() for each resource of a command, then record() for one batch of barriers, and then record
/// the command. Every transition is explicit and goes straight from the real state to the needed one; nothing relies on
/// promotion.
class Barriers {
public:
    explicit Barriers(Queue& queue) : queue_(queue) {}

    /// Forgets the uses of a command that threw before it was recorded.
    void start();
    void use(Resource& resource, D3D12_RESOURCE_STATES state) { use(resource, state, resource.all_mips()); }
    void use(Resource& resource, D3D12_RESOURCE_STATES state, Extent mips);
    /// For a copy to these bytes of a buffer or mips of a texture, which may overlap an earlier copy.
    void use_as_copy_target(Resource& resource, Extent extent);
    void record();

    /// A Table's textures are read without use(), so they must stay readable. This returns them to that state after a
    /// command has taken them out of it, as an upload does.
    void restore_tables();
    /// The state that the textures of tables are in.
    [[nodiscard]] D3D12_RESOURCE_STATES table_state() const;

private:
    void add_barriers(Resource& resource);
    void add_transition(const Resource& resource, UINT subresource, D3D12_RESOURCE_STATES from,
                        D3D12_RESOURCE_STATES to);
    void check_queue(const Resource& resource) const;

    Queue& queue_;
    std::vector<std::shared_ptr<Resource>> used_;
    std::vector<std::shared_ptr<Resource>> unreadable_in_tables_;
    std::vector<D3D12_RESOURCE_BARRIER> barriers_;
    std::uint64_t uav_epoch_ = 1;  ///< Grows with each UAV barrier.
    bool needs_uav_barrier_ = false;
};

}  // namespace burnish::gpu
