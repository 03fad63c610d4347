#include "render/materials/materials.h"

#include "mesh/parallel.h"
#include "render/textures/textures.h"
#include "shared/shading_types.h"

namespace burnish::render {
namespace {

/// The base colour's mapping and alpha, and the cutoffs.
std::array<glm::uvec4, 3> alpha_rows(const MaterialRows& rows) {
    const glm::uvec4 cutoffs = rows[hlsl::ROW_MASK_CUTOFF];
    return {rows[hlsl::ROW_SLOTS], glm::uvec4(glm::uvec3(rows[hlsl::ROW_SLOTS + 1]), 0),
            glm::uvec4(cutoffs.x, cutoffs.y, rows[hlsl::ROW_BASE_COLOR].w, 0)};
}

}  // namespace

Materials::Materials(gpu::Graph& graph, const Tuning& tuning, const Scene& scene, const TextureSet& textures,
                     ShaderPrograms& programs)
    : graph_(graph),
      tuning_(tuning),
      scene_(scene),
      textures_(textures),
      programs_(programs),
      flat_height_(upload_texture(graph, {"flat", 1, 1, 1, 1, PixelFormat::r8, {0}}, {})) {
    update(material_number(no_index));
}

const Material& Materials::operator[](std::uint32_t number) const {
    if (number < entries_.size() && entries_[number].drawn) return *entries_[number].drawn;
    return number == 0 ? default_ : scene_.materials[material_index(number)];
}

void Materials::read_shader(std::uint32_t number) {
    Entry& entry = entries_[number];
    entry.drawn.reset();
    const Material& given = (*this)[number];
    entry.program = given.shader.empty() ? nullptr : &programs_.compile(given);
    if (entry.program == nullptr) return;
    entry.drawn = std::make_unique<Material>(given);
    Material& drawn = *entry.drawn;
    const ShaderTraits& traits = entry.program->traits();
    drawn.shader_sources = {};
    if (traits.cuts && drawn.alpha_mode == AlphaMode::opaque) drawn.alpha_mode = AlphaMode::mask;
    // The shader sets the real transmission. Any value above 0 has the material drawn as transparent.
    if (traits.transmits) drawn.transmission = std::max(drawn.transmission, 1e-20F);
    if (!traits.displaces) drawn.displacement_bound = 0;
}

/// In the order of a bin's table, with null where there is no map.
std::vector<const SceneTexture*> Materials::textures_of(std::uint32_t number) const {
    const Material& material = (*this)[number];
    std::vector<const SceneTexture*> textures(slot_count);
    for (std::size_t slot = 0; slot < slot_count; ++slot)
        textures[slot] = textures_.find(material, static_cast<Slot>(slot));
    if (const ShaderProgram* program = program_of(number)) {
        for (const auto [image, srgb] : program->maps(material.parameters))
            textures.push_back(textures_.find({image, srgb, 0.0F}));
    }
    return textures;
}

Materials::BinKey Materials::key_of(std::uint32_t number) const {
    const Material& material = (*this)[number];
    BinKey key{is_transparent(material), material_level(material), 0, material.transmission > 0};
    if (const ShaderProgram* program = program_of(number)) {
        key.program = program->number();
        if (program->traits().layered) key.level = std::max(key.level, hlsl::MATERIAL_LAYERS);
    }
    const std::vector<const SceneTexture*> textures = textures_of(number);
    for (std::size_t slot = 0; slot < textures.size(); ++slot) {
        if (textures[slot] == nullptr) continue;
        key.textures[slot] = textures[slot]->serial;
        if (slot < hlsl::SAMPLED_SLOTS)
            key.samplers[slot] =
                std::bit_cast<std::array<std::uint8_t, sizeof(Sampler)>>(material.textures[slot].sampler);
    }
    return key;
}

const MaterialRows& Materials::pack(std::uint32_t number) {
    const Material& material = (*this)[number];
    MaterialRows& rows = rows_.edit(number) = pack_material(material, scene_.images);
    if (entries_[number].mask != 0) rows[hlsl::ROW_MASK] = masks_.place(entries_[number].mask);
    if (const ShaderProgram* program = program_of(number)) {
        std::ranges::copy(program->pack(material.parameters), rows.begin() + hlsl::ROW_PARAMETERS);
        rows[hlsl::ROW_DISPLACEMENT].y = std::bit_cast<std::uint32_t>(material.displacement_bound);
        const bool opaque = scene_.materials[material_index(number)].alpha_mode == AlphaMode::opaque;
        rows[hlsl::ROW_EMISSIVE].w |= (program->traits().cuts ? hlsl::MATERIAL_SHADER_CUTS : 0) |
                                      (program->traits().emits ? hlsl::MATERIAL_SHADER_EMITS : 0) |
                                      (opaque ? hlsl::MATERIAL_STARTS_OPAQUE : 0);
    }
    return rows;
}

void Materials::change_mask(Entry& entry, const SceneTexture* mask) {
    if (entry.mask != 0) masks_.release(entry.mask);
    entry.mask = mask != nullptr ? mask->serial : 0;
    if (mask == nullptr || !masks_.use(*mask)) return;
    for (std::uint32_t number = 0; number < entries_.size(); ++number) {
        if (entries_[number].mask != 0) rows_.edit(number)[hlsl::ROW_MASK] = masks_.place(entries_[number].mask);
    }
}

Materials::Change Materials::update(std::uint32_t number) {
    if (number >= entries_.size()) entries_.resize(number + std::size_t{1});
    Entry& entry = entries_[number];
    const auto cuts = [&] { return entry.program != nullptr && entry.program->traits().cuts; };
    const bool was_cut = cuts();
    read_shader(number);
    const Material& material = (*this)[number];
    const bool opaque = material.alpha_mode == AlphaMode::opaque || cuts();
    const SceneTexture* mask = opaque ? nullptr : textures_.find(material, Slot::base_color);
    const bool other_mask = entry.mask != (mask != nullptr ? mask->serial : 0);
    if (other_mask) change_mask(entry, mask);

    const MaterialRows& rows = pack(number);
    const auto alpha = opaque ? decltype(entry.alpha){} : alpha_rows(rows);
    const std::uint32_t flags = instance_flags(material);
    Change change{.instances = std::exchange(entry.instance_flags, flags) != flags,
                  .coverage = std::exchange(entry.alpha, alpha) != alpha || other_mask || was_cut || cuts()};
    if (const BinKey key = key_of(number); key != entry.key) {
        leave_bin(entry);
        entry.key = key;
        if (!entry.users.empty()) enter_bin(number);
        change.instances = true;
    }
    return change;
}

std::vector<std::uint32_t> Materials::invalidate(std::uint64_t serial) {
    masks_.invalidate(serial);
    std::vector<std::uint32_t> numbers;
    for (std::uint32_t number = 0; number < entries_.size(); ++number) {
        Entry& entry = entries_[number];
        if (std::ranges::count(entry.key.textures, serial) == 0) continue;
        numbers.push_back(number);
        if (entry.mask == serial) entry.alpha = {};  // So that the next update says that its coverage has changed.
    }
    return numbers;
}

gpu::Table Materials::make_table(std::uint32_t number, const BinKey& key) {
    const std::vector<const SceneTexture*> textures = textures_of(number);
    std::vector<gpu::View> views(textures.size());
    views[hlsl::SLOT_DISPLACEMENT] = flat_height_.view();
    for (std::size_t slot = 0; slot < textures.size(); ++slot) {
        if (textures[slot] != nullptr) {
            views[slot] = sampled_view(textures[slot]->texture);
        } else if (slot >= slot_count) {
            if (!white_)
                white_ = upload_texture(graph_, {"white", 1, 1, 1, 1, PixelFormat::rgba8, {255, 255, 255, 255}}, {});
            views[slot] = white_.view();
        }
    }
    std::array<D3D12_SAMPLER_DESC, hlsl::SAMPLED_SLOTS + 1> samplers{};
    samplers.back() = sampler_desc({}, tuning_.anisotropy);
    for (std::size_t slot = 0; slot < hlsl::SAMPLED_SLOTS; ++slot)
        samplers[slot] = sampler_desc(std::bit_cast<Sampler>(key.samplers[slot]), tuning_.anisotropy);
    return graph_.create_table(views, samplers);
}

void Materials::enter_bin(std::uint32_t number) {
    Entry& entry = entries_[number];
    const BinKey& key = entry.key;
    auto found = bins_.find(key);
    if (found == bins_.end()) {
        Bin bin{.level = key.level, .transparent = key.transparent, .transmits = key.transmits};
        bin.table = make_table(number, key);
        bin.program = entry.program;
        bin.number = static_cast<std::uint32_t>(bin_numbers_.allocate(1).value());
        for (std::size_t slot = 0; slot < slot_count; ++slot) bin.slots |= key.textures[slot] != 0 ? 1U << slot : 0;
        found = bins_.emplace(key, std::move(bin)).first;
    }
    entry.bin = &found->second;
    ++entry.bin->materials;
}

void Materials::leave_bin(Entry& entry) {
    Bin* const bin = std::exchange(entry.bin, nullptr);
    if (bin == nullptr || --bin->materials > 0) return;
    bin_numbers_.free(bin->number, 1);
    bins_.erase(entry.key);
}

void Materials::add_user(std::uint32_t number, int mesh) {
    entries_[number].users.insert(mesh);
    if (entries_[number].bin == nullptr) enter_bin(number);
}

void Materials::remove_user(std::uint32_t number, int mesh) {
    entries_[number].users.erase(mesh);
    if (entries_[number].users.empty()) leave_bin(entries_[number]);
}

void Materials::count_patch_meshes(std::span<const std::uint32_t> numbers) {
    for (auto& [key, bin] : bins_) bin.patch_meshes = 0;
    for (const std::uint32_t number : numbers) ++entries_[number].bin->patch_meshes;
}

void Materials::prepare_variants(const std::function<const gpu::Shader*(const Bin&)>& embedded_for) const {
    if (programs_.empty()) return;
    // A ShaderProgram is not thread-safe, so each gets one task for all its variants.
    std::map<const ShaderProgram*, std::set<const gpu::Shader*>> missing;
    for (const auto& [key, bin] : bins_) {
        const gpu::Shader* embedded = bin.program != nullptr ? embedded_for(bin) : nullptr;
        if (embedded != nullptr && !bin.program->has_variant(*embedded)) missing[bin.program].insert(embedded);
    }
    parallel_for(missing.size(), [&](std::size_t index) {
        const auto& [program, shaders] = *std::next(missing.begin(), static_cast<std::ptrdiff_t>(index));
        for (const gpu::Shader* embedded : shaders) graph_.device().prepare(program->variant(*embedded));
    });
}

void Materials::set_clock(const glm::dvec3& origin, double time) {
    const glm::vec4 clock(origin, time);
    if (programs_.empty() || std::exchange(clock_, clock) == clock) return;
    rows_.edit(0)[hlsl::ROW_CLOCK] = glm::floatBitsToUint(clock);
}

void Materials::flush() {
    masks_.flush(graph_);
    rows_.flush(graph_);
}

}  // namespace burnish::render
