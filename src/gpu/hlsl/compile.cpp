#include "gpu/hlsl/compile.h"

#include <stdexcept>

#include "gpu/hlsl/optional_features.h"
#include "gpu/hlsl/reflect.h"
#include "gpu/hlsl/rewrite.h"

namespace burnish::gpu::hlsl {

Compiled compile_text(const std::string& source, const std::string& name, const EntryPoint& entry, bool debug) {
    const Translation translation = translate(rewrite(source), name, entry, debug);
    Compiled shader{.code = translation.code, .warnings = translation.messages};
    if (shader.code.empty()) throw std::runtime_error("\n" + shader.warnings);
    refuse_optional_features(shader.code);
    reflect(translation, shader);
    return shader;
}

Compiled compile(Sources& sources, const std::filesystem::path& file, const EntryPoint& entry,
                 const std::vector<int>& values, bool debug) {
    Macros macros;
    for (std::size_t i = 0; i < values.size(); ++i) macros[entry.macros[i]] = std::to_string(values[i]);
    const std::string source = sources.preprocess(file, macros);
    try {
        Compiled shader = compile_text(source, path_text(file), entry, debug);
        shader.warnings = sources.locate(shader.warnings, file, macros);
        return shader;
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(sources.locate(error.what(), file, macros));
    }
}

}  // namespace burnish::gpu::hlsl
