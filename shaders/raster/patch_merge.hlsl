// Brings the tessellated surfaces into the visibility buffer. A sample takes the identity of the triangle of the
// displaced copy that holds its place, so every pass that reads identities works on patches without knowing of them.
//! cs merge MULTISAMPLED=0,1
//! cs merge_diced COLORS=0,1

#include "raster/fragment.hlsli"
#include "raster/patch_colors.hlsli"
#include "patches/patch_stages.hlsli"

#if MULTISAMPLED
Texture2DMS<float> drawn_depth;
Texture2DMS<uint2> drawn_places;
#define LOAD_DRAWN(source, texel) source.Load(texel / 2, index_in_quad(texel))
#else
Texture2D<float> drawn_depth;
Texture2D<uint2> drawn_places;
#define LOAD_DRAWN(source, texel) source[texel]
#endif

RWTexture2D<uint> depth_target;
RWTexture2D<uint> identity_target;
RWTexture2D<uint2> place_target;  // See patch_surface.hlsli.

// Turns a place in a patch into one in a triangle of its copy, and returns that triangle's number within the patch.
// The copy is a grid of cells, row by row, each of a lower and an upper triangle.
uint find_triangle(PatchDraw draw, inout float2 place) {
    float n = float(draw.divisions);
    float row = min(floor(place.y * n), n - 1);
    float last_column = draw.is_quad ? n - 1 : n - 1 - row;
    float column = min(floor(place.x * n), last_column);
    place = place * n - float2(column, row);
    bool upper = place.x + place.y > 1 && (draw.is_quad || column < last_column);
    if (upper) place = 1 - place;
    return uint(row * (draw.is_quad ? 2 * n : 2 * n - row) + 2 * column + (upper ? 1.0 : 0.0));
}

// `place` is packed, or is a debug view's colour.
void write_sample(uint2 texel, PatchDraw draw, uint depth_and_face, uint place) {
    if (frame.show < SHOW_WIREFRAME) {
        float2 unpacked = unpack_place(place);
        draw.identity += find_triangle(draw, unpacked);
        place = pack_place(unpacked);
    }
    identity_target[texel] = draw.identity;
    place_target[texel] = uint2(depth_and_face, place);
}

[numthreads(16, 16, 1)]
void merge(uint2 texel : SV_DispatchThreadID) {
    if (any(texel >= atlas_texels())) return;
    uint depth = asuint(LOAD_DRAWN(drawn_depth, texel));
    if (depth == 0) return;
    uint2 drawn = LOAD_DRAWN(drawn_places, texel);
    depth_target[texel] = depth;
    write_sample(texel, load_patch_draw(drawn.x & ~BACK_FACE), depth | (drawn.x & BACK_FACE), drawn.y);
}

// The geometry is that of dicing.hlsl, which the compute rasteriser has drawn into the target itself.
[numthreads(16, 16, 1)]
void merge_diced(uint2 texel : SV_DispatchThreadID) {
    if (any(texel >= atlas_texels())) return;
    uint identity = identity_target[texel];
    if (identity == 0) return;
    VisibleCluster tile = load_visible(visible_of(identity));
    float2 pixel = fragment_position(single_texel(texel));
    TrianglePoint at = locate(tile, triangle_of(identity), pixel);
    float2 place = mul(at.weights, float3x2(unpack_place(vertex_positions[at.vertices.x].w), unpack_place(vertex_positions[at.vertices.y].w),
                                            unpack_place(vertex_positions[at.vertices.z].w)));
    bool mirrored = (tile.instance.flags & INSTANCE_MIRRORED) != 0;
    bool back = (tile.instance.flags & INSTANCE_DOUBLE_SIDED) && (dot(at.normal, camera_ray_direction(pixel)) > 0) != mirrored;

    PatchDraw draw = load_patch_draw(tile.cluster.cone_axis);
#if COLORS
    uint stored = patch_color(draw, place, at, pixel);
#else
    uint stored = pack_place(place);
#endif
    write_sample(texel, draw, depth_target[texel] | (back ? BACK_FACE : 0), stored);
}
