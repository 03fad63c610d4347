#include "render/world/assets.h"

#include "scene/material_links.h"
#include "scene/validate.h"

namespace burnish::render {

Assets::Assets(gpu::Graph& graph, Scene scene, std::uint32_t last_generation)
    : graph_(graph), posed_(prepared(std::move(scene), preparations_), last_generation) {
    textures_.add(graph_, texture_uses(posed_.scene().materials), posed_.images(), true);
}

void Assets::warn_of(std::span<const Preparation> preparations) const {
    if (std::ranges::any_of(preparations, &Preparation::had_unusable_numbers))
        graph_.device().warn("the scene has vertices that are not finite numbers; they are left out or set to zero");
}

Scene Assets::prepared(Scene scene, std::vector<Preparation>& preparations) {
    validate(scene);
    for_each_shader(scene, [&](const auto& owner) { programs_.check(owner); });
    preparations = prepare_meshes(scene.meshes, scene.materials);
    warn_of(preparations);
    return scene;
}

std::vector<TextureSet::Use> Assets::texture_uses(std::span<const Material> materials) {
    std::vector<TextureSet::Use> uses;
    for (const Material& material : materials) {
        for (std::size_t slot = 0; slot < slot_count; ++slot) {
            if (material.textures[slot].image != no_index)
                uses.push_back(TextureSet::use_of(material, static_cast<Slot>(slot)));
        }
        if (material.shader.empty()) continue;
        for (const auto [image, srgb] : programs_.compile(material).maps(material.parameters))
            uses.emplace_back(image, srgb, 0.0F);
    }
    return uses;
}

void Assets::keep(MeshHandle mesh, Preparation preparation) {
    preparations_.resize(posed_.scene().meshes.size());
    preparations_[mesh.index] = std::move(preparation);
}

ImageHandle Assets::add(Image image) {
    validate_image(image);
    return posed_.add(std::move(image));
}

MaterialHandle Assets::add(const Material& material) {
    posed_.check(material);
    programs_.check(material);
    textures_.add(graph_, texture_uses({&material, 1}), posed_.images(), false);
    return posed_.add(material);
}

MeshHandle Assets::add(Mesh mesh) {
    posed_.check(mesh);
    std::vector<Preparation> preparations = prepare_meshes({&mesh, 1}, posed_.scene().materials);
    warn_of(preparations);
    const MeshHandle handle = posed_.add(std::move(mesh));
    keep(handle, std::move(preparations.front()));
    return handle;
}

ModelHandle Assets::add(Scene model) {
    std::vector<Preparation> preparations;
    const ModelHandle handle = models_.add(prepared(std::move(model), preparations));
    try {
        const ModelContents& contents = models_.contents(handle);
        for (std::size_t i = 0; i < preparations.size(); ++i) keep(contents.meshes[i], std::move(preparations[i]));
        std::vector<Material> materials;
        materials.reserve(contents.materials.size());
        for (const MaterialHandle material : contents.materials)
            materials.push_back(posed_.scene().materials[material.index]);
        textures_.add(graph_, texture_uses(materials), posed_.images(), true);
    } catch (...) {
        remove(handle);
        throw;
    }
    return handle;
}

void Assets::set(ImageHandle handle, Image image) {
    posed_.slots<Image>().at(handle);
    validate_image(image);
    for (const std::uint64_t serial : textures_.replace(graph_, handle.index, image)) changed_textures_.insert(serial);
    posed_.set_image(handle, std::move(image));
}

void Assets::set(MaterialHandle handle, const Material& material) {
    posed_.slots<Material>().at(handle);
    posed_.check(material);
    programs_.check(material);
    textures_.add_missing(graph_, texture_uses({&material, 1}), posed_.scene().images);
    posed_.set_material(handle, material);
}

void Assets::set(MeshHandle handle, Mesh mesh) {
    const Mesh& last = posed_.slots<Mesh>().at(handle);
    posed_.check(mesh);
    Preparation preparation = prepare_replacement(mesh, last, preparations_[handle.index], posed_.scene().materials);
    warn_of({&preparation, 1});
    posed_.set_mesh(handle, std::move(mesh));
    keep(handle, std::move(preparation));
}

void Assets::set(std::vector<PostPass> passes) {
    for (const PostPass& pass : passes) programs_.check(pass);
    posed_.set_passes(std::move(passes));
}

void Assets::remove_textures(int image) {
    for (const std::uint64_t serial : textures_.remove(image)) changed_textures_.insert(serial);
}

void Assets::remove(ImageHandle image) {
    posed_.remove(image);
    remove_textures(image.index);
}

void Assets::remove(ModelHandle model) {
    for (const int image : models_.remove(model)) remove_textures(image);
}

}  // namespace burnish::render
