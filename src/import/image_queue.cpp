#include "import/image_queue.h"

#include <algorithm>

#include "import/images/codecs.h"
#include "import/images/texels.h"
#include "import/parallel.h"

namespace burnish::io {
namespace {

Image fitted_for_material(Image image, const std::string& name, bool srgb, Load& load) {
    image.data.resize(image.data.size() / image.layers);  // A material shows a cube's first face.
    image.layers = 1;
    if (std::max(image.width, image.height) > limits::texture_side) {
        const std::string before = fmt::format("image {} is {}x{}", quote(name), image.width, image.height);
        image = shrunk(image, limits::texture_side, srgb, parallel_for);
        load.warn(
            fmt::format("{}, more than Direct3D 12 allows; it is shrunk to {}x{}", before, image.width, image.height));
    }
    image.name = name;
    return image;
}

}  // namespace

bool is_srgb(const Material& material, Slot slot) {
    using enum Slot;
    return slot == base_color || slot == emissive || slot == specular_color || slot == sheen_color ||
           slot == diffuse_transmission_color || (slot == metallic_roughness && material.specular_glossiness);
}

int ImageQueue::add(std::string name, Recipe recipe, std::vector<int> inputs) {
    std::size_t round = 0;
    for (const int input : inputs) round = std::max(round, entries_[input].round + 1);
    entries_.push_back(
        {.name = std::move(name), .recipe = std::move(recipe), .inputs = std::move(inputs), .round = round});
    return static_cast<int>(entries_.size() - 1);
}

int ImageQueue::add_once(const std::string& key, Recipe recipe, std::vector<int> inputs) {
    const auto [known, is_new] = derived_.try_emplace(key);
    if (is_new) {
        std::string name = entries_[inputs.front()].name;
        known->second = add(std::move(name), std::move(recipe), std::move(inputs));
    }
    return known->second;
}

int ImageQueue::add_bytes(std::string name, std::function<ByteView(Bytes& storage)> bytes) {
    entries_.push_back({.name = std::move(name), .file = std::move(bytes)});
    return static_cast<int>(entries_.size() - 1);
}

int ImageQueue::add_file(const Path& path) {
    const auto [file, is_new] = files_.try_emplace(path);
    if (is_new) {
        file->second = add_bytes(utf8(path.filename()), [&load = load_, path](Bytes& storage) {
            storage = load.read(path);
            return ByteView(storage);
        });
    }
    return file->second;
}

int ImageQueue::add_reference(std::string_view reference, AssetFolder& folder) {
    if (const std::optional<Path> path = folder.find(reference, AssetKind::image)) return add_file(*path);
    load_.warn(fmt::format("image {} is missing, so the model is shown without it; put it beside the model",
                           quote(reference)));
    return no_index;
}

void ImageQueue::open(Entry& entry) {
    if (!entry.file) return;
    const auto storage = std::make_shared<Bytes>();
    const OpenedImage opened = open_image(entry.file(*storage));
    load_.image_bytes.claim(opened.decoded_bytes());
    entry.recipe = [storage, opened](auto /*inputs*/) { return opened.decode(); };
}

void ImageQueue::make(Entry& entry) {
    std::vector<const Image*> inputs;
    inputs.reserve(entry.inputs.size());
    for (const int input : entry.inputs) inputs.push_back(&entries_[input].image);
    entry.image = fitted_for_material(std::exchange(entry.recipe, {})(inputs), entry.name, entry.srgb, load_);
    if (!entry.file) load_.image_bytes.claim(entry.image.data.size());
}

void ImageQueue::make_images() {
    // Inputs come before what is made from them, so one pass from the end finds all that is needed.
    std::map<std::size_t, std::vector<Entry*>> rounds;
    std::size_t total = 0;
    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
        if (!entry->needed) continue;
        for (const int input : entry->inputs) entries_[input].needed = true;
        rounds[entry->round].push_back(&*entry);
        ++total;
    }
    std::atomic<std::size_t> done = 0;
    for (const auto& round : rounds) {
        const auto for_each_entry = [&](const auto& work) {
            parallel_for(round.second.size(), [&](std::size_t i) {
                within("image " + quote(round.second[i]->name), [&] { work(*round.second[i]); });
            });
        };
        // Every header first, so that too many pixels in all are refused before any is decoded.
        for_each_entry([&](Entry& entry) { open(entry); });
        for_each_entry([&](Entry& entry) {
            make(entry);
            load_.progress("decoding images", ++done, total);
        });
    }
}

void ImageQueue::finish(std::span<Material> materials, std::vector<Image>& images) {
    const auto for_each_map = [&](const auto& work) {
        for (Material& material : materials) {
            for (std::size_t slot = 0; slot < slot_count; ++slot) {
                TextureRef& map = material.textures[slot];
                if (map.image != no_index) work(map, entries_[map.image], is_srgb(material, static_cast<Slot>(slot)));
            }
        }
    };
    for_each_map([](TextureRef& /*map*/, Entry& entry, bool srgb) {
        entry.needed = true;
        entry.srgb |= srgb;
    });
    make_images();
    for_each_map([&](TextureRef& map, Entry& entry, bool /*srgb*/) {
        if (entry.number == no_index) {
            entry.number = static_cast<int>(images.size());
            images.push_back(std::move(entry.image));
        }
        map.image = entry.number;
        const Image& image = images[map.image];
        if (entry.keep_proportions) map.scale[1] *= static_cast<float>(image.width) / static_cast<float>(image.height);
    });
}

}  // namespace burnish::io
