#include "gpu/fresh_shaders.h"

#include "gpu/failure.h"

namespace burnish::gpu {

const Shader& FreshShaders::get(const Shader& embedded) {
    if (!embedded.embedded) return embedded;
    Entry& entry = entries_[&embedded];
    if (entry.compiled.code.empty()) {
        try {
            entry.compiled = compile(embedded.name);
        } catch (const std::runtime_error& error) {
            throw Error(Error::Kind::input, text("cannot reload ", embedded.name, ": ", error.what()));
        }
        const hlsl::Compiled& made = entry.compiled;
        entry.shader = {embedded.name, embedded.stage, made.code, made.inputs, made.varyings_in, made.varyings_out};
    }
    return entry.shader;
}

hlsl::Compiled FreshShaders::compile(std::string_view name) {
    const std::size_t dot = name.find('.');
    const std::filesystem::path file = folder_ / text(name.substr(0, dot), ".hlsl");
    for (const hlsl::EntryPoint& entry : hlsl::find_entry_points(hlsl::path_text(file), sources_.read(file))) {
        for (const std::vector<int>& values : entry.variants) {
            if (variant_name(entry, values) == name.substr(dot + 1))
                return hlsl::compile(sources_, file, entry, values, false);
        }
    }
    throw std::runtime_error(hlsl::path_text(file) + " no longer declares it");
}

}  // namespace burnish::gpu
