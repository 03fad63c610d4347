#include "io/fbx/fbx_shaders.h"

#include <algorithm>

#include "io/material_maps.h"
#include "io/models/models.h"

namespace burnish::io::fbx {
namespace {

/// From 0 to `most`. What is not a number becomes 0.
float bounded(double value, double most = 1) {
    return value > 0 ? static_cast<float>(std::min(value, most)) : 0;
}

Vec3 bounded(const glm::dvec3& color, double most = 1) {
    return {bounded(color.r, most), bounded(color.g, most), bounded(color.b, most)};
}

constexpr double brightest = 1e9;

/// In FBX a map replaces the value that it is connected to.
class ShaderReader {
public:
    ShaderReader(MaterialInputs& inputs, ImageQueue& images)
        : in_(inputs), images_(images), material_(plain_material(inputs.object().name)) {}

    /// Maya's Stingray PBS, Standard Surface and OpenPBR, Arnold, and 3ds Max's Physical, PBR and glTF materials.
    Material read_physical() {
        set_base_color(in_.map({"basecolor", "color", "diffusecolor"}), in_.color({"basecolor"}, 1),
                       in_.number({"base", "baseweight"}, 1));
        const bool is_cut_by_color = in_.number({"useopacitymap"}, 0) != 0;
        TextureRef opacity = in_.map({"opacity", "geometryopacity", "cutout", "alpha"});
        if (opacity.image == no_index && is_cut_by_color) opacity = material_.texture(Slot::base_color);
        set_alpha(opacity, in_.number({"opacity", "geometryopacity"}, 1));
        if (in_.has("maskthreshold") && material_.alpha_mode == AlphaMode::blend) {
            material_.alpha_mode = AlphaMode::mask;
            material_.alpha_cutoff = bounded(in_.number({"maskthreshold"}, 0.5));
        }
        if (in_.has("glossiness") && !in_.has("metalness"))
            read_specular_glossiness();
        else
            read_metallic_roughness();

        // Luminances are in nits, and their defaults stand for a plain white.
        set_emission(in_.map({"emissioncolor", "emitcolor", "emissive"}), in_.map({"emission", "emissionweight"}),
                     in_.color({"emissioncolor", "emitcolor", "emissive"}, 0),
                     in_.number({"emission", "emissionweight", "emissiveintensity"}, 1) *
                         in_.number({"emitluminance"}, 1500) / 1500 * in_.number({"emissionluminance"}, 1000) / 1000);
        set_relief(in_.map({"normalcamera", "normal", "norm", "geometrynormal", "bump"}),
                   in_.number({"bumpmapamt"}, 1));
        if (in_.number({"normalflipgreen"}, 0) != 0)
            material_.texture(Slot::normal) = with_green_flipped(material_.texture(Slot::normal), images_);
        material_.unlit = in_.number({"unlit"}, 0) != 0;
        read_coats();
        read_transmission();
        return material_;
    }

    Material read_principled() {
        set_base_color(in_.map({"diffusecolor"}), in_.classic("DiffuseColor", 0.8), 1);
        set_alpha(in_.map({"transparencyfactor", "transparentcolor"}), 1 - in_.classic("TransparencyFactor", 0).x);
        set_finish({in_.map({"shininessexponent"})}, 1 - std::sqrt(bounded(in_.classic("Shininess", 25).x, 100)) / 10,
                   in_.map({"reflectionfactor"}), in_.classic("ReflectionFactor", 0).x);
        // The factor is half of Blender's level, which is half of glTF's.
        const TextureRef level = in_.map({"specularfactor"});
        const double specular = level.image != no_index ? 2 : 4 * in_.classic("SpecularFactor", 0.25).x;
        set_specular(level, specular, {}, glm::dvec3(std::max(specular, 1.0)));
        set_emission(in_.map({"emissivecolor"}), in_.map({"emissivefactor"}), in_.classic("EmissiveColor", 0),
                     in_.classic("EmissiveFactor", 1).x);
        material_.texture(Slot::normal) = in_.map({"normal"});
        material_.normal_scale = bounded(in_.classic("BumpFactor", 1).x, brightest);
        return material_;
    }

