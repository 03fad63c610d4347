// Transient resources: scratch memory that passes borrow, and that later passes reuse.
#pragma once

#include "gpu/tracked_resource.h"

namespace burnish::gpu {

/// A borrower's handles count references apart from the pool's and the command lists'. When they are gone the resource
/// can be lent again at once, because the barriers order its next use after its last.
class TransientPool {
public:
    explicit TransientPool(Device& device) : device_(device) {}

    Texture borrow(std::string_view name, const TextureDesc& desc);
    Buffer borrow(std::string_view name, BufferDesc desc);

    /// Lets go of what has not been asked for in the last few frames.
    void end_frame();
    /// Lets go of all that is not lent.
    void release_idle();

private:
    struct Entry {
        std::shared_ptr<Resource> resource;
        std::weak_ptr<Resource> loan;
        std::uint32_t idle_frames = 0;
    };

    template <class Desc, class Matches>
    std::shared_ptr<Resource> lend(std::string_view name, const Desc& desc, Matches matches);

    Device& device_;
    std::vector<Entry> entries_;
};

}  // namespace burnish::gpu
