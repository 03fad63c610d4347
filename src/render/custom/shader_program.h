// A program's own shader, and the renderer's shaders with that inside them. docs/shaders.md has its interface.
#pragma once

#include <burnish/scene.h>

#include <glm/vec4.hpp>
#include <optional>

#include "gpu/gpu_device.h"
#include "gpu/hlsl/sources.h"
#include "render/custom/user_code.h"
#include "shared/material_types.h"

namespace burnish::render {

using ParameterRows = std::array<glm::uvec4, PARAMETER_ROWS>;

/// What a shader's text touches. The renderer pays only for that.
struct ShaderTraits {
    bool cuts = false;  ///< It names the material's alpha, so it needs an alpha test.
    bool emits = false;
    bool layered = false;  ///< It names a field of any of glTF's extensions.
    bool transmits = false;
    bool shades_by_time = false;
    bool reads_instance = false;
    bool displaces = false;
    bool displaces_by_time = false;
    bool displaces_by_place = false;  ///< So that no two nodes can share a displaced copy.

    bool before_tone_map = false;  ///< Of a pass: the functions that it has, and what they read.
    bool after_tone_map = false;
    bool reads_depth = false;
    bool reads_normal = false;
    bool reads_id = false;
    bool reads_motion = false;
};

class ShaderProgram {
public:
    /// Throws an input error with the file and the line of the first fault.
    ShaderProgram(gpu::Device& device, gpu::hlsl::Sources& library, const std::vector<SourceFile>& files, bool is_pass,
                  std::size_t number);

    /// From 1, in the order in which a scene's programs came, which unlike their addresses is the same on every run.
    [[nodiscard]] std::size_t number() const { return number_; }
    [[nodiscard]] const ShaderTraits& traits() const { return traits_; }
    [[nodiscard]] const std::vector<DeclaredParameter>& parameters() const { return code_.parameters; }
    /// What is wrong with a value for one of those. Empty if nothing is.
    [[nodiscard]] std::string fault_of(const Parameter& given) const;
    /// The parameters as the shader loads them: the given values, and the defaults of the rest.
    [[nodiscard]] ParameterRows pack(const std::vector<Parameter>& given) const;

    struct Map {
        int image = no_index;
        bool srgb = false;
    };
    /// Each map that it declares, in the order of their registers.
    [[nodiscard]] std::vector<Map> maps(const std::vector<Parameter>& given) const;

    /// The same entry point and variant as an embedded shader, with this program inside. It is compiled when it is
    /// first asked for.
    [[nodiscard]] const gpu::Shader& variant(const gpu::Shader& embedded) const {
        return shader(embedded.name, embedded.stage);
    }
    [[nodiscard]] bool has_variant(const gpu::Shader& embedded) const { return shaders_.contains(embedded.name); }
    /// A shader of shaders/custom/, which exists only with a program inside. Its name has the same form.
    [[nodiscard]] const gpu::Shader& kernel(std::string_view name) const { return shader(name, gpu::Stage::compute); }

private:
    void read(const std::string& source, bool is_pass);
    [[nodiscard]] const gpu::Shader& compile(std::string_view name, gpu::Stage stage) const;
    [[nodiscard]] const gpu::Shader& shader(std::string_view name, gpu::Stage stage) const;

    gpu::Device& device_;
    gpu::hlsl::Sources& library_;
    std::string name_;
    std::size_t number_;
    UserCode code_;
    ShaderTraits traits_;
    mutable std::map<std::string, const gpu::Shader*, std::less<>> shaders_;
};

/// The programs of one scene, each compiled once. Materials and passes must carry their shaders' text.
class ShaderPrograms {
public:
    explicit ShaderPrograms(gpu::Device& device) : device_(device) {}

    /// These last as long as this does.
    const ShaderProgram& compile(const Material& material) { return compile(material.shader_sources, false); }
    const ShaderProgram& compile(const PostPass& pass) { return compile(pass.shader_sources, true); }
    [[nodiscard]] bool empty() const { return programs_.empty(); }
    /// These also throw if the values do not suit the shader.
    void check(const Material& material);
    void check(const PostPass& pass);

private:
    const ShaderProgram& compile(const std::vector<SourceFile>& files, bool is_pass);

    gpu::Device& device_;
    std::optional<gpu::hlsl::Sources> library_;
    std::map<std::string, ShaderProgram> programs_;  ///< By all of their text.
    std::set<const ShaderProgram*> warned_;
};

}  // namespace burnish::render
