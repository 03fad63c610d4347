#include "io/image_queue.h"

#include <algorithm>

#include "io/images/flat_maps.h"
#include "io/images/map_edits.h"
#include "io/udim_names.h"
#include "mesh/parallel.h"
#include "scene/digest.h"
#include "scene/texels.h"

namespace burnish::io {
namespace {

template <class Work>
auto blame_image(const std::string& name, const Work& work) {
    return within("image " + quote(name), work);
}

Image fitted_for_material(Image image, bool srgb, Load& load) {
    image.data.resize(image.data.size() / image.layers);  // A material shows a cube's first face.
    image.layers = 1;
    if (std::max(image.width, image.height) <= limits::texture_side) return image;
    Image smaller = shrunk(image, limits::texture_side, srgb, parallel_for);
    load.warn(fmt::format("image {} is {}x{}, more than Direct3D 12 allows; it is shrunk to {}x{}", quote(image.name),
                          image.width, image.height, smaller.width, smaller.height));
    return smaller;
}

void check_image_inflation(std::uint64_t bytes, const Load& load) {
    load.check_inflation(bytes, limits::image_allowance, "decoded images");
}

/// Makes a derived image's layout large and deep enough for one more input.
void grow_to_cover(Image& layout, const Image& input) {
    layout.width = std::max(layout.width, std::min(input.width, limits::texture_side));
    layout.height = std::max(layout.height, std::min(input.height, limits::texture_side));
    const bool deep =
        !is_block_compressed(input.format) && input.format != PixelFormat::r8 && input.format != PixelFormat::rgba8;
    if (deep) layout.format = PixelFormat::rgba16;
}

/// For each image, the ways in which it is used. They decide how it is decoded, and which textures it needs.
std::map<int, std::set<std::uint64_t>> uses_of_images(std::span<const Material> materials) {
    std::map<int, std::set<std::uint64_t>> uses;
    for (const Material& material : materials) {
        for (std::size_t index = 0; index < slot_count; ++index) {
            const auto slot = static_cast<Slot>(index);
            if (material.texture(slot).image == no_index) continue;
            const bool is_mask = slot == Slot::base_color && material.alpha_mode == AlphaMode::mask;
            uses[material.texture(slot).image].insert(
                digest_of(is_srgb(material, slot), slot == Slot::normal || slot == Slot::clearcoat_normal,
                          is_mask ? Vec2{material.alpha_cutoff, material.base_color[3]} : Vec2{}));
        }
        for (const Parameter& parameter : material.parameters) {
            if (parameter.image != no_index)
                uses[parameter.image].insert(digest_of(parameter.name, material.shader_sources));
        }
    }
    return uses;
}

}  // namespace

bool is_srgb(const Material& material, Slot slot) {
    using enum Slot;
    return slot == base_color || slot == emissive || slot == specular_color || slot == sheen_color ||
           slot == diffuse_transmission_color || (slot == metallic_roughness && material.specular_glossiness);
}

int ImageQueue::add_entry(Entry entry) {
    entries_.push_back(std::move(entry));
    return static_cast<int>(entries_.size() - 1);
}

int ImageQueue::add(Image image) {
    return add_entry({.image = std::move(image)});
}

int ImageQueue::add_derived(const std::string& key, Recipe recipe, std::vector<int> inputs,
                            std::vector<std::uint8_t> blanks) {
    const auto [known, is_new] = derived_.try_emplace(key);
    if (!is_new) return known->second;
    Entry entry{.image = {.name = entries_[inputs.front()].image.name}, .recipe = std::move(recipe)};
    for (const int input : inputs) {
        entry.round = std::max(entry.round, entries_[input].round + 1);
        entry.tiling = std::max(entry.tiling, entries_[input].tiling);
    }
    blanks.resize(inputs.size(), 255);
    entry.blanks = std::move(blanks);
    entry.inputs = std::move(inputs);
    return known->second = add_entry(std::move(entry));
}

int ImageQueue::add_bytes(std::string name, std::function<ByteView(Bytes& storage)> bytes) {
    return add_entry({.image = {.name = std::move(name)}, .file = std::move(bytes)});
}

int ImageQueue::add_file(const Path& path) {
    const auto [file, is_new] = files_.try_emplace({path, path_stamp(path)});
    if (is_new) {
        file->second = add_bytes(utf8(path.filename()), [&load = load_, path](Bytes& storage) {
            storage = load.read(path);
            return ByteView(storage);
        });
        entries_.back().path = path;
    }
    return file->second;
}

int ImageQueue::add_single(std::string_view reference, AssetFolder& folder) {
    if (const std::optional<Path> path = folder.find(reference, AssetKind::image)) return add_file(*path);
    load_.warn(fmt::format("image {} is missing, so the model is shown without it; put it beside the model",
                           quote(reference)));
    return no_index;
}

int ImageQueue::add_reference(std::string_view reference, AssetFolder& folder) {
    const bool has_token = with_udim_tile(reference, first_udim) != reference;
    const std::optional<UdimFile> numbered = as_udim_file(reference);
    if (!has_token && (!numbered || numbered->tile != first_udim)) return add_single(reference, folder);
    const std::pair key(folder.path(), std::string(reference));
    if (const auto known = tiled_.find(key); known != tiled_.end()) return known->second;

    Entry entry{.image = {.name = key.second}, .tiling = has_token ? Tiling::certain : Tiling::possible};
    if (has_token) {
        entry.find_tile = [this, pattern = key.second, folder](int tile) mutable {
            return add_single(with_udim_tile(pattern, tile), folder);
        };
    } else {
        const int first = add_single(reference, folder);
        if (first == no_index) return no_index;
        entry.find_tile = [this, pattern = numbered->pattern, folder, first](int tile) mutable {
            const std::optional<Path> path = folder.find(with_udim_tile(pattern, tile), AssetKind::image);
            return path ? add_file(*path) : first;  // Without that tile, the image repeats as any other does.
        };
    }
    return tiled_[key] = add_entry(std::move(entry));
}

int ImageQueue::tile_of(int image, int tile) {
    if (tiling(image) == Tiling::none) return image;
    const auto [known, is_new] = tiles_.try_emplace({image, tile});
    if (!is_new) return known->second;
    tiles_looked_for_->claim(1);
    const auto find_tile = entries_[image].find_tile;  // A copy, since it adds entries.
    const int found = known->second = find_tile ? find_tile(tile) : derive_tile(image, tile);
    if (found != no_index) entries_[found].may_be_opaque |= entries_[image].may_be_opaque;
    return found;
}

int ImageQueue::derive_tile(int image, int tile) {
    std::vector<int> inputs = entries_[image].inputs;
    std::string key = fmt::format("tile of {}", image);
    for (int& input : inputs) key += fmt::format(" {}", input = tile_of(input, tile));
    if (std::ranges::all_of(inputs, [](int input) { return input == no_index; })) return no_index;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (inputs[i] != no_index) continue;
        inputs[i] = add(
            {.name = entries_[image].image.name, .width = 1, .height = 1, .data = Bytes(4, entries_[image].blanks[i])});
    }
    return add_derived(key, entries_[image].recipe, std::move(inputs));
}

