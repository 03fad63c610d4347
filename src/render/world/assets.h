// What a program has put into a world. Each thing is checked and prepared as it comes, and images go to the GPU at
// once, so that an error is thrown by the call that caused it and changes nothing.
#pragma once

#include <set>

#include "mesh/preparation.h"
#include "render/custom/shader_program.h"
#include "render/textures/scene_textures.h"
#include "scene/model_library.h"

namespace burnish::render {

class Assets {
public:
    /// See PosedScene for `last_generation`.
    Assets(gpu::Graph& graph, Scene scene, std::uint32_t last_generation);

    /// Nodes and lights need no more than these two.
    [[nodiscard]] PosedScene& posed() { return posed_; }
    [[nodiscard]] ModelLibrary& models() { return models_; }
    [[nodiscard]] const TextureSet& textures() const { return textures_; }
    [[nodiscard]] ShaderPrograms& programs() { return programs_; }

    ImageHandle add(Image image);
    MaterialHandle add(const Material& material);
    MeshHandle add(Mesh mesh);
    ModelHandle add(Scene model);

    void set(ImageHandle handle, Image image);
    void set(MaterialHandle handle, const Material& material);
    void set(MeshHandle handle, Mesh mesh);
    void set(std::vector<PostPass> passes);

    void remove(ImageHandle image);
    void remove(ModelHandle model);

    /// The serials of the textures that have changed or gone since the last call.
    std::set<std::uint64_t> take_changed_textures() { return std::exchange(changed_textures_, {}); }

private:
    Scene prepared(Scene scene, std::vector<Preparation>& preparations);
    std::vector<TextureSet::Use> texture_uses(std::span<const Material> materials);
    void warn_of(std::span<const Preparation> preparations) const;
    void keep(MeshHandle mesh, Preparation preparation);
    void remove_textures(int image);

    gpu::Graph& graph_;
    ShaderPrograms programs_{graph_.device()};
    std::vector<Preparation> preparations_;  ///< For each mesh.
    PosedScene posed_;
    ModelLibrary models_{posed_};
    TextureSet textures_;
    std::set<std::uint64_t> changed_textures_;
};

}  // namespace burnish::render
