#include <cstdio>
#include <cstdlib>

#include "bindings.h"

namespace burnish::python {
namespace {

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        const nb::object type = nb::module_::import_("burnish._errors").attr("BY_KIND")[to_python(error.kind())];
        PyErr_SetObject(type.ptr(), text_to_python(error.what()).ptr());
    }
}

/// For the child of a fork, in which a driver's exit handlers crash over threads that only the parent has. Python has
/// shut down by the time that this one runs, which is before them.
void skip_exit_handlers() {
#ifdef __GLIBC__
    on_exit(
        [](int status, void* /*unused*/) {
            std::fflush(nullptr);
            std::_Exit(status);
        },
        nullptr);
#endif
}

}  // namespace

void run_interruptibly(nb::handle report, const std::function<void(const ProgressCallback&)>& work) {
    struct Abandoned {};  // No std::exception, which a reader would take for a fault of its file.
    using Clock = std::chrono::steady_clock;
    const std::chrono::duration<double> interval(nb::cast<double>(report.attr("interval")));
    const std::thread::id caller = std::this_thread::get_id();
    Clock::time_point last = Clock::now();
    std::exception_ptr raised;
    std::atomic<bool> abandoned = false;

    const auto progress = [&](std::string_view stage, float fraction) {
        if (!abandoned && std::this_thread::get_id() == caller && Clock::now() - last >= interval) {
            const nb::gil_scoped_acquire acquire;
            try {
                report(text_to_python(stage), fraction);
            } catch (const nb::python_error&) {
                raised = std::current_exception();
                abandoned = true;
            }
            last = Clock::now();
        }
        if (abandoned) throw Abandoned();
    };
    try {
        const nb::gil_scoped_release release;
        work(progress);
    } catch (...) {
        if (!raised) throw;
    }
    if (raised) std::rethrow_exception(raised);
}

}  // namespace burnish::python

NB_MODULE(_core, module) {  // NOLINT(bugprone-*, performance-*): nanobind's own code.
    using namespace burnish;
    using namespace burnish::python;
    nb::set_leak_warnings(false);  // A script's globals often outlive the module.
    nb::register_exception_translator(translate_error);
    module.attr("version") = BURNISH_VERSION;

    nb::class_<Warnings>(module, "Warnings").def(nb::init<>()).def("take", [](Warnings& warnings) {
        return to_python(warnings.take());
    });
    module.def("skip_exit_handlers", skip_exit_handlers);
    bind_batch(module);
    bind_cameras(module);
    bind_description(module);
    bind_files(module);
    bind_renderer(module);
}
