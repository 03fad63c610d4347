// Brings the tessellated surfaces into the visibility buffer. A sample takes the identity of the triangle of the
// displaced copy that holds its place, so every pass that reads identities works on patches without knowing of them.
//! cs merge MULTISAMPLED=0,1
//! cs merge_diced COLORS=0,1
//! cs merge_layer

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
RWTexture2D<uint> diced_identities;

// Turns a place in a triangle or a quad into one in a triangle of its n x n grid, and returns that triangle's number.
// The grid's cells go row by row, and each has a lower and an upper triangle.
uint find_triangle(bool is_quad, float n, inout float2 place) {
    float row = clamp(floor(place.y * n), 0, n - 1);
    float last_column = is_quad ? n - 1 : n - 1 - row;
    float column = clamp(floor(place.x * n), 0, last_column);
    place = place * n - float2(column, row);
    bool upper = place.x + place.y > 1 && (is_quad || column < last_column);
    if (upper) place = 1 - place;
    return uint(row * (is_quad ? 2 * n : 2 * n - row) + 2 * column + (upper ? 1.0 : 0.0));
}

// Turns a place in a patch into one in a triangle of its copy, and returns that triangle's identity.
uint find_in_copy(PatchDraw draw, inout float2 place) {
    uint piece, index, triangles;
    [branch] if (draw.strands > 0) {
        uint segments = draw.splits * draw.divisions;
        uint segment = min(uint(place.x * segments), segments - 1);
        piece = min(uint(place.y * draw.strands + 0.5), draw.strands - 1) * draw.splits + segment / draw.divisions;
        index = 2 * (segment % draw.divisions);
        triangles = 2 * draw.divisions;
        place = float2(place.x * float(segments) - float(segment), 0);
    } else {
        piece = find_triangle(draw.is_quad, draw.splits, place);
        // A quad's pieces are whole cells.
        if (draw.is_quad && (piece & 1)) place = 1 - place;
        if (draw.is_quad) piece /= 2;
        index = find_triangle(draw.is_quad, draw.divisions, place);
        triangles = draw.divisions * draw.divisions * (draw.is_quad ? 2 : 1);
    }
    piece += draw.patch * pieces_in_patch(draw.splits, draw.strands);
    uint cluster = piece / draw.pieces_per_cluster;
    return identity_of(draw.first_entry + cluster, (piece - cluster * draw.pieces_per_cluster) * triangles + index);
}

// `place` is packed, or is a debug view's colour.
void write_sample(uint2 texel, PatchDraw draw, uint depth_and_face, uint place) {
    bool colored = frame.show >= SHOW_WIREFRAME;
    float2 unpacked = colored ? 0 : unpack_place(place);
    identity_target[texel] = find_in_copy(draw, unpacked);
    place_target[texel] = uint2(depth_and_face, colored ? place : pack_place(unpacked));
}

[numthreads(16, 16, 1)]
void merge(uint2 texel : SV_DispatchThreadID) {
    if (any(texel >= atlas_texels())) return;
    uint depth = asuint(LOAD_DRAWN(drawn_depth, texel));
    if (depth == 0 || depth < depth_target[texel]) return;
    uint2 drawn = LOAD_DRAWN(drawn_places, texel);
    depth_target[texel] = depth;
    write_sample(texel, load_patch_draw(drawn.x & ~BACK_FACE), depth | (drawn.x & BACK_FACE), drawn.y);
}

// The geometry is that of dicing.hlsl.
void write_diced_sample(uint2 texel, uint identity) {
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

// The compute rasteriser has drawn the diced identities, and as yet no others, into the target itself.
[numthreads(16, 16, 1)]
void merge_diced(uint2 texel : SV_DispatchThreadID) {
    if (any(texel >= atlas_texels())) return;
    uint identity = identity_target[texel];
    if (identity != 0) write_diced_sample(texel, identity);
}

// A transparent layer keeps its diced identities, since the next one is peeled by them. At one depth they come after
// all others, as the entries of the copies do.
[numthreads(16, 16, 1)]
void merge_layer(uint2 texel : SV_DispatchThreadID) {
    if (any(texel >= atlas_texels())) return;
    uint identity = diced_identities[texel];
    [branch] if (identity_target[texel] != 0) {
        diced_identities[texel] = 0xffffffff;
    } else if (identity != 0) {
        write_diced_sample(texel, identity);
    }
}