    /// Lambert and Phong, which are FBX's own.
    Material read_classic() {
        const TextureRef color = in_.map({"diffusecolor", "diffuse"});
        set_base_color(color, classic_color("Diffuse", 0.8), factor_of("DiffuseFactor", color));
        set_alpha(in_.map({"transparentcolor", "transparent", "transparencyfactor", "opacity"}), classic_opacity());
        if (material_.alpha_mode == AlphaMode::opaque && color.image != no_index) {
            material_.alpha_mode = AlphaMode::blend;
            images_.blend_only_if_transparent(color.image);
        }
        const TextureRef glow = in_.map({"emissivecolor", "emissive", "selfillumination"});
        set_emission(glow, in_.map({"emissivefactor"}), classic_color("Emissive", 0),
                     factor_of("EmissiveFactor", glow));
        const TextureRef relief = in_.map({"normal", "bump"});
        set_relief(relief, factor_of("BumpFactor", relief));

        if (lower_case(in_.object().record["ShadingModel"].value().text) == "lambert") {
            material_.specular = 0;
            return material_;
        }
        const double exponent = in_.classic("ShininessExponent", in_.classic("Shininess", -1).x).x;
        set_finish({in_.map({"shininessexponent", "shininess", "glossiness"}), MapChannel::red, true},
                   exponent >= 0 ? roughness_from_phong(static_cast<float>(exponent)) : material_.roughness, {}, 0);
        const bool shines = classic_color("Specular", 1) * in_.classic("SpecularFactor", 1).x != glm::dvec3(0);
        const TextureRef tint = in_.map({"specularcolor", "specular"});
        set_specular(in_.map({"specularfactor"}), shines || tint.image != no_index ? 1 : 0, tint, glm::dvec3(1));
        return material_;
    }

private:
    /// Older files have only the product of a colour and its factor, such as "Diffuse".
    [[nodiscard]] glm::dvec3 classic_color(const std::string& name, double fallback) const {
        const bool is_product =
            in_.object().fields.own(name + "Color") == nullptr && in_.object().fields.own(name) != nullptr;
        return in_.classic(is_product ? name : name + "Color", fallback);
    }

    /// 3ds Max leaves a factor at 0 where a map has taken its place.
    [[nodiscard]] double factor_of(std::string_view field, const TextureRef& map) const {
        const double factor = in_.classic(field, 1).x;
        return factor == 0 && map.image != no_index ? 1 : factor;
    }

    /// Maya sets the colour, others the factor, and some only "Opacity".
    [[nodiscard]] double classic_opacity() const {
        const double factor = in_.classic("TransparencyFactor", 0).x;
        const double clear = factor * glm::dot(in_.classic("TransparentColor", 0), glm::dvec3(1)) / 3;
        double opacity = 1 - (clear > 0 || factor >= 1 ? clear : factor);
        const bool is_partial = clear > 0 && clear < 1;
        if (!is_partial && in_.object().fields.own("Opacity") != nullptr) opacity = in_.classic("Opacity", 1).x;
        // Exporters disagree about which way transparency counts, and none means an invisible material.
        return opacity > 0 ? opacity : 1;
    }

    /// Sets a slot of one channel, and returns its factor.
    float single_channel(Slot slot, const TextureRef& map, double value) {
        set_single_channel(material_, slot, {map}, images_);
        return map.image != no_index ? 1 : bounded(value);
    }

    /// Sets a slot of a colour, and returns its factor.
    glm::dvec3 three_channels(Slot slot, const TextureRef& map, const glm::dvec3& color) {
        material_.texture(slot) = map;
        return map.image != no_index ? glm::dvec3(1) : color;
    }

