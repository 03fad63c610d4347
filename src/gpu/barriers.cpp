#include "gpu/barriers.h"

#include <algorithm>

#include "gpu/device_state.h"
#include "gpu/failure.h"

namespace burnish::gpu {
namespace {

/// Whether `state` is one or more of `states`, and no other.
bool only(D3D12_RESOURCE_STATES state, D3D12_RESOURCE_STATES states) {
    return state != 0 && (state & ~states) == 0;
}

bool is_read(D3D12_RESOURCE_STATES state) {
    return only(state, D3D12_RESOURCE_STATE_GENERIC_READ);
}

/// Read states are combined, so that a resource which several stages read needs no transitions between them. A texture
/// combines only the two shader states, because no layout is optimal for both shaders and copies.
D3D12_RESOURCE_STATES next_state(const Resource& resource, const Tracking::Mip& mip) {
    if (resource.adopted()) return mip.wanted;  // Its owner expects it back in exactly one state.
    const D3D12_RESOURCE_STATES additive =
        resource.is_buffer() ? D3D12_RESOURCE_STATE_GENERIC_READ : any_shader_resource;
    return only(mip.state, additive) && only(mip.wanted, additive) ? mip.state | mip.wanted : mip.wanted;
}

}  // namespace

void Barriers::start() {
    for (const auto& resource : used_) resource->tracking.wanted_mips = 0;
    used_.clear();
}

void Barriers::use(Resource& resource, D3D12_RESOURCE_STATES state, Extent mips) {
    Tracking& tracking = resource.tracking;
    if (resource.mapped() && !only(state, tracking.mips[0].state)) {
        fail(resource.name(), " cannot be used this way: upload and readback buffers never change state");
    }
    if (tracking.wanted_mips == 0) used_.push_back(resource.shared_from_this());
    for (std::uint64_t i = mips.begin; i < mips.end; ++i) {
        Tracking::Mip& mip = tracking.mips[i];
        const bool again = (tracking.wanted_mips >> i & 1) != 0;
        if (again && mip.wanted != state && !(is_read(mip.wanted) && is_read(state))) {
            fail(resource.name(), resource.is_buffer() ? "" : text(", mip ", i, ","),
                 " is written and also used in another way by one command");
        }
        mip.wanted = again ? mip.wanted | state : state;
        tracking.wanted_mips |= 1U << i;
    }
}

void Barriers::use_as_copy_target(Resource& resource, Extent extent) {
    const Extent mips = resource.is_buffer() ? resource.all_mips() : extent;
    Extent& copied = resource.tracking.copied;
    // There is no barrier from COPY_DEST to itself, and vkd3d does not order copies, so overlapping copies are
    // separated by a transition to COPY_SOURCE and back.
    if (!resource.mapped() && extent.begin < copied.end && copied.begin < extent.end) {
        use(resource, D3D12_RESOURCE_STATE_COPY_SOURCE);
        record();
    }
    copied = copied.begin == copied.end
                 ? extent
                 : Extent{std::min(copied.begin, extent.begin), std::max(copied.end, extent.end)};
    use(resource, D3D12_RESOURCE_STATE_COPY_DEST, mips);
}

void Barriers::record() {
    ID3D12GraphicsCommandList& list = queue_.list();
    barriers_.clear();
    needs_uav_barrier_ = false;
    for (const auto& resource : used_) {
        if (resource->device().options.validate) check_queue(*resource);
    }
    for (const auto& resource : used_) add_barriers(*resource);

    // One barrier for all UAVs costs a GPU no more than one for a single resource.
    if (needs_uav_barrier_) {
        barriers_.push_back({D3D12_RESOURCE_BARRIER_TYPE_UAV});
        ++uav_epoch_;
    }
    for (const auto& resource : used_) {
        Tracking& tracking = resource->tracking;
        for (std::uint32_t i = 0; i < resource->texture().mips; ++i) {
            if (tracking.wanted_mips >> i & 1) tracking.mips[i].uav_epoch = uav_epoch_;
        }
    }
    if (!barriers_.empty()) list.ResourceBarrier(static_cast<UINT>(barriers_.size()), barriers_.data());
    start();
}

void Barriers::add_barriers(Resource& resource) {
    Tracking& tracking = resource.tracking;
    if (tracking.batch != queue_.batch()) {
        queue_.keep(resource.shared_from_this());
        tracking.batch = queue_.batch();
        tracking.changed = false;
        if (buffers_decay && resource.is_buffer() && !resource.mapped()) tracking.mips[0] = {};
    }
    if (resource.mapped()) return;

    const std::span mips(tracking.mips.data(), resource.texture().mips);
    const bool whole =
        tracking.wanted_mips == (1U << mips.size()) - 1 && std::ranges::all_of(mips, [&](const auto& mip) {
            return mip.state == mips[0].state && mip.wanted == mips[0].wanted;
        });
    for (UINT i = 0; i < mips.size(); ++i) {
        if (!(tracking.wanted_mips >> i & 1)) continue;
        Tracking::Mip& mip = mips[i];
        const D3D12_RESOURCE_STATES next = next_state(resource, mip);
        if (next == mip.state) {
            needs_uav_barrier_ |= next == D3D12_RESOURCE_STATE_UNORDERED_ACCESS && mip.uav_epoch == uav_epoch_;
        } else if (!whole) {
            for (UINT layer = 0; layer < resource.texture().layers; ++layer) {
                add_transition(resource, layer * resource.texture().mips + i, mip.state, next);
            }
        } else if (i == 0) {
            add_transition(resource, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, mip.state, next);
        }
        tracking.changed |= next != mip.state || !is_read(next);
        mip.state = next;
    }

    if (std::ranges::count(mips, D3D12_RESOURCE_STATE_COPY_DEST, &Tracking::Mip::state) == 0) tracking.copied = {};
    if (tracking.tables > 0 &&
        !std::ranges::all_of(mips, [&](const auto& mip) { return (mip.state & table_state()) == table_state(); })) {
        unreadable_in_tables_.push_back(resource.shared_from_this());
    }
}

void Barriers::add_transition(const Resource& resource, UINT subresource, D3D12_RESOURCE_STATES from,
                              D3D12_RESOURCE_STATES to) {
    D3D12_RESOURCE_BARRIER& barrier = barriers_.emplace_back();
    barrier.Transition = {resource.d3d(), subresource, from, to};
}

void Barriers::check_queue(const Resource& resource) const {
    const Tracking& tracking = resource.tracking;
    const auto graphics_only = D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE | D3D12_RESOURCE_STATE_RENDER_TARGET |
                               D3D12_RESOURCE_STATE_DEPTH_WRITE;
    bool changes = tracking.changed;
    for (std::uint32_t i = 0; i < resource.texture().mips && !resource.mapped(); ++i) {
        if (!(tracking.wanted_mips >> i & 1)) continue;
        const Tracking::Mip& mip = tracking.mips[i];
        changes |= !is_read(mip.wanted) || next_state(resource, mip) != mip.state;
        if (queue_.kind() == QueueKind::compute && ((mip.state | mip.wanted) & graphics_only)) {
            fail(resource.name(), " is in a state of pixel shaders or targets, which the compute queue cannot touch");
        }
    }
    if (changes && queue_.races_with(tracking.batch)) {
        fail(resource.name(), " is used by two queues with no fence between them: call wait_for");
    }
}

void Barriers::restore_tables() {
    if (unreadable_in_tables_.empty()) return;
    start();
    for (const auto& resource : std::exchange(unreadable_in_tables_, {})) use(*resource, table_state());
    record();
}

D3D12_RESOURCE_STATES Barriers::table_state() const {
    return queue_.kind() == QueueKind::direct ? any_shader_resource : D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE;
}

}  // namespace burnish::gpu
