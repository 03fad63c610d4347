// Shaders that are compiled while the program runs, kept in memory and on the disk.
#pragma once

#include <mutex>

#include "gpu/hlsl/compile.h"

namespace burnish::gpu {

/// The folder is BURNISH_CACHE, or else "burnish" in the user's cache folder. Nothing fails for lack of it.
class ShaderCache {
public:
    /// See hlsl::compile_text, whose errors this throws. The shader lasts as long as the cache.
    /// Any thread may call it.
    const Shader& get(const std::string& source, const std::string& name, const hlsl::EntryPoint& entry);

private:
    struct Entry {
        std::string name;
        hlsl::Compiled compiled;
        Shader shader;
    };
    std::mutex mutex_;
    std::map<std::string, Entry> entries_;  ///< By the names of their files.
};

}  // namespace burnish::gpu
