// Writes the vertices and bounds of displaced copies. A group takes one cluster.
//! cs displace SHAPE=0,1,2,3

#include "geometry/cluster_bounds.hlsli"
#include "patches/patch.hlsli"

RWBuffer<uint4> extras_output;

uint vertices_in_piece() {
    uint n = mesh.divisions;
    return IS_ISOLINE ? 4 * n : CORNERS == 3 ? (n + 1) * (n + 2) / 2 : (n + 1) * (n + 1);
}

// The column and the row of an item in a grid whose first row is so wide, and each other one `shorter` than the last.
uint2 place_in_rows(uint item, uint width, uint shorter) {
    uint row = 0;
    [loop] for (; item >= width; width -= shorter) {
        item -= width;
        row++;
    }
    return uint2(item, row);
}

// Pieces lie in a patch as triangles or cells do in a piece: see find_triangle of patch_merge.hlsl.
// Whole numbers give a vertex on an edge the same weights from both sides.
float4 grid_weights(uint piece, uint vertex) {
    uint n = mesh.divisions * mesh.splits;
#if IS_ISOLINE
    uint along = piece % mesh.splits * mesh.divisions + (vertex + 2) / 4;
    return strand_weights(float2(along, n - along) / float(n), piece / mesh.splits, mesh.strands);
#elif CORNERS == 3
    uint2 cell = place_in_rows(piece, 2 * mesh.splits - 1, 2);
    uint2 within = place_in_rows(vertex, mesh.divisions + 1, 1);
    uint2 at = uint2(cell.x / 2, cell.y) * mesh.divisions + ((cell.x & 1) ? mesh.divisions - within : within);
    return float4(n - at.x - at.y, at, 0) * rcp(float(n));
#else
    uint2 at = place_in_rows(piece, mesh.splits, 0) * mesh.divisions + place_in_rows(vertex, mesh.divisions + 1, 0);
    return quad_weights(float2(at), float2(n - at)) * rcp(float(n * n));
#endif
}

// By central differences, a little inside the patch, where one with a collapsed edge still has a normal.
float3 bezier_normal(ControlPoint controls[CORNERS], float4 weights) {
    const float reach = 0.004;
    float2 place = clamp(float2(weights.y + weights.z, weights.z + weights.w), reach, 1 - reach);
    // Relative to a corner, the differences keep their digits.
    float4 origin = float4(controls[0].position.xyz, 0);
#if IS_BEZIER
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        controls[i].position -= origin;
        controls[i].curve -= origin;
        controls[i].previous -= origin;
        controls[i].inner -= origin;
    }
#endif
    float3 along_u = 0;
    float3 along_v = 0;
    [loop] for (uint tap = 0; tap < 4; tap++) {
        float2 side = float2((tap & 1) ? 1.0 : -1.0, (tap & 2) ? 1.0 : -1.0);
        float3 position = base_position(controls, quad_weights(place + side * reach, 1 - place - side * reach));
        along_u += position * side.x;
        along_v += position * side.y;
    }
    return cross(normalize_or(along_u, 0), normalize_or(along_v, 0));
}

// The copy is shaded as the undisplaced surface would be, and patch_surface.hlsli adds the relief at each pixel.
void write_vertex(uint vertex, uint patch, ControlPoint controls[CORNERS], float4 weights, PatchPoint here) {
    float3 normal = 0;
    float4 tangent = 0;
    float4 uvs = 0;
    float4 color = 0;
    [unroll] for (uint i = 0; i < CORNERS; i++) {
        uint own = load_patch_corner(patch, i).own & CORNER_VERTEX;
        uint4 attributes = vertex_attributes[own];
        float2 second_uv;
        float4 own_color;
        load_extras(patch_instance(), own, second_uv, own_color);
        normal += weights[i] * patch_normal(own);
        tangent += weights[i] * float4(unpack_direction(attributes.z), asfloat(attributes.w));
        uvs += weights[i] * float4(asfloat(attributes.xy), second_uv);
        color += weights[i] * own_color;
    }
#if IS_BEZIER && !IS_ISOLINE
    normal = bezier_normal(controls, weights);
#endif
    float side = tangent.w < 0 ? -1.0 : 1.0;
#ifdef USER_DISPLACES
    side = with_height(side, dot(here.position - here.base, normalize_or(normal, 0)), mesh.height_range.y);
#endif
    position_output[vertex] = uint4(asuint(here.position), pack_direction(normal));
    attribute_output[vertex] = uint4(asuint(uvs.xy), pack_direction(tangent.xyz), asuint(side));
    if (mesh.geometry_flags & INSTANCE_EXTRAS) {
        uint4 halves = f32tof16(color);
        extras_output[vertex + mesh.copy_extras_offset] = uint4(asuint(uvs.zw), halves.xz | halves.yw << 16);
    }
}

ControlPoint copy_control_point(uint patch, uint rank) {
    uint index = sorted_corner(patch, rank);
    ControlPoint control = load_control_point(patch, index);
    set_detail(control, load_patch_corner(patch, index), float(mesh.divisions * mesh.splits));
    return control;
}

[numthreads(CLUSTER_CAPACITY, 1, 1)]
void displace(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
    PatchRun run = find_run(flat_group(group));
    enter_mesh(run.mesh);
    uint cluster = flat_group(group) - run.first_slot;
    uint n = mesh.divisions * mesh.splits;
    uint per_patch = pieces_in_patch(mesh.splits, mesh.strands);
    uint first_piece = min(cluster * mesh.pieces_per_cluster, mesh.patch_count * per_patch);
    uint vertex_count = min(mesh.pieces_per_cluster, mesh.patch_count * per_patch - first_piece) * vertices_in_piece();

    float3 low = 0;
    float3 high = 0;
    if (lane < vertex_count) {
        uint piece = first_piece + lane / vertices_in_piece();
        uint patch = piece / per_patch;
        ControlPoint controls[CORNERS] = EACH_CORNER(copy_control_point, patch);
        controls[0].draw.y = run.first_instance;
        float stray = patch_stray(controls);
        float4 weights = grid_weights(piece % per_patch, lane % vertices_in_piece());
        PatchPoint here = evaluate_patch(controls, weights);
        if (!all_finite(float4(here.position, 0))) here.position = here.base;
        write_vertex(mesh.copy_first_vertex + first_piece * vertices_in_piece() + lane, patch, controls, weights, here);

        // The box also holds the tessellated surface, at any height, and where it curves between these vertices.
        float3 lowest = here.base + here.direction * mesh.height_range.x;
        float3 highest = here.base + here.direction * mesh.height_range.y;
        low = min(lowest, highest) - stray / float(n * n);
        high = max(lowest, highest) + stray / float(n * n);
    }
    bound_cluster(mesh.copy_first_cluster + cluster, vertex_count, lane, low, high);
}
