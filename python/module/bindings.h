// burnish._core: the library's calls with plain arguments. The package's Python gives them their defaults and handles.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "convert.h"

namespace burnish::python {

void bind_batch(nb::module_& module);
void bind_cameras(nb::module_& module);
void bind_description(nb::module_& module);
void bind_files(nb::module_& module);
void bind_renderer(nb::module_& module);

/// The views of a burnish.Cameras.
std::vector<Viewpoint> viewpoints_from_python(nb::handle cameras);
/// The arguments of burnish.Cameras. Each view must have intrinsics with a size.
nb::object viewpoints_to_python(const std::vector<Viewpoint>& views);

/// Collects warnings from any thread, for Python to issue when the call is over.
class Warnings {
public:
    WarningCallback callback() {
        return [this](std::string_view message) {
            const std::scoped_lock lock(mutex_);
            lines_.emplace_back(message);
        };
    }
    std::vector<std::string> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(lines_, {});
    }

private:
    std::mutex mutex_;
    std::vector<std::string> lines_;
};

/// Runs `work` without the GIL, and gives it a ProgressCallback that calls `report(stage, fraction)` on this thread, at
/// most once in `report.interval` seconds. That is also when Python handles signals. If it raises, the work is
/// abandoned and the exception goes on to the caller.
void run_interruptibly(nb::handle report, const std::function<void(const ProgressCallback&)>& work);

/// Calls `function` without the GIL, and converts any result.
template <class Function>
nb::object without_gil(const Function& function) {
    const auto released = [&] {
        const nb::gil_scoped_release release;
        return function();
    };
    if constexpr (std::is_void_v<decltype(function())>) {
        released();
        return nb::none();
    } else {
        return to_python(released());
    }
}

}  // namespace burnish::python
