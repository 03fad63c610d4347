#include <burnish/serialize.h>

#include <bit>

namespace burnish::serial {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

void BufferedSink::flush() {
    sink_(std::span(buffer_).first(std::exchange(used_, 0)));
}

void BufferedSink::flush_and_put(const void* address, std::size_t size) {
    flush();
    size > buffer_size ? sink_({static_cast<const std::uint8_t*>(address), size}) : put(address, size);
}

Decoder::Decoder(const ByteSource& source, std::uint64_t most_bytes) : source_(source) {
    source_({reinterpret_cast<std::uint8_t*>(&unread_), sizeof(unread_)});
    require(most_bytes >= sizeof(unread_) && unread_ <= most_bytes - sizeof(unread_));
    result_.bytes = sizeof(unread_) + unread_;
    // This bounds the memory that decoding may take for each byte of the message. An honest message needs the most
    // where one byte stands for an empty std::string. Only a forged one, with structures that have no fields, needs
    // more.
    constexpr std::uint64_t most_growth = 63;
    memory_left_ = std::min(unread_, UINT64_MAX / most_growth) * most_growth;
}

Deserialized Decoder::finish() const {
    require(unread_ == 0 && buffered_.empty());
    return result_;
}

void Decoder::refuse() {
    throw Error(Error::Kind::input, "the data is broken, or holds a value that only a later version of Burnish knows");
}

std::uint64_t Decoder::read_long_head(std::uint8_t first) {
    std::uint64_t head = first & 0x7FU;
    std::uint8_t byte = first;
    for (unsigned shift = 7; byte >= 0x80; shift += 7) {
        require(shift < 63);
        take(&byte, 1);
        head |= std::uint64_t{byte & 0x7FU} << shift;
    }
    return head;
}

void Decoder::refill_and_take(void* address, std::size_t size) {
    const std::span whole(static_cast<std::uint8_t*>(address), size);
    const std::span rest = whole.subspan(buffered_.size());
    require(rest.size() <= unread_);
    std::ranges::copy(std::exchange(buffered_, {}), whole.begin());

    const bool direct = rest.size() >= buffer_size;
    const std::span filled = direct ? rest : std::span(buffer_).first(std::min<std::uint64_t>(unread_, buffer_size));
    source_(filled);
    unread_ -= filled.size();
    if (direct) return;
    buffered_ = filled;
    take(rest.data(), rest.size());
}

void Decoder::claim_memory(std::uint64_t count, std::size_t size) {
    require(count <= memory_left_ / size);
    memory_left_ -= count * size;
}

void Decoder::skip_value(int depth) {
    constexpr int deepest = 32;
    result_.skipped_fields = true;
    const std::uint64_t head = read_head();
    const auto shape = static_cast<Shape>(head & 3U);
    require(shape <= Shape::fields && depth < deepest);

    std::array<std::uint8_t, 256> ignored{};
    for (std::uint64_t left = head >> 2U; left > 0;) {
        if (shape == Shape::bytes) {
            const std::uint64_t size = std::min<std::uint64_t>(left, ignored.size());
            take(ignored.data(), size);
            left -= size;
        } else {
            if (shape == Shape::fields) take(ignored.data(), sizeof(std::uint32_t));
            skip_value(depth + 1);
            --left;
        }
    }
}

}  // namespace burnish::serial
