#include "batch/render_stage.h"

#include <burnish/files.h>
#include <burnish/setting_table.h>

#include <algorithm>

#include "batch/camera_file.h"
#include "common/console.h"

namespace burnish::app {
namespace {

/// Enough for the GPU to stay busy while the next scene is uploaded.
constexpr std::size_t pictures_in_flight = 4;

/// Runs `work`, whose time goes to `stage` and whose failure is the task's, unless it is the loss of the device.
template <class Work>
void on_account_of(Task& task, const char* stage, Work work) {
    const Stopwatch watch;
    try {
        work();
    } catch (const std::exception& exception) {
        const auto* error = dynamic_cast<const Error*>(&exception);
        if (error != nullptr && error->kind() == Error::Kind::device_lost) throw;
        task.fail(describe(exception));
    }
    task.add_time(stage, watch.ms());
}

/// Channels that hold measurements are never squeezed into 8 bits.
Path picture_name(const Job& job, std::size_t view, Show show, const std::string& channel) {
    if (!job.writes_set()) return job.output;
    const bool measured = !job.channels.empty() && (show == Show::depth || show == Show::normal || show == Show::id);
    const std::string format = measured && !holds_linear("picture" + job.format) ? ".npy" : job.format;
    return job.output / fmt::format("{:03}{}{}", view, show == Show::beauty ? "" : "." + channel, format);
}

}  // namespace

RenderStage::RenderStage(Links links) : links_(std::move(links)), renderer_(links_.make_renderer()) {}

void RenderStage::render(LoadedJob job) {
    const std::shared_ptr<Task> task = job.task;
    try {
        start_job(std::move(job));
    } catch (const Error&) {
        recover(task);
    }
}

void RenderStage::flush() {
    try {
        finish_until(0);
    } catch (const Error&) {
        recover(nullptr);
    }
}

void RenderStage::start_job(LoadedJob job) {
    Task& task = *job.task;
    on_account_of(task, "upload", [&] {
        if (job.environment != environment_) renderer_->set_environment(*job.environment);
        environment_ = job.environment;
        renderer_->set_scene(std::move(job.scene));
    });
    if (!task.failed()) start_pictures(job.task, job.settings);
    task.set_all_started(true);
}

void RenderStage::start_pictures(const std::shared_ptr<Task>& task, const Settings& base) {
    const Job& job = task->job;
    const auto announce = [&](const Path& name) {
        task->update([&](Outcome& outcome) { outcome.files.push_back(name); });
        return PendingFile{task, name};
    };
    Views views;
    on_account_of(*task, "render", [&] { views = plan_views(job.views, base, *renderer_, to_text(job.output)); });

    const std::vector<std::string> channels =
        job.channels.empty() ? std::vector{format_setting(base, "show")} : job.channels;
    std::vector<ViewRecord> records(views.settings.size());
    for (std::size_t view = 0; view < records.size() && !task->failed(); ++view) {
        finish_until(pictures_in_flight - 1);
        on_account_of(*task, "render", [&] {
            Settings settings = views.settings[view];
            std::vector<Path> names;
            std::vector<Output> outputs;
            for (const std::string& channel : channels) {
                apply_setting(settings, "show", channel);
                names.push_back(picture_name(job, view, settings.show, channel));
                outputs.push_back({settings.show, holds_linear(names.back()) ? Encoding::linear : Encoding::srgb8});
                records[view].files.emplace_back(channel, to_text(names.back().filename()));
            }
            const std::vector<PendingPicture> pictures = renderer_->start(settings, outputs);
            for (std::size_t index = 0; index < pictures.size(); ++index) {
                in_flight_.push_back({announce(names[index]), pictures[index]});
                if (outputs[index].show == Show::depth && outputs[index].encoding == Encoding::linear)
                    in_flight_.back().file.scale = views.space.scale;
            }
            records[view].viewpoint = renderer_->viewpoint(settings);
        });
    }
    if (!job.writes_set() || task->failed()) return;
    on_account_of(*task, "render", [&] {
        PendingFile file = announce(job.output / "cameras.json");
        file.text = camera_file_text(job.scene, renderer_->scene(), views, records);
        links_.deliver(std::move(file));
    });
}

void RenderStage::finish_until(std::size_t left_in_flight) {
    for (; in_flight_.size() > left_in_flight; in_flight_.pop_front()) {
        InFlight& oldest = in_flight_.front();
        on_account_of(*oldest.file.task, "read_back", [&] { oldest.file.picture = renderer_->finish(oldest.picture); });
        links_.deliver(std::move(oldest.file));
    }
}

void RenderStage::replace_device() {
    in_flight_.clear();
    environment_ = nullptr;
    renderer_.reset();
    renderer_ = links_.make_renderer();
}

/// Any job in flight may be the cause, so each is tried again by itself. Only one that loses the device then fails.
void RenderStage::recover(const std::shared_ptr<Task>& current) {
    warn("the device was lost; making a new one");
    std::vector<std::shared_ptr<Task>> suspects;
    for (const InFlight& picture : in_flight_) suspects.push_back(picture.file.task);
    if (current) suspects.push_back(current);
    suspects.erase(std::unique(suspects.begin(), suspects.end()), suspects.end());
    for (const auto& task : suspects) task->set_all_started(false);
    replace_device();

    for (const auto& task : suspects) {
        std::optional<LoadedJob> job = task->failed() ? std::nullopt : links_.reload(task);
        if (!job) continue;
        task->update([](Outcome& outcome) { outcome.files.clear(); });
        try {
            start_job(std::move(*job));
            finish_until(0);
        } catch (const Error& error) {
            task->fail(error.what());
            replace_device();
        }
    }
}

}  // namespace burnish::app
