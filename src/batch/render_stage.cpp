#include "batch/render_stage.h"

#include <fmt/format.h>

std::optional<std::string> burnish::exposure_note(const Settings& settings, float ev) {
    if (!settings.exposure.is_default() || ev == 0) return std::nullopt;
    return fmt::format("the scene's light is too {} for an exposure of 0, so it is {}; --exposure sets another",
                       ev < 0 ? "strong" : "weak", ev);
}

namespace burnish::batch {
namespace {

/// Views are drawn together until their arrays take this much. It fills a GPU, and lets the encoders start early.
constexpr std::size_t group_bytes = 16U << 20U;

std::size_t bytes_of_view(const Task& task, Size size) {
    std::size_t bytes = 0;
    for (const SetChannel& channel : task.channels) bytes += array_format(channel.output).view_bytes(size);
    return bytes;
}

std::size_t group_length(const Task& task, std::size_t first) {
    const std::vector<ViewRecord>& views = task.cameras.views;
    const Size size = views[first].size;
    const std::size_t most = std::min(group_bytes / bytes_of_view(task, size), views.size() - first);
    std::size_t count = 1;
    while (count < most && views[first + count].size == size) ++count;
    return count;
}

}  // namespace

BatchDevice::BatchDevice(const DeviceOptions& options)
    : on_warning_(options.on_warning),
      renderer({.adapter = options.adapter, .validate = options.validate, .on_warning = [this](std::string_view text) {
                    warn(text);
                }}) {}

void BatchDevice::work_for(Task* task) {
    const std::scoped_lock lock(mutex_);
    task_ = task;
}

void BatchDevice::warn(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    if (task_ != nullptr) return task_->warn(text);
    if (on_warning_) on_warning_(text);
}

void RenderStage::on_device(Task& task, const char* stage, std::size_t views, const std::function<void()>& work) {
    for (const InFlight& flight : in_flight_) views += flight.count;
    host_.device_busy(task.numbered, task.view_seconds * static_cast<double>(std::max<std::size_t>(views, 1)));
    device_.work_for(&task);
    std::exception_ptr loss;
    task.attempt(stage, [&] {
        try {
            work();
        } catch (const Error& error) {
            if (error.kind() != Error::Kind::device_lost) throw;
            loss = std::current_exception();
            host_.device_failed(error);
        }
    });
    device_.work_for(nullptr);
    if (loss) std::rethrow_exception(loss);
    host_.device_idle(task.numbered);
}

void RenderStage::render(LoadedJob job) {
    Task& task = *job.task;
    Renderer& renderer = device_.renderer;
    task.view_seconds = host_.time_limit(task.numbered, job.settings, renderer.adapter());
    // A step may have to wait for the views of earlier jobs, which it can do only under the same limit.
    if (!in_flight_.empty() && in_flight_.back().task->view_seconds != task.view_seconds) flush();
    on_device(task, "upload", 1, [&] {
        if (job.environment != device_.environment) renderer.set_environment(*job.environment);
        device_.environment = job.environment;
        renderer.set_scene(std::move(job.scene));
    });
    SetPlan plan;
    if (!task.failed()) on_device(task, "render", 1, [&] { plan = plan_set(job, renderer); });

    for (std::size_t first = 0; first < plan.views.size() && !task.failed();) {
        InFlight flight{job.task, first, group_length(task, first), job.settings.exposure};
        plan.settings.size = task.cameras.views[first].size;
        on_device(task, "render", flight.count, [&] {
            flight.views =
                renderer.start_views(plan.settings, {std::span(plan.views).subspan(first, flight.count), plan.outputs});
        });
        first += flight.count;
        if (flight.views.state) in_flight_.push_back(std::move(flight));
        finish_until(1);
        if (first < plan.views.size())
            host_.job_progress(task.numbered, static_cast<float>(first) / static_cast<float>(plan.views.size()));
    }
}

void RenderStage::finish_until(std::size_t left_in_flight) {
    while (in_flight_.size() > left_in_flight) {
        std::shared_ptr<DrawnViews> drawn;
        on_device(*in_flight_.front().task, "read_back", 0, [&] { drawn = read_back(in_flight_.front()); });
        InFlight flight = std::move(in_flight_.front());
        in_flight_.pop_front();
        if (!drawn) continue;
        const std::size_t bytes = bytes_of_view(*flight.task, flight.task->cameras.views[flight.first].size);
        const std::size_t last = flight.first + flight.count - 1;
        for (std::size_t view = flight.first; view < last; ++view) drawn_.push({flight.task, drawn, view}, bytes);
        // Whoever holds a task last writes its camera files, and this thread has better things to do.
        drawn_.push({std::move(flight.task), drawn, last}, bytes);
    }
}

std::shared_ptr<DrawnViews> RenderStage::read_back(const InFlight& flight) {
    Task& task = *flight.task;
    auto drawn = std::make_shared<DrawnViews>(DrawnViews{flight.first});
    std::vector<std::span<std::byte>> arrays;
    for (const SetChannel& channel : task.channels) {
        const std::size_t bytes =
            array_format(channel.output).view_bytes(task.cameras.views[flight.first].size) * flight.count;
        arrays.emplace_back(drawn->arrays.emplace_back(new std::byte[bytes]).get(), bytes);
    }
    const std::vector<float> exposures = device_.renderer.finish_views(flight.views, arrays);
    if (const auto note = exposure_note({.exposure = flight.asked_for}, exposures.front())) task.warn(*note);
    return drawn;
}

}  // namespace burnish::batch
