#include "batch/encode_stage.h"

#include <cmath>

#include "batch/set_plan.h"
#include "io/disk.h"
#include "io/images/codecs.h"

namespace burnish::batch {
namespace {

/// What 3D Gaussian splatting starts from when it has no point cloud.
constexpr std::size_t cloud_points = 100'000;
constexpr std::uint32_t most_in_png = 65535;

template <class T>
io::ByteView bytes_in(std::span<T> values) {
    return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()};
}

class ViewEncoder {
public:
    explicit ViewEncoder(const PendingView& pending)
        : pending_(pending), task_(*pending.task), record_(task_.cameras.views[pending.view]) {}

    std::vector<EncodedFile> encode() {
        to_job_space();
        const BatchJob& job = task_.job;
        std::vector<EncodedFile> files;
        for (const auto& [channel, file] : record_.files) {  // They are in the order of the channels.
            const std::string name = job.makes_set() ? job.output + '/' + file : job.output;
            files.push_back({name, io::within(name, [&] { return encode_channel(task_.channels[files.size()]); })});
        }
        if (job.cameras == CameraFormat::colmap) {
            const std::size_t share = cloud_points / task_.cameras.views.size();
            record_.points = points_from_depth(record_, array<float>(depth_output), array<std::uint8_t>({}), share);
        }
        if (job.samples) {
            files.push_back(
                {fmt::format("{}/{}.json", job.output, view_stem(pending_.view, task_.cameras.views.size())),
                 encode_sample_camera(task_.cameras, pending_.view)});
            record_.boxes = {};
        }
        return files;
    }

private:
    static constexpr Output depth_output{Show::depth, Encoding::linear};

    /// This view's share of an array. Empty if the output was not drawn.
    template <class T>
    [[nodiscard]] std::span<T> array(Output output) const {
        for (std::size_t i = 0; i < task_.channels.size(); ++i) {
            const Output drawn = task_.channels[i].output;
            if (drawn.show != output.show || drawn.encoding != output.encoding) continue;
            const std::size_t bytes = array_format(output).view_bytes(record_.size);
            std::byte* start = pending_.drawn->arrays[i].get() + (pending_.view - pending_.drawn->first) * bytes;
            return {reinterpret_cast<T*>(start), bytes / sizeof(T)};
        }
        return {};
    }

    void to_job_space() const {
        const auto& [origin, scale] = task_.cameras.space;
        if (task_.cameras.space == SetSpace()) return;
        const std::span<float> depth = array<float>(depth_output);
        const std::span<float> position = array<float>({Show::position, Encoding::linear});
        for (std::size_t i = 0; i < position.size(); ++i) {
            if (depth[i / 3] > 0) position[i] = static_cast<float>((position[i] - origin[i % 3]) * scale);
        }
        for (float& value : depth) value = static_cast<float>(value * scale);
    }

    [[nodiscard]] io::Bytes encode_as(PixelFormat format, io::ByteView texels, const std::string& extension) const {
        const Image image{.width = record_.size.width,
                          .height = record_.size.height,
                          .format = format,
                          .data = {texels.begin(), texels.end()}};
        return io::encode_image(image, "picture" + extension);
    }

    io::Bytes encode_channel(const SetChannel& channel) {
        const auto& [output, name, extension] = channel;
        const ArrayFormat format = array_format(output);
        const io::ByteView bytes = array<std::uint8_t>(output);
        if (format.scalar == ArrayFormat::Scalar::uint8) return encode_as(PixelFormat::rgba8, bytes, extension);

        const bool ids = format.scalar == ArrayFormat::Scalar::uint32;
        if (ids && task_.job.makes_set())
            record_.boxes.emplace_back(name, id_boxes(array<std::uint32_t>(output), record_.size.width));
        if (io::lower_case(extension) == ".npy") {
            // Signed, since PyTorch does little with unsigned numbers.
            return io::encode_npy_array(bytes, ids ? "<i4" : "<f4", record_.size.width, record_.size.height,
                                        format.components);
        }
        if (extension == ".png") {
            const std::vector<std::uint16_t> values = ids ? short_ids(output) : short_depths();
            return encode_as(PixelFormat::r16, bytes_in(std::span(values)), extension);
        }
        return encode_exr(output, format);
    }

    [[nodiscard]] std::vector<std::uint16_t> short_ids(Output output) const {
        const std::span<std::uint32_t> ids = array<std::uint32_t>(output);
        if (const std::uint32_t most = std::ranges::max(ids); most > most_in_png)
            io::fail("the id {} does not fit a 16-bit PNG; set id-format to npy", most);
        return {ids.begin(), ids.end()};
    }

    [[nodiscard]] std::vector<std::uint16_t> short_depths() const {
        const std::span<float> depths = array<float>(depth_output);
        const double scale = task_.job.depth_scale;
        if (const float most = std::ranges::max(depths); most * scale >= most_in_png + 0.5) {
            io::fail("a depth of {} does not fit a 16-bit PNG at a depth-scale of {}; one of {} would do", most, scale,
                     std::pow(10, std::floor(std::log10(most_in_png / static_cast<double>(most)))));
        }
        std::vector<std::uint16_t> values(depths.size());
        // 0 says that there is no surface.
        std::ranges::transform(depths, values.begin(), [&](float depth) {
            return static_cast<std::uint16_t>(depth > 0 ? std::max(depth * scale + 0.5, 1.0) : 0);
        });
        return values;
    }

    [[nodiscard]] io::Bytes encode_exr(Output output, ArrayFormat format) const {
        std::span<float> values = array<float>(output);
        std::vector<float> widened;
        if (format.scalar == ArrayFormat::Scalar::uint32) {
            for (const std::uint32_t id : array<std::uint32_t>(output)) {
                if (id > 1U << 24U) io::fail("the id {} does not fit a float; set id-format to npy", id);
                widened.push_back(static_cast<float>(id));
            }
        } else if (format.components == 2) {
            for (std::size_t i = 0; i < values.size(); i += 2)
                widened.insert(widened.end(), {values[i], values[i + 1], 0});
        }
        if (!widened.empty()) values = widened;
        constexpr std::array formats{PixelFormat::r32f, PixelFormat::rgb32f, PixelFormat::rgb32f, PixelFormat::rgba32f};
        return encode_as(formats.at(format.components - 1), bytes_in(values), ".exr");
    }

    const PendingView& pending_;
    Task& task_;
    ViewRecord& record_;
};

}  // namespace

std::vector<EncodedFile> encode_view(const PendingView& pending) {
    return ViewEncoder(pending).encode();
}

std::vector<EncodedFile> encode_camera_files(const Task& task) {
    const BatchJob& job = task.job;
    std::vector<EncodedFile> files;
    if (job.cameras != CameraFormat::burnish) files = encode_cameras(task.cameras, job.cameras);
    files.push_back(std::move(encode_cameras(task.cameras, CameraFormat::burnish).front()));
    for (EncodedFile& file : files) file.name.insert(0, job.output + '/');
    return files;
}

}  // namespace burnish::batch
