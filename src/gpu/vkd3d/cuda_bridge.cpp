// Direct3D copies into a buffer that both APIs see, and CUDA copies out of it. The second copy takes little time, and
// gives memory that does not depend on the renderer, or that is the caller's own.
#include "gpu/cuda_bridge.h"

#include <unistd.h>

#include <bit>
#include <map>
#include <optional>

#include "gpu/failure.h"
#include "gpu/vkd3d/cuda_driver.h"
#include "gpu/vkd3d/exported_buffer.h"

namespace burnish::gpu {
namespace {

constexpr std::uint64_t least_shared_bytes = std::uint64_t{2} << 20;
constexpr std::uint64_t most_shared_bytes = std::uint64_t{256} << 20;
constexpr std::uint64_t most_idle_bytes = std::uint64_t{1} << 30;

/// The primary context of an adapter.
class CudaContext {
public:
    explicit CudaContext(const AdapterInfo& adapter) {
        int count = 0;
        cuda.check(cuda.count_devices(&count), "count its devices");
        for (; ordinal < count; ++ordinal) {
            std::array<std::uint8_t, VK_UUID_SIZE> uuid{};
            cuda.check(cuda.get_device(&device_, ordinal), "open a device");
            cuda.check(cuda.get_uuid(uuid.data(), device_), "identify a device");
            if (!uuid_text(uuid).starts_with(adapter.luid)) continue;
            cuda.check(cuda.retain_context(&context_, device_), "make a context");
            return;
        }
        throw Error(Error::Kind::no_device, "the renderer's adapter, " + adapter.name +
                                                ", is not among the GPUs that CUDA sees; choose another adapter");
    }
    ~CudaContext() { cuda.release_context(device_); }
    CudaContext(const CudaContext&) = delete;
    CudaContext& operator=(const CudaContext&) = delete;

    /// While this lives, the thread's calls go to the context.
    class Current {
    public:
        explicit Current(const CudaContext& context)
            : cuda_(context.cuda), pushed_(cuda_.push_context(context.context_) == 0) {}
        ~Current() {
            void* popped = nullptr;
            if (pushed_) cuda_.pop_context(&popped);
        }

    private:
        const CudaDriver& cuda_;
        bool pushed_;
    };

    /// Waits for any kernel that still uses the memory. It fails only where CUDA has ended, and the memory with it.
    void free(std::byte* memory) const {
        const Current current(*this);
        cuda.synchronize();
        cuda.free(memory);
    }

    const CudaDriver& cuda = cuda_driver();
    int ordinal = 0;

private:
    int device_ = 0;
    void* context_ = nullptr;
};

/// Keeps blocks that were let go of, as CUDA takes about as long to free and allocate them as a batch takes to draw.
class IdleBlocks {
public:
    explicit IdleBlocks(std::shared_ptr<const CudaContext> context) : context_(std::move(context)) {}
    ~IdleBlocks() { clear(); }

    /// False if there is no room for it.
    bool keep(std::byte* block, std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        if (bytes_ + bytes > most_idle_bytes) return false;
        blocks_.emplace(bytes, block);
        bytes_ += bytes;
        return true;
    }

    /// Null if there is no block of this size. The caller's sizes have then changed, so the other blocks are freed.
    std::byte* take(std::size_t bytes) {
        const std::scoped_lock lock(mutex_);
        const auto found = blocks_.extract(bytes);
        if (!found) {
            clear();
            return nullptr;
        }
        bytes_ -= bytes;
        return found.mapped();
    }

private:
    void clear() {
        for (const auto& [bytes, block] : blocks_) context_->free(block);
        blocks_.clear();
        bytes_ = 0;
    }

