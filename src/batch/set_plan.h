// What is drawn for a job: its channels and their formats, its views, and what its camera file says of them.
#pragma once

#include "batch/load_stage.h"

namespace burnish::batch {

struct SetPlan {
    Settings settings;  ///< All but the size, which is in each view's record.
    std::vector<BatchView> views;
    std::vector<Output> outputs;
};

/// `renderer` holds the job's scene. Also fills in the task's channels and cameras.
SetPlan plan_set(const LoadedJob& job, Renderer& renderer);

constexpr bool shows_id(Show show) {
    return show == Show::id || show == Show::material_id || show == Show::instance_id;
}

/// The number that a view's files start with. All views of a set get the same number of digits, at least three, so that
/// their names sort in their order.
std::string view_stem(std::size_t view, std::size_t view_count);

}  // namespace burnish::batch
