// Pictures, and batches of them.
#include <burnish/batch.h>

#include "session.h"

namespace burnish::python {
namespace {

/// An array to fill, on any device. Python has checked its device, shape and type.
using TargetArray = nb::ndarray<nb::c_contig>;

/// `timed`: the views have times of their own.
Settings settings_from_python(Session& self, nb::handle pairs, bool timed) {
    const auto given = from_python<Scene::TextPairs>(pairs, {"settings"});
    const nb::gil_scoped_release release;
    Settings settings = self.settings(given);
    Settings drawn = settings;
    if (timed) drawn.time = 0;
    for (const std::string& text : idle_setting_warnings(drawn, given)) self.warnings.callback()(text);
    return settings;
}

Output output_from_python(nb::handle channel, nb::handle encoding) {
    Settings settings;
    apply_setting(settings, "show", text_from_python(channel, {"channel"}));
    if (!encoding.is_none()) return {settings.show, from_python<Encoding>(encoding, {"encoding"})};
    const bool is_color = array_format({settings.show, Encoding::linear}).components == 4;
    return {settings.show, is_color ? Encoding::srgb8 : Encoding::linear};
}

nb::object render_one(Session& self, const Settings& base, nb::handle cameras, nb::handle encoding_name,
                      nb::handle report) {
    Settings settings = base;
    if (!cameras.is_none()) settings.viewpoint = viewpoints_from_python(cameras).at(0);
    const auto encoding = from_python<Encoding>(encoding_name, {"encoding"});
    Image picture;
    run_interruptibly(report, [&](const ProgressCallback& progress) {
        picture = self.renderer().render(settings, encoding, progress);
    });
    return to_python(std::move(picture));
}

/// From burnish._views.Batch, whose arrays are empty or have one element for each view.
std::vector<BatchView> views_from_python(nb::handle batch) {
    std::vector<Viewpoint> viewpoints = viewpoints_from_python(batch.attr("cameras"));
    std::vector<BatchView> views;
    views.reserve(viewpoints.size());
    for (Viewpoint& viewpoint : viewpoints) views.push_back({std::move(viewpoint)});
    const auto spread = [&](const auto& values, const auto& field_of) {
        for (std::size_t i = 0; i < values.size(); ++i) std::invoke(field_of, views.at(i)) = values[i];
    };
    spread(attribute<std::vector<float>>(batch, "env_rotation"), &BatchView::env_rotation);
    spread(attribute<std::vector<float>>(batch, "env_intensity"), &BatchView::env_intensity);
    spread(attribute<std::vector<double>>(batch, "time"), &BatchView::time);
    spread(
        attribute<std::vector<double>>(batch, "flow_time"),
        [](BatchView & view) -> auto& { return view.flow_to.time; });
    if (const nb::object cameras = batch.attr("flow_cameras"); !cameras.is_none()) {
        spread(
            viewpoints_from_python(cameras), [](BatchView & view) -> auto& { return view.flow_to.viewpoint; });
    }
    return views;
}

/// Returns each view's exposure.
nb::object render_batch(Session& self, const Settings& settings, nb::handle batch, nb::list targets, bool on_cuda,
                        nb::handle report) {
    const std::vector<BatchView> views = views_from_python(batch);
    const auto nodes = attribute<std::vector<NodeHandle>>(batch, "nodes");
    const auto transforms = attribute<std::vector<float>>(batch, "transforms");
    const auto visible = attribute<std::vector<std::uint8_t>>(batch, "visible");
    const auto flow_transforms = attribute<std::vector<float>>(batch, "flow_transforms");

    std::vector<Output> outputs;
    std::vector<TargetArray> kept;
    std::vector<std::span<std::byte>> arrays;
    for (const nb::handle target : targets) {
        outputs.push_back(output_from_python(target[0], batch.attr("encoding")));
        TargetArray& array = kept.emplace_back();
        if (!nb::try_cast(target[1], array, false)) {
            throw Error(Error::Kind::usage, "the arrays in out must be contiguous and writable, and need no gradient");
        }
        arrays.emplace_back(static_cast<std::byte*>(array.data()), array.nbytes());
    }

    const ViewBatch all{views, outputs, {nodes, transforms, visible, flow_transforms}};
    std::vector<float> exposures;
    run_interruptibly(report, [&](const ProgressCallback& progress) {
        Renderer& renderer = self.renderer();
        exposures = on_cuda
                        ? self.cuda().finish_views(renderer.start_views(settings, all, Delivery::gpu, progress), arrays)
                        : renderer.render_views(settings, all, arrays, progress);
    });
    return to_python(std::move(exposures));
}

/// Returns an object that speaks DLPack, and the memory's address.
nb::tuple allocate_on_cuda(Session& self, nb::handle lengths, nb::handle scalar_name) {
    std::vector<std::size_t> shape;
    const auto scalar = from_python<ArrayFormat::Scalar>(scalar_name, {"dtype"});
    const nb::dlpack::dtype dtype = scalar == ArrayFormat::Scalar::uint8    ? nb::dtype<std::uint8_t>()
                                    : scalar == ArrayFormat::Scalar::uint32 ? nb::dtype<std::uint32_t>()
                                                                            : nb::dtype<float>();
    std::size_t bytes = dtype.bits / 8;
    for (const nb::handle length : lengths) bytes *= shape.emplace_back(nb::cast<std::size_t>(length));

    using Memory = std::shared_ptr<std::byte>;
    auto* const memory = new Memory(self.cuda().allocate(bytes));
    const nb::capsule owner(memory, [](void* kept) noexcept { delete static_cast<Memory*>(kept); });
    nb::ndarray<nb::array_api> array(memory->get(), shape.size(), shape.data(), owner, nullptr, dtype,
                                     nb::device::cuda::value, self.cuda().device());
    return nb::make_tuple(array.cast(), reinterpret_cast<std::uintptr_t>(memory->get()));
}

nb::object plan_cameras(Session& self, const BatchJob& job, const Settings& settings, nb::handle name) {
    if (!job.views.camera_file.empty()) throw Error(Error::Kind::usage, "for a file of cameras, see load_cameras");
    const std::string seed_name = text_from_python(name, {"name"});
    std::vector<Viewpoint> views;
    without_gil([&] {
        for (const Settings& view : plan_views(job.views, settings, self.renderer(), seed_name).settings) {
            Camera& camera = views.emplace_back(self.renderer().viewpoint(view)).camera;
            camera.intrinsics = intrinsics_of(camera, view.size);
        }
    });
    return viewpoints_to_python(views);
}

}  // namespace

void bind_views(nb::class_<Session>& session) {
    session.def("settings", settings_from_python);
    session.def("render", render_one, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
    session.def("render_views", render_batch);
    session.def("allocate_on_cuda", allocate_on_cuda);
    session.def("cuda_device", [](Session& self) { return without_gil([&] { return self.cuda().device(); }); });
    session.def("exposure", [](Session& self) { return to_python(self.renderer().exposure()); });
    session.def_static(
        "array_format",
        [](nb::handle channel, nb::handle encoding) {
            const ArrayFormat format = array_format(output_from_python(channel, encoding));
            return nb::make_tuple(to_python(format.scalar), format.components);
        },
        nb::arg().none(), nb::arg().none());
    session.def("bounds", [](Session& self, const Settings& settings) {
        return without_gil([&] {
            const Bounds bounds = self.renderer().bounds(settings);
            return std::vector{bounds.min, bounds.max};
        });
    });
    session.def("plan_views", plan_cameras);
}

}  // namespace burnish::python