    std::shared_ptr<const CudaContext> context_;
    std::mutex mutex_;
    std::multimap<std::size_t, std::byte*> blocks_;
    std::uint64_t bytes_ = 0;
};

/// One buffer as both APIs see it.
class SharedBuffer {
public:
    SharedBuffer(const CudaContext& context, Device& device, std::uint64_t size) : context_(context) {
        const ExportedBuffer exported = export_buffer(device, "the buffer shared with CUDA", size);
        buffer = exported.buffer;
        const CudaDriver& cuda = context.cuda;
        const CudaDriver::Import import{
            .handle = {exported.file}, .bytes = exported.memory_bytes, .dedicated = exported.dedicated};
        int status = cuda.import_memory(&imported_, &import);
        if (status != 0) close(exported.file);  // CUDA owns it only after a success.
        cuda.check(status, "import the renderer's memory");

        const CudaDriver::Mapping mapping{.bytes = size};
        std::byte* first = nullptr;
        status = cuda.map_memory(&first, imported_, &mapping);
        if (status != 0) cuda.destroy_import(imported_);
        cuda.check(status, "map the renderer's memory");
        memory = {first, size};
    }
    ~SharedBuffer() {
        const CudaContext::Current current(context_);
        context_.free(memory.data());
        context_.cuda.destroy_import(imported_);
    }
    SharedBuffer(const SharedBuffer&) = delete;
    SharedBuffer& operator=(const SharedBuffer&) = delete;

    Buffer buffer;
    std::span<std::byte> memory;

private:
    const CudaContext& context_;
    void* imported_ = nullptr;
};

}  // namespace

struct CudaBridge::State {
    explicit State(Graph& graph) : graph(graph), context(std::make_shared<CudaContext>(graph.device().adapter())) {}

    /// Empties the shared buffer into `targets`, whose bytes lie in it one after another.
    void deliver(const std::vector<std::span<std::byte>>& targets) {
        const CudaDriver& cuda = context->cuda;
        graph.wait();
        // Kernels on any stream may still be reading what the targets held before.
        cuda.check(cuda.synchronize(), "finish its earlier work");
        const std::byte* source = shared->memory.data();
        for (const std::span<std::byte> target : targets) {
            cuda.check(cuda.copy(target.data(), source, target.size()), "copy the views");
            source += target.size();
        }
        cuda.check(cuda.synchronize(), "copy the views");
    }

    Graph& graph;
    std::shared_ptr<const CudaContext> context;
    std::shared_ptr<IdleBlocks> idle = std::make_shared<IdleBlocks>(context);
    std::optional<SharedBuffer> shared;
};

CudaBridge::CudaBridge(Graph& graph) : state_(std::make_unique<State>(graph)) {}
CudaBridge::~CudaBridge() = default;

int CudaBridge::device() const {
    return state_->context->ordinal;
}

std::shared_ptr<std::byte> CudaBridge::allocate(std::size_t bytes) {
    if (bytes == 0) return {};
    const CudaDriver& cuda = state_->context->cuda;
    std::byte* block = state_->idle->take(bytes);
    if (!block) {
        const CudaContext::Current current(*state_->context);
        cuda.check(cuda.allocate(&block, bytes), text("allocate ", bytes >> 20, " MiB"));
    }
    return {block, [context = state_->context, idle = std::weak_ptr(state_->idle), bytes](std::byte* unused) {
                const auto blocks = idle.lock();
                if (!blocks || !blocks->keep(unused, bytes)) context->free(unused);
            }};
}

void CudaBridge::copy(std::span<const Copy> copies) {
    State& state = *state_;
    const CudaContext::Current current(*state.context);
    std::uint64_t total = 0;
    for (const Copy& copy : copies) total += copy.target.size();
    const std::uint64_t size = std::clamp(std::bit_ceil(total), least_shared_bytes, most_shared_bytes);
    if (!state.shared || state.shared->memory.size() < size)
        state.shared.emplace(*state.context, state.graph.device(), size);

    std::vector<std::span<std::byte>> waiting;
    std::uint64_t used = 0;
    for (const auto& [target, source] : copies) {
        for (std::uint64_t done = 0; done < target.size();) {
            if (used == size) {
                state.deliver(std::exchange(waiting, {}));
                used = 0;
            }
            const std::uint64_t bytes = std::min(target.size() - done, size - used);
            state.graph.copy(state.shared->buffer, used, source, done, bytes);
            waiting.push_back(target.subspan(done, bytes));
            used += bytes;
            done += bytes;
        }
    }
    state.deliver(waiting);
}

}  // namespace burnish::gpu