    /// Maps that share one image can have only one place.
    void check_packed(const TextureRef& first, const TextureRef& second) const {
        const auto place = [](const TextureRef& map) {
            return std::tie(map.uv_set, map.offset, map.scale, map.rotation);
        };
        if (first.image != no_index && second.image != no_index && place(first) != place(second))
            in_.warn(
                "places its opacity unlike its colour, or its metalness unlike its roughness; they are placed alike");
    }

    void set_rgb(const glm::dvec3& color) { std::ranges::copy(bounded(color), material_.base_color.begin()); }

    void set_base_color(const TextureRef& map, const glm::dvec3& color, double weight) {
        set_rgb(three_channels(Slot::base_color, map, color) * weight);
    }

    void set_alpha(const TextureRef& map, double opacity) {
        material_.base_color[3] = map.image != no_index ? 1 : bounded(opacity);
        if (material_.base_color[3] < 1) material_.alpha_mode = AlphaMode::blend;
        check_packed(material_.texture(Slot::base_color), map);
        set_opacity(material_, {map, MapChannel::coverage}, images_);
    }

    void set_finish(const ChannelSource& rough_map, double roughness, const TextureRef& metal_map, double metallic) {
        check_packed(rough_map.map, metal_map);
        set_roughness_and_metallic(material_, rough_map, {metal_map}, images_);
        material_.roughness = rough_map ? 1 : bounded(roughness);
        material_.metallic = metal_map.image != no_index ? 1 : bounded(metallic);
    }

    void set_specular(const TextureRef& weight_map, double weight, const TextureRef& map, const glm::dvec3& color) {
        material_.specular = single_channel(Slot::specular, weight_map, weight);
        material_.specular_color = bounded(three_channels(Slot::specular_color, map, color), brightest);
    }

    void set_emission(const TextureRef& map, const TextureRef& strength_map, const glm::dvec3& color, double strength) {
        material_.emissive = bounded(three_channels(Slot::emissive, map, color), brightest);
        material_.emissive_strength = bounded(strength, brightest);
        if (strength_map.image == no_index || strength_map.image == map.image) return;
        if (map.image != no_index) return in_.warn("has maps for both the colour and the strength of its emission");
        material_.texture(Slot::emissive) = strength_map;
        if (strength == 0) material_.emissive_strength = 1;
    }

    void set_relief(const TextureRef& bump, double strength) {
        material_.texture(Slot::normal) = normals_from_bump(bump, images_);
        if (bump.image != no_index)
            material_.normal_scale =
                std::copysign(bounded(std::abs(strength), brightest), static_cast<float>(strength));
        material_.texture(Slot::occlusion) = in_.map({"ao", "ambientocclusion"});
        material_.texture(Slot::displacement) = in_.map({"displacement", "displacementcolor"});
        if (material_.texture(Slot::displacement).image != no_index)
            material_.displacement_factor = material_.displacement_offset = default_relief;
    }

    void read_metallic_roughness() {
        const bool is_gloss = in_.number({"roughnessinv", "useglossiness"}, 0) == 1;
        const double stored = in_.number({"specularroughness", "roughness"}, 0.5);
        set_finish({in_.map({"specularroughness", "roughness"}), MapChannel::red, is_gloss},
                   is_gloss ? 1 - stored : stored, in_.map({"metalness", "basemetalness", "metallic"}),
                   in_.number({"metalness", "basemetalness", "metallic"}, 0));
        if (in_.number({"enablespecular"}, 1) != 0) {
            set_specular(in_.map({"specular", "specularweight", "reflectivity"}),
                         in_.number({"specular", "specularweight", "reflectivity"}, 1),
                         in_.map({"specularcolor", "reflcolor"}), in_.color({"specularcolor", "reflcolor"}, 1));
        }
        material_.ior = std::max(bounded(in_.number({"specularior", "transior", "indexofrefraction"}, 1.5), 100), 1.0F);
        material_.anisotropy = bounded(in_.number({"specularanisotropy", "specularroughnessanisotropy"}, 0));
        material_.anisotropy_rotation = glm::radians(360 * bounded(in_.number({"specularrotation"}, 0)));
    }

