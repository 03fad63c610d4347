// Tells whether a scene's structures are the same, without keeping them.
#pragma once

#include <burnish/serialize.h>

namespace burnish {

/// A hash of all their fields. It differs between builds, so it must not be stored.
template <class... Values>
std::uint64_t digest_of(const Values&... values) {
    std::uint64_t digest = 0;
    const ByteSink mix = [&](std::span<const std::uint8_t> bytes) {
        const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        digest = (digest ^ digest >> 29U) * 0x9E3779B97F4A7C15U + std::hash<std::string_view>()(text);
    };
    (serialize(values, mix), ...);
    return digest;
}

}  // namespace burnish