void ImageQueue::Entry::set_decoded(Image decoded) {
    if (opened->two_channels && only_normals) decoded = with_normal_z(decoded);
    decoded.name = image.name;
    image = std::move(decoded);
    opened.reset();
    storage = Bytes();
    file = nullptr;  // It may hold a whole model file.
}

void ImageQueue::open_files(std::span<Entry* const> entries) {
    parallel_for(entries.size(), [&](std::size_t i) {
        Entry& entry = *entries[i];
        if (!entry.file) return;
        entry.opened = blame_image(entry.image.name, [&] {
            const ByteView file = entry.file(entry.storage);
            entry.file_size = file.size();
            return open_image(file);
        });
        std::string name = std::move(entry.image.name);
        entry.image = entry.opened->layout();
        entry.image.name = std::move(name);
    });
    Budget pixels(limits::total_image_pixels);
    for (const Entry* entry : entries) {
        if (!entry->file) continue;
        const Image& layout = entry->image;
        blame_image(layout.name, [&] { pixels.claim(std::uint64_t{layout.width} * layout.height); });
        if (!entry->opened->warning.empty()) {
            load_.warn(fmt::format("image {} {}", quote(layout.name), entry->opened->warning));
        }
    }
}

// Files that are very small for their pixels are looked into before any memory is counted or taken for them.
void ImageQueue::find_flat_maps(std::span<Entry* const> entries) {
    constexpr std::uint64_t least_inflation = 64;  // A grey JPEG of one colour reaches 85.
    std::vector<Entry*> by_rows;
    std::vector<Entry*> whole;
    std::uint64_t whole_bytes = 0;
    for (Entry* entry : entries) {
        if (!entry->file || !is_worth_flattening(entry->image)) continue;
        const std::uint64_t inflation = total_bytes(entry->image) / entry->file_size;
        if (entry->opened->read_rows && inflation >= least_inflation) {
            by_rows.push_back(entry);
        } else if (inflation >= limits::most_inflation) {
            whole.push_back(entry);
            whole_bytes += total_bytes(entry->image);
        }
    }

    std::atomic<std::uint64_t> kept_bytes = 0;
    const auto look_into = [&](Entry* entry) {
        std::optional<Image> texel = blame_image(entry->image.name, [&] { return flattened(*entry->opened); });
        if (texel) return entry->set_decoded(std::move(*texel));
        // It names no image, since which one passes the limit depends on the threads.
        check_image_inflation(kept_bytes += total_bytes(entry->image), load_);
    };
    parallel_for(by_rows.size(), [&](std::size_t i) { look_into(by_rows[i]); });
    // These go one at a time, and may be decoded twice. That pays only if they could fill much memory together.
    if (whole_bytes > limits::image_allowance / 2) std::ranges::for_each(whole, look_into);
}

