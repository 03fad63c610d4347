#include "gpu/queue.h"

#include <algorithm>
#include <chrono>

#include "gpu/failure.h"
#include "gpu/graph_state.h"

namespace burnish::gpu {
namespace {

constexpr std::size_t most_running_batches = 32;
constexpr std::uint64_t fence_of_removed_device = UINT64_MAX;

D3D12_COMMAND_LIST_TYPE list_type(QueueKind kind) {
    return kind == QueueKind::direct ? D3D12_COMMAND_LIST_TYPE_DIRECT : D3D12_COMMAND_LIST_TYPE_COMPUTE;
}

const char* queue_name(QueueKind kind) {
    return kind == QueueKind::direct ? "direct queue" : "compute queue";
}

}  // namespace

Queue::Queue(Device& device, QueueKind kind) : owner_(device), device_(device.state()), kind_(kind) {
    if (kind == QueueKind::direct) queue_ = device_->host_queue;
    if (!queue_) {
        const D3D12_COMMAND_QUEUE_DESC desc{list_type(kind)};
        device_->check(device_->d3d.CreateCommandQueue(&desc, BURNISH_OUT(queue_)), "make a command queue");
        set_name(d3d(), queue_name(kind));
    }
    device_->check(device_->d3d.CreateFence(0, D3D12_FENCE_FLAG_NONE, BURNISH_OUT(fence_)), "make a fence");
    set_name(*fence_.get(), queue_name(kind));
    UINT64 frequency = 0;
    device_->check(queue_->GetTimestampFrequency(&frequency), "read the timestamp frequency");
    ticks_per_second_ = frequency;
}

Queue::~Queue() {
    try {
        submit();  // Resources may outlive the queue, and their tracked states assume that its barriers have run.
    } catch (const Error&) {
        open_.reset();
    }
    block_until(submitted_);
}

ID3D12GraphicsCommandList& Queue::list() {
    if (!open_) open();
    return *list_.get();
}

std::uint64_t Queue::batch() {
    list();
    return open_->number;
}

void Queue::keep(std::shared_ptr<const void> object) {
    list();
    open_->kept.push_back(std::move(object));
}

void Queue::keep_for_frame(std::shared_ptr<const void> object) {
    kept_for_frame_.push_back(std::move(object));
}

void Queue::begin_pass(std::string_view name) {
    ID3D12GraphicsCommandList& commands = list();
    open_->timer.begin(commands, name);
}

void Queue::open() {
    wait(frame_ends_[frame_ % frames_in_flight]);
    if (running_.size() >= most_running_batches) wait_for_oldest();

    ID3D12Device& d3d = device_->d3d;
    if (spare_.empty()) {
        auto added = std::make_unique<Batch>(Batch{{}, PassTimer(owner_)});
        device_->check(d3d.CreateCommandAllocator(list_type(kind_), BURNISH_OUT(added->allocator)),
                       "make an allocator");
        set_name(*added->allocator.get(), queue_name(kind_));
        spare_.push_back(std::move(added));
    }
    ID3D12CommandAllocator* allocator = spare_.back()->allocator.get();
    device_->check(allocator->Reset(), "reset an allocator");
    if (list_) {
        device_->check(list_->Reset(allocator, nullptr), "reset a command list");
    } else {
        device_->check(d3d.CreateCommandList(0, list_type(kind_), allocator, nullptr, BURNISH_OUT(list_)),
                       "make a command list");
        set_name(*list_.get(), queue_name(kind_));
    }
    open_ = std::move(spare_.back());
    spare_.pop_back();
    open_->number = ++device_->batches;
    open_->ends_frame = false;
    open_->timer.reset();
    heaps_ = {};
}

bool Queue::set_descriptor_heaps() {
    list();
    const std::array heaps{device_->visible_views.heap()->d3d.get(), device_->visible_samplers.heap()->d3d.get()};
    if (std::exchange(heaps_, heaps) == heaps) return false;
    keep(device_->visible_views.heap());
    keep(device_->visible_samplers.heap());
    list_->SetDescriptorHeaps(static_cast<UINT>(heaps.size()), heaps.data());
    return true;
}

void Queue::submit() {
    if (!open_) return;
    if (counting) fail("work cannot be submitted while its primitives are counted");
    open_->timer.close(*list_.get());
    if (const HRESULT result = list_->Close(); FAILED(result)) {
        list_ = {};  // A list that failed to close cannot be reset.
        open_.reset();
        device_->check(result, "close a command list");
    }
    ID3D12CommandList* const list = list_.get();
    queue_->ExecuteCommandLists(1, &list);
    const std::uint64_t number = running_.emplace_back(std::move(open_))->number;
    device_->check(queue_->Signal(fence_.get(), number), "signal a fence");
    submitted_ = number;
    device_->check_health();
}

void Queue::discard() {
    list_ = {};
    open_.reset();
}

void Queue::split() {
    if (!open_) return;
    const std::span<const std::string> passes = open_->timer.names();
    const std::string pass = passes.empty() ? "" : passes.back();
    submit();
    if (!pass.empty()) begin_pass(pass);
}

void Queue::end_frame() {
    submit();
    if (running_.empty()) {
        publish_timings();
    } else {
        running_.back()->ends_frame = true;
        std::ranges::move(kept_for_frame_, std::back_inserter(running_.back()->kept));
    }
    kept_for_frame_.clear();
    frame_ends_[frame_++ % frames_in_flight] = submitted_;
}

void Queue::retire() {
    const std::uint64_t completed = fence_->GetCompletedValue();
    if (completed == fence_of_removed_device) device_->throw_removal(device_->platform.removal_reason(device_->d3d));
    while (!running_.empty() && running_.front()->number <= completed) {
        Batch& done = *spare_.emplace_back(std::move(running_.front()));
        running_.pop_front();
        done.kept.clear();
        done.timer.add_to(adding_up_, ticks_per_second_);
        if (!done.timer.names().empty()) last_finished_pass_ = done.timer.names().back();
        if (done.ends_frame) publish_timings();
    }
}

void Queue::publish_timings() {
    if (!adding_up_.passes.empty()) timings_ = std::exchange(adding_up_, {});
}

HRESULT Queue::block_until(std::uint64_t batch) {
    const auto start = std::chrono::steady_clock::now();
    HRESULT reason = S_OK;
    while (SUCCEEDED(reason) && !finished(batch)) {
        device_->platform.wait_briefly(*fence_.get(), batch);
        if (!finished(batch)) reason = device_->platform.removal_reason(device_->d3d);
    }
    waited_ms_ += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    return reason;
}

void Queue::wait(std::uint64_t batch) {
    if (is_open(batch)) split();
    if (const HRESULT reason = block_until(std::min(batch, submitted_)); FAILED(reason)) device_->throw_removal(reason);
    retire();
    device_->check_health();
}

void Queue::wait_for_oldest() {
    wait(running_.empty() ? batch() : running_.front()->number);
}

void Queue::wait_until_idle() {
    submit();
    wait(submitted_);
}

void Queue::drain() {
    wait(open_ && !counting ? open_->number : submitted_);
}

void Queue::wait_for(Queue& other) {
    other.submit();
    submit();
    device_->check(queue_->Wait(other.fence_.get(), other.submitted_), "wait for another queue");
    awaited_[&other] = other.submitted_;
}

bool Queue::races_with(std::uint64_t batch) const {
    return std::ranges::any_of(device_->graphs, [&](const Graph::State* graph) {
        const Queue* other = &graph->queue;
        const auto awaited = awaited_.find(other);
        if (other == this || (awaited != awaited_.end() && awaited->second >= batch)) return false;
        return other->is_open(batch) ||
               std::ranges::any_of(other->running_, [&](const auto& running) { return running->number == batch; });
    });
}

std::string Queue::describe_progress() const {
    std::string finished = last_finished_pass_;
    std::string unfinished;
    for (const auto& running : running_) {
        const std::span<const std::string> passes = running->timer.names();
        const std::size_t count = running->timer.finished();
        if (count > 0) finished = passes[count - 1];
        for (const std::string& pass : passes.subspan(count)) unfinished += (unfinished.empty() ? "" : ", ") + pass;
        if (!unfinished.empty()) break;
    }
    return text("\n  ", queue_name(kind_), ": last finished pass: ", finished.empty() ? "none" : finished,
                unfinished.empty() ? "" : "; not finished: ", unfinished);
}

}  // namespace burnish::gpu
