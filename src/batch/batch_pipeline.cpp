// All stages of a batch, at work at once:
//
//     loading threads -> [queue] -> a thread for each device -> [queue] -> encoding threads
#include <atomic>
#include <future>
#include <map>
#include <thread>

#include "batch/render_stage.h"

namespace burnish {
namespace batch {
namespace {

using Devices = std::array<std::unique_ptr<BatchDevice>, 16>;

/// Preparing a scene keeps a device's thread busier than drawing it keeps a large GPU. Each device takes its share of
/// the GPU's memory, though, and needs several workers to keep it fed.
std::size_t devices_for(const BatchOptions& options, const AdapterInfo& adapter) {
    if (options.devices != 0) return options.devices;
    constexpr std::uint64_t memory_for_each = std::uint64_t{16} << 30U;
    return adapter.software ? 1
                            : std::min<std::uint64_t>({adapter.memory_bytes / memory_for_each, options.workers / 4, 3});
}

/// One run. After an exception that no job takes, each stage only empties its queue, so that no thread stays waiting.
class Pipeline {
public:
    Pipeline(const BatchOptions& options, JobLoader& loader, Devices& devices, BatchHost& host)
        : options_(options), loader_(loader), devices_(devices), host_(host) {}

    void run() {
        std::vector<std::jthread> encoders;
        std::optional<std::jthread> renderer;
        std::vector<std::jthread> loaders;
        // From the last stage to the first, so that each has someone to take its work even if a thread cannot start.
        guarded([&] {
            for (unsigned i = 0; i < options_.workers; ++i) encoders.emplace_back([this] { encode_views(); });
            renderer.emplace([this] { render_jobs(0); });
            for (unsigned i = 0; i < options_.workers; ++i) loaders.emplace_back([this] { load_jobs(); });
        });
        loaders.clear();
        loaded_.close();
        renderer.reset();
        drawn_.close();
        encoders.clear();
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    void guarded(const std::function<void()>& work) {
        try {
            work();
        } catch (...) {
            if (!stopped_.exchange(true)) failure_ = std::current_exception();
        }
    }

    void load_jobs() {
        guarded([this] {
            while (!stopped_) {
                std::optional<NumberedJob> next = host_.next_job();
                if (!next) return;
                // A task ends when the last stage lets go of it.
                const std::shared_ptr<Task> task(new Task(std::move(*next)), [this](Task* ended) {
                    const std::unique_ptr<Task> owner(ended);
                    if (!stopped_) guarded([&] { end(*owner); });
                });
                std::optional<LoadedJob> job = loader_.load(task, host_);
                if (!job) continue;
                const std::size_t bytes = job->bytes;
                loaded_.push(std::move(*job), bytes);
            }
        });
    }

    /// Starts the thread of the next device once it finds that it cannot keep up.
    void render_jobs(std::size_t index) {
        std::jthread next_device;
        // They outlive guarded(), so that no task ends before the run is known to have stopped.
        std::optional<RenderStage> stage;
        std::shared_ptr<Task> task;
        guarded([&] {
            if (!make_device(index)) return;
            stage.emplace(*devices_[index], host_, drawn_);
            const std::size_t wanted = devices_for(options_, devices_[index]->renderer.adapter());
            while (std::optional<LoadedJob> job = next_loaded(*stage)) {
                if (stopped_) return;
                task = job->task;
                stage->render(std::move(*job));
                task.reset();
                if (index + 1 < wanted && !next_device.joinable() && !loaded_.empty())
                    next_device = std::jthread([this, index] { render_jobs(index + 1); });
            }
        });
        while (stopped_ && loaded_.pop()) continue;
    }

    std::optional<LoadedJob> next_loaded(RenderStage& stage) {
        if (std::optional<LoadedJob> job = loaded_.pop(false)) return job;
        stage.flush();  // Rather than leave finished views waiting for a slow file, or for a job that never comes.
        return loaded_.pop();
    }

    /// The run can do without any but the first.
    bool make_device(std::size_t index) try {
        if (!devices_[index]) devices_[index] = std::make_unique<BatchDevice>(options_.device);
        host_.device_ready();
        return true;
    } catch (const Error& error) {
        if (index > 0) return false;
        host_.device_failed(error);
        throw;
    }

    void encode_views() {
        while (const std::optional<PendingView> pending = drawn_.pop()) {
            Task& task = *pending->task;
            if (stopped_ || task.failed()) continue;
            guarded([&] {
                task.attempt("encode", [&] { host_.store(task.numbered, pending->view, encode_view(*pending)); });
            });
        }
    }

    void end(Task& task) {
        if (task.job.makes_set() && !task.job.samples && !task.failed()) {
            task.attempt("encode",
                         [&] { host_.store(task.numbered, task.cameras.views.size(), encode_camera_files(task)); });
        }
        task.update([&](JobResult& result) { host_.job_ended(task.numbered, std::move(result)); });
    }

    const BatchOptions& options_;
    JobLoader& loader_;
    Devices& devices_;
    BatchHost& host_;
    std::atomic<bool> stopped_ = false;
    std::exception_ptr failure_;
    BoundedQueue<LoadedJob> loaded_{options_.queue_bytes / 4 * 3, 64};
    BoundedQueue<PendingView> drawn_{options_.queue_bytes / 4, 8192};
};

/// Takes jobs from a list, and keeps their files in memory. Another thread may follow it, and stop it.
class ListHost : public BatchHost {
public:
    explicit ListHost(std::span<const BatchJob> jobs)
        : results(jobs.size()), jobs_(jobs), parts_(jobs.size()), shares_(jobs.size()) {}

