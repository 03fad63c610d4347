#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "io/images/codecs.h"
#include "mesh/parallel.h"
#include "scene/texels.h"

namespace burnish::io {
namespace {

class ExrSource : public Imf::IStream {
public:
    explicit ExrSource(ByteView file) : Imf::IStream("EXR"), file_(file) {}

    bool read(char* to, int count) override {
        std::ranges::copy(as_text(part_of(file_, position_, count)), to);
        position_ += count;
        return position_ < file_.size();
    }
    std::uint64_t tellg() override { return position_; }
    void seekg(std::uint64_t position) override { position_ = position; }

private:
    ByteView file_;
    std::uint64_t position_ = 0;
};

/// Opening a file allocates by the sizes in its header, so the header is first read alone.
Imf::Header read_exr_header(ByteView file) {
    ByteReader reader(file);
    reader.take(4);
    int version = reader.read<std::int32_t>();
    ExrSource source(reader.rest());
    Imf::Header header;
    header.readFrom(source, version);
    if (header.hasTileDescription()) {
        const Imf::TileDescription& tile = header.tileDescription();
        limits::image_pixels.check(std::uint64_t{tile.xSize} * tile.ySize);
    }
    return header;
}

/// The channels to show: R, G, B and A, perhaps of a layer such as "View.Combined."; or else the first one, as grey.
std::vector<std::string> exr_channels_to_read(const Imf::ChannelList& channels) {
    if (channels.begin() == channels.end()) fail("the EXR has no channels");
    std::set<std::string> layers;
    channels.layers(layers);
    std::vector<std::string> prefixes{""};
    for (const std::string& layer : layers) prefixes.push_back(layer + ".");
    for (const std::string& prefix : prefixes) {
        if (channels.findChannel(prefix + "R") != nullptr && channels.findChannel(prefix + "G") != nullptr) {
            return {prefix + "R", prefix + "G", prefix + "B", prefix + "A"};
        }
    }
    return {channels.findChannel("Y") != nullptr ? "Y" : channels.begin().name()};
}

Imf::FrameBuffer exr_frame_buffer(const Image& image, const std::vector<std::string>& names,
                                  const Imath::Box2i& window) {
    const std::size_t texel = image_bytes(image.format, 1, 1);
    const Imf::PixelType type = image.format == PixelFormat::rgba16f ? Imf::HALF : Imf::FLOAT;
    Imf::FrameBuffer buffer;
    for (std::size_t c = 0; c < names.size(); ++c) {
        const double if_absent = c == 3 ? 1 : 0;
        buffer.insert(names[c], Imf::Slice::Make(type, image.data.data() + c * texel / names.size(), window, texel,
                                                 texel * image.width, 1, 1, if_absent));
    }
    return buffer;
}

}  // namespace

OpenedImage open_exr(ByteView file) {
    const Imf::Header header = read_exr_header(file);
    const Imath::Box2i& window = header.dataWindow();
    const auto length = [](std::int64_t first, std::int64_t last) {
        return std::max<std::int64_t>(last - first + 1, 0);
    };
    const std::int64_t width = length(window.min.x, window.max.x);
    const std::int64_t height = length(window.min.y, window.max.y);

    if (header.channels().findChannel("RY") != nullptr) {  // Luminance and chroma, which only this interface converts.
        return OpenedImage(width, height, PixelFormat::rgba16f, [=](Image& image) {
            ExrSource source(file);
            Imf::RgbaInputFile input(source, 0);
            input.setFrameBuffer(Imf::ComputeBasePointer(reinterpret_cast<Imf::Rgba*>(image.data.data()), window), 1,
                                 width);
            input.readPixels(window.min.y, window.max.y);
        });
    }

    const std::vector<std::string> names = exr_channels_to_read(header.channels());
    const bool half = header.channels()[names.front()].type == Imf::HALF;
    const PixelFormat color_format = half ? PixelFormat::rgba16f : PixelFormat::rgba32f;
    return OpenedImage(width, height, names.size() == 1 ? PixelFormat::r32f : color_format, [=](Image& image) {
        // OpenEXR's own threads are global, so each band opens the file for itself. No compression spans more rows.
        constexpr std::int64_t band = 256;
        parallel_for((height + band - 1) / band, [&](std::size_t i) {
            ExrSource source(file);
            Imf::InputFile input(source, 0);
            input.setFrameBuffer(exr_frame_buffer(image, names, window));
            const std::int64_t first = window.min.y + static_cast<std::int64_t>(i) * band;
            input.readPixels(static_cast<int>(first),
                             static_cast<int>(std::min<std::int64_t>(first + band - 1, window.max.y)));
        });
    });
}

Bytes encode_exr(const Image& image) {
    std::vector<std::string> names{"R", "G", "B", "A"};
    names.resize(channel_count(image.format));
    if (names.size() == 1) names = {"Y"};

    Imf::Header header(static_cast<int>(image.width), static_cast<int>(image.height));
    header.zipCompressionLevel() = 1;
    for (const std::string& name : names) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    const Imf::FrameBuffer pixels = exr_frame_buffer(image, names, header.dataWindow());

    // A file is a header, the offset of each chunk of rows, and the chunks. OpenEXR's own threads are global, so each
    // chunk is compressed as a file of its own, whose header is as long as the whole one's.
    constexpr int chunk_rows = 16;  // Of ZIP compression.
    std::vector<std::string> parts((image.height + chunk_rows - 1) / chunk_rows);
    parallel_for(parts.size(), [&](std::size_t i) {
        Imf::Header own = header;
        Imath::Box2i& rows = own.dataWindow();
        rows.min.y = static_cast<int>(i) * chunk_rows;
        rows.max.y = std::min(rows.max.y, rows.min.y + chunk_rows - 1);
        Imf::StdOSStream stream;
        {
            Imf::OutputFile output(stream, own, 0);
            output.setFrameBuffer(pixels);
            output.writePixels(rows.max.y - rows.min.y + 1);
        }
        parts[i] = stream.str();
    });

    constexpr std::size_t magic_and_version = 8;
    Imf::StdOSStream attributes;
    header.writeTo(attributes);
    Bytes file;
    append(file, text_bytes(parts.front()).first(magic_and_version));
    append(file, text_bytes(attributes.str()));
    const std::size_t before_chunk = file.size() + sizeof(std::uint64_t);
    std::uint64_t offset = file.size() + parts.size() * sizeof(std::uint64_t);
    for (const std::string& part : parts) {
        append(file, std::bit_cast<std::array<std::uint8_t, sizeof(offset)>>(offset));
        offset += part.size() - before_chunk;
    }
    file.reserve(offset);
    for (std::string& part : parts) append(file, text_bytes(std::exchange(part, {})).subspan(before_chunk));
    return file;
}

}  // namespace burnish::io