// From headers alone, so that too many pixels are refused before they are decoded.
void ImageQueue::size_up(std::span<Entry* const> entries) {
    std::uint64_t pixels = 0;
    std::uint64_t bytes = 0;
    for (Entry* entry : entries) {
        Image& layout = entry->image;
        for (const int input : entry->inputs) grow_to_cover(layout, entries_[input].image);
        blame_image(layout.name, [&] {
            limits::total_image_bytes.check(bytes += total_bytes(layout));
            limits::total_image_pixels.check(pixels += std::uint64_t{layout.width} * layout.height);
            check_image_inflation(bytes, load_);
        });
    }
    // Reserving costs nothing until the pages are used. Where memory is capped, it fails now and not minutes later.
    for (Entry* entry : entries) {
        Image& image = entry->image;
        if (entry->file) blame_image(image.name, [&] { image.data.reserve(total_bytes(image)); });
    }
}

void ImageQueue::make(Entry& entry) {
    Image& image = entry.image;
    const std::string name = image.name;
    blame_image(name, [&] {
        if (entry.file) {
            Image decoded = entry.opened->decode(std::move(image.data));
            std::optional<Image> texel = flattened(decoded);
            entry.set_decoded(std::move(texel ? *texel : decoded));
        } else if (entry.recipe) {
            std::vector<const Image*> inputs;
            inputs.reserve(entry.inputs.size());
            for (const int input : entry.inputs) inputs.push_back(&entries_[input].image);
            image = entry.recipe(inputs);
        }
        image.name = name;
        image = fitted_for_material(std::move(image), entry.srgb, load_);
        entry.is_opaque = entry.may_be_opaque && !has_transparency(image);
    });
}

void ImageQueue::make_images() {
    // Inputs come before what is made from them, so one pass from the end finds all that is needed.
    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
        for (const int input : entry->inputs) entries_[input].needed |= entry->needed;
    }
    std::vector<Entry*> needed;
    std::map<std::size_t, std::vector<Entry*>> rounds;
    for (Entry& entry : entries_) {
        if (entry.needed) rounds[entry.round].push_back(needed.emplace_back(&entry));
    }
    open_files(needed);
    find_flat_maps(needed);
    size_up(needed);

    std::atomic<std::size_t> done = 0;
    for (const auto& round : rounds) {
        parallel_for(round.second.size(), [&](std::size_t i) {
            make(*round.second[i]);
            load_.progress("decoding images", ++done, needed.size());
        });
    }
}

