// Poses and lenses. They are checked here, since NumPy's cost for each operation is too high for a single camera.
#include <cmath>
#include <numbers>

#include "bindings.h"

namespace burnish::python {
namespace {

template <class Scalar>
using Matrices = nb::ndarray<const Scalar, nb::c_contig, nb::device::cpu>;

/// For any number of 4x4 matrices. One that was kept column by column would silently lose its translation.
template <class Scalar>
void check_last_rows(const Matrices<Scalar>& matrices, const char* name) {
    constexpr double tolerance = 1e-4;
    for (std::size_t end = 16; end <= matrices.size(); end += 16) {
        const Scalar* const row = matrices.data() + end - 4;
        if (std::max({std::abs(row[0]), std::abs(row[1]), std::abs(row[2]), std::abs(row[3] - 1)}) > tolerance) {
            throw Error(Error::Kind::usage, std::string("the last row of ") + name +
                                                " must be 0, 0, 0, 1; if the translation is there, transpose it");
        }
    }
}

/// (N, 4, 4) from one or many matrices of three or four rows.
nb::object affine_matrices(const Matrices<double>& given, const char* name) {
    if (!std::all_of(given.data(), given.data() + given.size(), [](double number) { return std::isfinite(number); }))
        throw Error(Error::Kind::usage, std::string(name) + " has numbers that are not finite");
    const std::size_t rows = given.shape(given.ndim() - 2);
    if (rows == 4) check_last_rows(given, name);
    std::vector<DMat4> matrices(given.size() / (4 * rows), identity_matrix);
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        std::copy_n(given.data() + i * 4 * rows, 12, matrices[i].begin());
        transpose(matrices[i]);
    }
    return to_python(std::move(matrices));
}

nb::object look_at_all(nb::handle eyes, nb::handle targets, nb::handle ups) {
    const auto eye = from_python<std::vector<DVec3>>(eyes, {"eye"});
    const auto target = from_python<std::vector<DVec3>>(targets, {"target"});
    const auto up = from_python<std::vector<DVec3>>(ups, {"up"});
    std::vector<DMat4> poses(eye.size());
    for (std::size_t i = 0; i < poses.size(); ++i) poses[i] = look_at(eye[i], target.at(i), up.at(i));
    return to_python(std::move(poses));
}

DVec4 lens_numbers(const Intrinsics& lens) {
    return {lens.fx, lens.fy, lens.cx, lens.cy};
}

/// (count, 4), for cameras that have none of their own.
nb::object default_intrinsics(const Settings& settings, bool orthographic, std::size_t count) {
    Camera camera{.orthographic = orthographic};
    if (settings.fov) camera.yfov = static_cast<float>(*settings.fov * (std::numbers::pi / 180));
    return to_python(std::vector(count, lens_numbers(intrinsics_of(camera, settings.size))));
}

/// (N, 4), from those that cameras have for pictures of another size.
nb::object resized_intrinsics(const Settings& settings, nb::handle cameras) {
    std::vector<DVec4> lenses;
    for (const Viewpoint& view : viewpoints_from_python(cameras))
        lenses.push_back(lens_numbers(intrinsics_of(view.camera, settings.size)));
    return to_python(std::move(lenses));
}

}  // namespace

std::vector<Viewpoint> viewpoints_from_python(nb::handle cameras) {
    const auto poses = attribute<std::vector<DMat4>>(cameras, "world_from_view");
    const auto intrinsics = attribute<std::vector<DVec4>>(cameras, "intrinsics");
    const auto size = attribute<std::optional<Size>>(cameras, "size");
    Camera camera{.orthographic = attribute<bool>(cameras, "orthographic"),
                  .znear = attribute<float>(cameras, "znear"),
                  .zfar = attribute<float>(cameras, "zfar")};
    std::vector<Viewpoint> viewpoints;
    viewpoints.reserve(poses.size());
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const auto [fx, fy, cx, cy] = intrinsics.at(i);
        camera.intrinsics = {fx, fy, cx, cy, size};
        viewpoints.push_back({poses[i], camera});
    }
    return viewpoints;
}

nb::object viewpoints_to_python(const std::vector<Viewpoint>& views) {
    const auto size_of = [](const Camera& camera) { return camera.intrinsics.value().size; };
    const Camera& first = views.at(0).camera;
    std::vector<DMat4> poses;
    std::vector<DVec4> lenses;
    bool same_planes = true;  // Otherwise they are left to follow the scene's bounds.
    for (const auto& [pose, camera] : views) {
        if (size_of(camera) != size_of(first) || camera.orthographic != first.orthographic) {
            throw Error(Error::Kind::usage,
                        "Cameras must all have one size of picture and one kind of projection, and these do not");
        }
        poses.push_back(pose);
        lenses.push_back(lens_numbers(camera.intrinsics.value()));
        same_planes = same_planes && camera.znear == first.znear && camera.zfar == first.zfar;
    }
    return nb::make_tuple(to_python(std::move(poses)), to_python(std::move(lenses)), to_python(size_of(first)),
                          first.orthographic, to_python(same_planes ? first.znear : 0.0F),
                          to_python(same_planes ? first.zfar : 0.0F));
}

void bind_cameras(nb::module_& module) {
    module.def("check_last_rows", check_last_rows<float>).def("check_last_rows", check_last_rows<double>);
    module.def("affine_matrices", affine_matrices);
    module.def("look_at", look_at_all);
    nb::class_<Settings>(module, "Settings")
        .def("size", [](const Settings& self) { return to_python(self.size); })
        .def("default_intrinsics", default_intrinsics)
        .def("resized_intrinsics", resized_intrinsics);
}

}  // namespace burnish::python
