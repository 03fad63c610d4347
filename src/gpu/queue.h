// A command queue, its fence, and the command lists that are on their way through it.
#pragma once

#include <deque>
#include <map>

#include "gpu/pass_timer.h"

namespace burnish::gpu {

/// Work is recorded in batches. A batch has its own allocator and timestamps, and keeps all that it uses alive until
/// the fence reaches its number. That one rule is the deferred release of every resource, descriptor and upload page.
class Queue {
public:
    static constexpr std::size_t frames_in_flight = 3;

    Queue(Device& device, QueueKind kind);
    ~Queue();
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;

    [[nodiscard]] QueueKind kind() const { return kind_; }
    [[nodiscard]] ID3D12CommandQueue& d3d() const { return *queue_.get(); }

    /// The list that is being recorded, and its number. Both open one if need be.
    ID3D12GraphicsCommandList& list();
    std::uint64_t batch();
    [[nodiscard]] bool is_open(std::uint64_t batch) const { return open_ && open_->number == batch; }

    /// Keeps an object alive until the open batch has run.
    void keep(std::shared_ptr<const void> object);
    /// The same until the whole frame has run.
    void keep_for_frame(std::shared_ptr<const void> object);

    /// Gives the list the device's present shader-visible heaps. Returns true if it had others, or none: then no table
    /// is set any more.
    bool set_descriptor_heaps();

    void begin_pass(std::string_view name);
    [[nodiscard]] bool half_full() const { return open_ && open_->timer.half_full(); }

    void submit();
    void discard();
    /// Submits, and carries on with the same pass.
    void split();
    void end_frame();
    [[nodiscard]] std::uint64_t frame() const { return frame_; }

    /// Lets go of the batches that have run.
    void retire();
    [[nodiscard]] bool finished(std::uint64_t batch) const { return fence_->GetCompletedValue() >= batch; }
    /// Each of these submits if need be, and blocks the CPU.
    void wait(std::uint64_t batch);
    void wait_for_oldest();
    void wait_until_idle();
    /// Like wait_until_idle(), but the current pass goes on in the next batch.
    void drain();
    /// Makes this queue wait on the GPU. The CPU goes on.
    void wait_for(Queue& other);
    /// Whether a batch of another queue may still be running when this one's next command does.
    [[nodiscard]] bool races_with(std::uint64_t batch) const;

    [[nodiscard]] const Timings& timings() const { return timings_; }
    [[nodiscard]] double waited_ms() const { return waited_ms_; }
    /// For a report of removal: the last pass that finished, and the first that did not.
    [[nodiscard]] std::string describe_progress() const;

    bool counting = false;  ///< A query is under way, so the command list must not end.

private:
    struct Batch {
        Com<ID3D12CommandAllocator> allocator;
        PassTimer timer;
        std::uint64_t number = 0;  ///< Also its fence value.
        bool ends_frame = false;
        std::vector<std::shared_ptr<const void>> kept;
    };

    void open();
    /// Returns the reason if the device was removed instead.
    HRESULT block_until(std::uint64_t batch);
    void publish_timings();

    Device& owner_;
    std::shared_ptr<Device::State> device_;
    QueueKind kind_;
    Com<ID3D12CommandQueue> queue_;
    Com<ID3D12Fence> fence_;
    std::uint64_t ticks_per_second_ = 1;

    std::unique_ptr<Batch> open_;
    std::deque<std::unique_ptr<Batch>> running_;
    std::vector<std::unique_ptr<Batch>> spare_;
    Com<ID3D12GraphicsCommandList> list_;
    std::array<ID3D12DescriptorHeap*, 2> heaps_{};
    std::uint64_t submitted_ = 0;
    std::map<const Queue*, std::uint64_t> awaited_;  ///< The last batch of each other queue that this has waited for.

    std::uint64_t frame_ = 0;
    std::array<std::uint64_t, frames_in_flight> frame_ends_{};  ///< The last batch of each slot's last frame.
    std::vector<std::shared_ptr<const void>> kept_for_frame_;

    Timings adding_up_;
    Timings timings_;
    std::string last_finished_pass_;
    double waited_ms_ = 0;
};

}  // namespace burnish::gpu
