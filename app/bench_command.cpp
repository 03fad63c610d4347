#include <burnish/setting_table.h>

#include "commands.h"
#include "results.h"
#include "system/system.h"

namespace burnish::app {
namespace {

void print_timing(const Session& session, const FrameTiming& timing) {
    const FrameStats& stats = timing.stats;
    fmt::print("{}, {}, {}, {} raster, {} triangles\n", session.renderer.adapter().name,
               format_setting(session.settings, "size"), format_setting(session.settings, "quality"), stats.raster,
               stats.triangles);
    fmt::print("medians of {} frames: frame {:.3f} ms, GPU {:.3f} ms, CPU {:.3f} ms\n", timing.frames, timing.frame_ms,
               stats.gpu_ms, stats.cpu_ms);
    for (const auto& [name, ms] : stats.passes) fmt::print("  {:<28}{:>10.3f} ms\n", name, ms);
    for (const auto& [name, count] : stats.counts) fmt::print("  {:<28}{:>10}\n", name, count);
    fmt::print("peak memory: GPU {} MiB, host {} MiB\n", stats.peak_gpu_bytes >> 20U, peak_host_bytes() >> 20U);
}

ExitStatus run_bench(const Arguments& arguments) {
    const TimingBudget budget{.frames = arguments.whole_number("frames", 1, 100000)};
    Session session = open_session_for_results(arguments, Quality::realtime);
    warn_of_idle_settings(arguments, session.settings);
    const FrameTiming timing = time_frames(session.renderer, session.settings, budget);
    print_timing(session, timing);
    write_picture(arguments, session);
    write_stats(arguments, session, timing);
    return leave_quickly(arguments);
}

}  // namespace

Command bench_command() {
    const std::vector<Option> own{{"frames", "N", "How many frames to measure, after a warm-up", "100"},
                                  {"output", "FILE", "Also save a picture, as .png, .jpg, .exr or .npy"},
                                  stats_option()};
    return {.name = "bench",
            .summary = "Measure how long a frame and each of its passes take, by default at --quality realtime",
            .operand = scene_operand(),
            .options = own + scene_options() + device_options(),
            .takes_settings = true,
            .examples = {"model.glb --frames 200 --stats times.json",
                         "model.glb --quality plain --shadows sun --shadow-cache off --raster hardware"},
            .run = run_bench};
}

}  // namespace burnish::app