    void read_specular_glossiness() {
        const TextureRef color = in_.map({"specular"});
        const ChannelSource gloss{in_.map({"glossiness"}), MapChannel::red, in_.number({"useglossiness"}, 1) != 1};
        const double stored = in_.number({"glossiness"}, 0.5);
        material_.specular_glossiness = true;
        set_specular_and_roughness(material_, color, {gloss.map, gloss.channel, !gloss.invert}, images_);
        if (color.image == no_index) material_.specular_color = bounded(in_.color({"specular"}, 0.04));
        material_.roughness = gloss ? 0 : bounded(gloss.invert ? stored : 1 - stored);
    }

    void read_coats() {
        material_.clearcoat = single_channel(Slot::clearcoat, in_.map({"coat", "coatweight", "clearcoat"}),
                                             in_.number({"coat", "coating", "coatweight", "clearcoat"}, 0)) *
                              bounded(in_.number({"enableclearcoat"}, 1));
        const double stored = in_.number({"coatroughness", "clearcoatroughness"}, 0);
        material_.clearcoat_roughness =
            single_channel(Slot::clearcoat_roughness, in_.map({"coatroughness", "coatrough", "clearcoatroughness"}),
                           in_.number({"coatroughnessinv"}, 0) != 0 ? 1 - stored : stored);
        material_.texture(Slot::clearcoat_normal) =
            normals_from_bump(in_.map({"coatnormal", "coatbump", "clearcoatnormal"}), images_);

        if (const double sheen = in_.number({"sheen", "fuzzweight", "enablesheen"}, 0); sheen > 0) {
            material_.sheen_color =
                bounded(sheen * three_channels(Slot::sheen_color, in_.map({"sheencolor", "fuzzcolor"}),
                                               in_.color({"sheencolor", "fuzzcolor"}, 1)));
            material_.sheen_roughness = bounded(in_.number({"sheenroughness", "fuzzroughness"}, 0.3));
        }
        // OpenPBR has a weight and micrometres, and the others nanometres.
        const double film = in_.number({"thinfilmthickness"}, 0) * (in_.has("thinfilmweight") ? 1000 : 1);
        if (film <= 0) return;
        material_.iridescence = bounded(in_.number({"thinfilmweight", "thinfilm"}, 1));
        material_.iridescence_thickness_max = bounded(film, brightest);
        material_.iridescence_ior = std::max(bounded(in_.number({"thinfilmior"}, 1.3), 100), 1.0F);
    }

    void read_transmission() {
        material_.transmission =
            single_channel(Slot::transmission, in_.map({"transmission", "transmissionweight", "transparency"}),
                           in_.number({"transmission", "transmissionweight", "transparency"}, 0)) *
            bounded(in_.number({"enabletransmission"}, 1));
        // In glTF the base colour tints what passes through.
        const bool has_tint = in_.has("transmissioncolor") || in_.has("transcolor");
        if (has_tint && material_.texture(Slot::transmission).image == no_index) {
            set_rgb(glm::mix(glm::dvec3(to_glm(material_.base_color)),
                             in_.color({"transmissioncolor", "transcolor"}, 1), double{material_.transmission}));
        }
        if (in_.number({"subsurface", "subsurfaceweight", "scattering"}, 0) > 0)
            in_.warn("scatters light under its surface, which is left out");
    }

    MaterialInputs& in_;
    ImageQueue& images_;
    Material material_;
};

}  // namespace

Material read_material(MaterialInputs& inputs, const Document& document, ImageQueue& images) {
    ShaderReader reader(inputs, images);
    if (inputs.has("basecolor") || inputs.has("usecolormap")) return reader.read_physical();
    return document.from_recent_blender() ? reader.read_principled() : reader.read_classic();
}

}  // namespace burnish::io::fbx