    std::optional<NumberedJob> next_job() override {
        const std::size_t number = taken_++;
        if (stopped || number >= jobs_.size()) return std::nullopt;
        return NumberedJob{number, jobs_[number]};
    }

    void store(const NumberedJob& job, std::size_t part, std::vector<EncodedFile> files) override {
        if (stopped) throw Error(Error::Kind::usage, "the batch was stopped");
        const std::scoped_lock lock(mutex_);
        parts_[job.number][part] = std::move(files);
    }

    void job_ended(const NumberedJob& job, JobResult result) override {
        for (auto& [part, files] : std::exchange(parts_[job.number], {})) {
            if (result.error.empty()) std::ranges::move(files, back_inserter(result.files));
        }
        results[job.number] = std::move(result);
        job_progress(job, 1);
    }

    void job_progress(const NumberedJob& job, float share) override {
        const std::scoped_lock lock(mutex_);
        done_ += static_cast<double>(share) - std::exchange(shares_[job.number], share);
    }

    [[nodiscard]] float share_done() {
        const std::scoped_lock lock(mutex_);
        return static_cast<float>(done_ / static_cast<double>(jobs_.size()));
    }

    std::vector<JobResult> results;
    std::atomic<bool> stopped = false;

private:
    std::span<const BatchJob> jobs_;
    std::atomic<std::size_t> taken_ = 0;
    std::mutex mutex_;
    std::vector<std::map<std::size_t, std::vector<EncodedFile>>> parts_;
    std::vector<float> shares_;
    double done_ = 0;  ///< Their sum.
};

}  // namespace
}  // namespace batch

struct Batch::State {
    BatchOptions options;
    batch::JobLoader loader;
    batch::Devices devices;
};

Batch::Batch(BatchOptions options) : state_(std::make_unique<State>()) {
    if (options.workers == 0 || options.devices > state_->devices.size())
        throw Error(Error::Kind::usage, "a batch needs at least 1 worker, and takes at most 16 devices");
    state_->options = std::move(options);
}

Batch::~Batch() = default;

std::vector<JobResult> Batch::run(std::span<const BatchJob> jobs, const ProgressCallback& progress) {
    batch::ListHost host(jobs);
    std::future<void> running = std::async(std::launch::async, [&] { run(host); });
    try {
        while (progress && !jobs.empty()) {
            const bool done = running.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
            progress("scenes", host.share_done());
            if (done) break;
        }
    } catch (...) {
        host.stopped = true;
        throw;
    }
    running.get();
    return std::move(host.results);
}

void Batch::run(BatchHost& host) try {
    batch::Pipeline(state_->options, state_->loader, state_->devices, host).run();
} catch (const Error&) {
    state_->devices = {};
    throw;
}

}  // namespace burnish
