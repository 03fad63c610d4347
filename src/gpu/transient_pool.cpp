#include "gpu/transient_pool.h"

#include <algorithm>

namespace burnish::gpu {

template <class Desc, class Matches>
std::shared_ptr<Resource> TransientPool::lend(std::string_view name, const Desc& desc, Matches matches) {
    const auto free = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return entry.loan.expired() && matches(*entry.resource); });
    Entry& entry = free != entries_.end()
                       ? *free
                       : entries_.emplace_back(Entry{std::make_shared<Resource>(device_.state(), name, desc)});
    entry.resource->rename(name);
    entry.idle_frames = 0;
    // An aliasing pointer with a reference count of its own, so that the loan expires with the borrower's last handle.
    std::shared_ptr<Resource> loan(std::make_shared<std::shared_ptr<Resource>>(entry.resource), entry.resource.get());
    entry.loan = loan;
    return loan;
}

Texture TransientPool::borrow(std::string_view name, const TextureDesc& desc) {
    return Texture(
        lend(name, desc, [&](const Resource& other) { return !other.is_buffer() && other.texture() == desc; }));
}

Buffer TransientPool::borrow(std::string_view name, BufferDesc desc) {
    // No barrier orders the CPU's use of mapped memory, so that is never handed on.
    if (desc.memory != Memory::device) return device_.create_buffer(name, desc);
    desc.count = std::max<std::uint64_t>(desc.count, 1);
    return Buffer(lend(name, desc, [&](const Resource& other) { return other.buffer() == desc; }));
}

void TransientPool::end_frame() {
    constexpr std::uint32_t most_idle_frames = 4;
    for (Entry& entry : entries_) entry.idle_frames = entry.loan.expired() ? entry.idle_frames + 1 : 0;
    std::erase_if(entries_, [](const Entry& entry) { return entry.idle_frames > most_idle_frames; });
}

void TransientPool::release_idle() {
    std::erase_if(entries_, [](const Entry& entry) { return entry.loan.expired(); });
}

}  // namespace burnish::gpu