void ImageQueue::finish(std::span<Material> materials, std::vector<Image>& images) {
    const auto for_each_map = [&](const auto& work) {
        for (Material& material : materials) {
            for (std::size_t slot = 0; slot < slot_count; ++slot) {
                TextureRef& map = material.textures[slot];
                if (map.image != no_index) work(map, entries_[map.image], material, static_cast<Slot>(slot));
            }
        }
    };
    for_each_map([](TextureRef& /*map*/, Entry& entry, const Material& material, Slot slot) {
        entry.needed = !entry.held;
        entry.srgb |= is_srgb(material, slot);
        entry.only_normals &= slot == Slot::normal || slot == Slot::clearcoat_normal;
    });
    for (const Material& material : materials) {
        for (const Parameter& parameter : material.parameters) {
            if (parameter.image == no_index) continue;
            entries_[parameter.image].needed = !entries_[parameter.image].held;
            entries_[parameter.image].only_normals = false;
        }
    }
    make_images();
    for (Material& material : materials) {
        const int color = material.texture(Slot::base_color).image;
        if (color == no_index || !entries_[color].is_opaque || !material.shader.empty()) continue;
        if (material.alpha_mode == AlphaMode::blend && material.base_color[3] == 1)
            material.alpha_mode = AlphaMode::opaque;
    }
    const auto hand_over = [&](Entry& entry) {
        if (entry.number == no_index) {
            entry.number = static_cast<int>(images.size());
            images.push_back(std::move(entry.image));
        }
        return entry.number;
    };
    for (Material& material : materials) {
        for (Parameter& parameter : material.parameters) {
            if (parameter.image != no_index) parameter.image = hand_over(entries_[parameter.image]);
        }
    }
    for_each_map([&](TextureRef& map, Entry& entry, const Material& /*material*/, Slot /*slot*/) {
        map.image = hand_over(entry);
        const Image& image = images[map.image];
        if (entry.keep_proportions) map.scale[1] *= static_cast<float>(image.width) / static_cast<float>(image.height);
    });
}

std::vector<std::uint64_t> ImageQueue::finish_for_now(std::span<Material> materials, std::vector<Image>& images,
                                                      const std::set<std::uint64_t>& held) {
    ImageQueue copy(load_);  // Finishing uses a queue up.
    for (Entry& entry : entries_) {
        Bytes texels = std::move(entry.image.data);
        copy.entries_.push_back(entry);
        entry.image.data = std::move(texels);
        if (!entry.image.data.empty()) copy.entries_.back().recipe = [&entry](auto /*inputs*/) { return entry.image; };
    }
    std::map<int, std::uint64_t> ids;
    std::vector<bool> in_use(entries_.size());
    for (const auto& [image, uses] : uses_of_images(materials)) {
        ids[image] = digest_of(image, entries_[image].may_be_opaque, std::vector(uses.begin(), uses.end()));
        copy.entries_[image].held = held.contains(ids[image]);
        in_use[image] = true;
    }
    copy.finish(materials, images);

    std::vector<std::uint64_t> result(images.size());
    for (const auto& [image, id] : ids) {
        const Entry& made = copy.entries_[image];
        result[made.number] = id;
        // A later load that holds the image needs these all the same.
        Entry& entry = entries_[image];
        entry.is_opaque = made.is_opaque;
        if (!entry.image.data.empty()) continue;
        entry.image.width = images[made.number].width;
        entry.image.height = images[made.number].height;
    }
    for (int image = size() - 1; image >= 0; --image) {
        if (!in_use[image]) continue;
        for (const int input : entries_[image].inputs) in_use[input] = true;
        if (!copy.entries_[image].needed && !entries_[image].path.empty()) load_.count_file(entries_[image].path);
    }
    return result;
}

void ImageQueue::forget(int first, int end) {
    for (Entry& entry : std::span(entries_).subspan(first, end - first)) {
        if (entry.path.empty()) entry.file = nullptr;
        entry.image.data = Bytes();
    }
}

void ImageQueue::forget_tiles() {
    tiled_.clear();
    tiles_.clear();
    tiles_looked_for_.emplace(limits::udim_tiles);
}

}  // namespace burnish::io
