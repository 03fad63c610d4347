// How much of a light with an area is hidden, from shadow maps that were drawn from its centre.
//
// These are percentage-closer soft shadows (Fernando 2005) over the light's own shape. Each tap is a direction and finds
// its own face of a cube, so a penumbra may be of any width. With p from the light's centre to the receiver, and s to a
// point of the light, the ray between those passes the direction p + k s where it has come k / (1 + k) of its way.
// So a blocker's k, its "spread", says how much of the light's size its penumbra has.
#ifndef BURNISH_AREA_SHADOWS_HLSLI
#define BURNISH_AREA_SHADOWS_HLSLI

#include "lighting/form_factors.hlsli"
#include "lighting/shadows.hlsli"

static const uint AREA_SEARCH_TAPS = 20;
static const uint AREA_FILTER_TAPS = 24;

// The spreads of the four texels around a direction, and their bilinear weights. One that blocks nothing has 0.
float4 blocker_spreads(uint2 maps, Receiver receiver, float3 direction, float2 texel_offset, out float4 weights) {
    ShadowMap map = load_shadow_map(maps.x + (maps.y - maps.x == CUBE_FACES ? cube_face(direction) : 0));
    float3 d = along_map_axes(map, direction);
    float2 place = d.xy * (map.focal_length / max(d.z, 1e-18)) + 0.5 * map.size + texel_offset;
    bool inside = all(abs(place - 0.5 * map.size) < 0.5 * map.size - 0.501);
    float2 middle = floor(place + 0.5);
    weights = gather_weights(inside ? place + 0.5 - middle : 0);
    float4 depths = shadow_atlas.Gather(point_clamp, (map.corner + (inside ? middle : 1)) * shadows.inverse_atlas_size);
    float4 z = map.depth_scale / (depths - map.depth_offset);

    // A blocker is nearer to the light than the receiver, and above the receiver's own plane.
    float3 normal = along_map_axes(map, receiver.normal);
    float4 sideways = (middle.x - 0.5 * map.size + GATHER_X) * normal.x + (middle.y - 0.5 * map.size + GATHER_Y) * normal.y;
    float4 heights = z * (sideways / map.focal_length + normal.z) - dot(receiver.position - map.origin, receiver.normal);
    float tolerance = depth_tolerance(map, d.z) + position_rounding(map, receiver);
    float4 clearance = min(min(heights - 0.5 * tolerance, d.z - z - 2 * tolerance), depths);
    return clearance > (inside ? 0 : 1e30) ? d.z / z - 1 : 0;
}

// Maps a point of the unit disc to an offset from the light's centre. Returns the relative area that it stands for.
float point_of_light(LightOutline outline, float2 disc, out float3 offset) {
    float stretch = outline.is_ellipse ? 1 : length(disc) / max(max(abs(disc.x), abs(disc.y)), 1e-9);
    offset = (outline.u * disc.x + outline.v * disc.y) * stretch;
    return square(stretch);
}

// The share that arrives of what the light would give the receiver.
float area_light_visibility(AreaLight light, LightOutline outline, Receiver receiver) {
    uint2 maps = maps_of(light.slot);
    if (maps.x == maps.y) return 1;
    float3 p = receiver.position - light.center;
    float distance = length(p);
    float widest = clamp(0.4 / outline.size, 1, 8);
    float turn = filter_turn(receiver.pixel);
    float3 offset;
    float4 weights;

    // A blocker that the rays to the light pass by counts for less, the farther off it is.
    float2 spreads = 0;
    [loop] for (uint i = 0; i < AREA_SEARCH_TAPS; i++) {
        float area = pow(float(i) / (AREA_SEARCH_TAPS - 1), 2.5);
        float2 disc = disc_point(i, area, turn);
        point_of_light(outline, disc, offset);
        float4 found = min(blocker_spreads(maps, receiver, p + offset * (widest * distance), 2 * disc, weights), widest);
        float4 nearness = saturate(found / (widest * sqrt(area) + 1e-6));
        spreads += float2(dot(nearness * nearness, found), dot(nearness, nearness));
    }
    if (spreads.y == 0) return 1;
    float spread = spreads.x / spreads.y;
    // A penumbra that is narrower than this many texels would show them.
    float blur = max(1.5 - spread * min(length(outline.u), length(outline.v)) * load_shadow_map(maps.x).focal_length, 0);

    float2 sum = 0;  // Of what is blocked, and of all that is known.
    [loop] for (uint tap = 0; tap < AREA_FILTER_TAPS; tap++) {
        float2 disc = disc_point(tap, (float(tap) + frac(turn * 7)) / AREA_FILTER_TAPS, turn);
        float weight = point_of_light(outline, disc, offset);
        float3 ray = outline.center + offset;
        weight *= max(dot(receiver.normal, ray), 1e-4) / square(dot(ray, ray) + 0.05 * square(outline.size));
        float4 found = blocker_spreads(maps, receiver, p + offset * (spread * distance), blur * disc, weights);
        // A surface outside the cone to the light, such as the wall beside a floor, says nothing about this ray.
        float blocked = dot(weights, found > spread * length(disc) ? 1.0 : 0.0);
        sum += weight * float2(blocked, blocked + dot(weights, found > 0 ? 0.0 : 1.0));
    }
    return sum.y > 0 ? saturate(1 - sum.x / sum.y * 1.0001) : 1;
}

#endif
