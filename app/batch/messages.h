// What a batch's supervisor and its rendering process say to each other.
#pragma once

#include "batch/pipes.h"
#include "batch/report.h"

namespace burnish {

BURNISH_LAST_VALUE(Show::flow)
BURNISH_LAST_VALUE(ViewLayout::Pattern::cameras)
BURNISH_LAST_VALUE(CameraFormat::colmap)
BURNISH_LAST_VALUE(DataFormat::png)
BURNISH_LAST_VALUE(FlowTo::frame)
BURNISH_FIELDS(Viewpoint, world_from_view, camera)
BURNISH_FIELDS(ViewLayout, pattern, count, orbits, cameras, camera_file, elevation, distance, fov_range, frames, fps,
               random_lighting, unit_box, seed)
BURNISH_FIELDS(BatchJob, scene, output, format, asset_root, shape, settings, views, channels, cameras, depth_format,
               depth_scale, id_format, flow_to, samples, run_shaders)
BURNISH_FIELDS(Dependencies, paths, folders)

}  // namespace burnish

namespace burnish::app {

/// The supervisor's first message.
struct PipelineSetup {
    std::string adapter;
    bool validate = false;
    unsigned workers = 1;  ///< Worker processes, and as many encoding threads.
    unsigned devices = 1;
    std::size_t queue_bytes = 0;  ///< For the scenes and pictures that wait between stages.
    std::string staging;          ///< The only folder that the rendering process writes in.
};

/// The supervisor's answer to Event::Kind::wants_job. When there are no more, it closes the pipe.
struct Assignment {
    std::size_t number = 0;
    Job job;
};

/// From the rendering process.
struct Event {
    enum class Kind : std::uint8_t {
        wants_job,
        device_ready,
        device_busy,   ///< With `job`, for at most `seconds`.
        device_idle,   ///< With `job`.
        job_progress,  ///< `job` has come to `share`.
        job_ended,     ///< `job`, with `outcome`. Its files are in the staging folder.
        warning,       ///< `text`.
        gave_up,       ///< The device could not be made, or was lost: `error` and `text`. The process ends.
    };

    Kind kind = Kind::warning;
    std::size_t job = 0;
    double seconds = 0;
    float share = 0;
    Outcome outcome;
    Error::Kind error = Error::Kind::gpu;
    std::string text;
    std::uint64_t peak_host_bytes = 0;
};

BURNISH_LAST_VALUE(Event::Kind::gave_up)
BURNISH_FIELDS(PipelineSetup, adapter, validate, workers, devices, queue_bytes, staging)
BURNISH_FIELDS(Job, name, work, timeout_seconds, draw_timeout_seconds, recipe, error, line)
BURNISH_FIELDS(Assignment, number, job)
BURNISH_FIELDS(Outcome, error, warnings, files, inputs, dependencies, stage_ms, tar_bytes)
BURNISH_FIELDS(Event, kind, job, seconds, share, outcome, error, text, peak_host_bytes)

}  // namespace burnish::app
