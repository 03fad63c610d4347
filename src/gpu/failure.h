// Failures of the device, as burnish::Error.
#pragma once

#include <burnish/error.h>

#include <locale>
#include <sstream>

#include "gpu/direct3d.h"

namespace burnish::gpu {

/// Joins values as a stream writes them. The host's locale plays no part, since it could put separators into a LUID.
template <class... Parts>
std::string text(const Parts&... parts) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    (out << ... << parts);
    return out.str();
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
    throw Error(Error::Kind::gpu, text(parts...));
}

inline constexpr auto device_removed = static_cast<HRESULT>(0x887a0005);  ///< DXGI_ERROR_DEVICE_REMOVED.

/// "out of memory (0x8007000e)".
std::string describe(HRESULT result);

bool is_removal(HRESULT result);

}  // namespace burnish::gpu
