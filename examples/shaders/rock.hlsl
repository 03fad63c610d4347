// Rock that is displaced by noise. Its map is projected along the three axes, so it needs no UVs.
ColorMap pattern;  // White if it is given no image.
float3 stone = float3(0.3, 0.27, 0.24);
float3 moss = float3(0.06, 0.11, 0.02);
float tiling = 1;
float relief = 0.25;

// Leaves out the octaves that are finer than `width`.
float ridges(float3 p, float width) {
    float sum = 0;
    [loop] for (float size = 0.8; size > max(width, 0.004); size *= 0.47) {
        sum += size * (0.25 - abs(gradient_noise(p / size + size * 17))) * saturate(size / max(width, 1e-9) - 1);
    }
    return sum;
}

float displace(Surface surface) { return relief * 2 * ridges(surface.local_position, length(surface.local_position_dx)); }

float3 triplanar(Surface surface) {
    float3 p = surface.local_position * tiling;
    float3 dx = surface.local_position_dx * tiling;
    float3 dy = surface.local_position_dy * tiling;
    float3 weights = pow(abs(surface.local_normal), 4);
    weights /= dot(weights, 1);
    return read_map(pattern, p.zy, dx.zy, dy.zy).rgb * weights.x + read_map(pattern, p.xz, dx.xz, dy.xz).rgb * weights.y +
           read_map(pattern, p.xy, dx.xy, dy.xy).rgb * weights.z;
}

void shade(Surface surface, inout Material material) {
    float patches = gradient_noise(surface.local_position * 3);
    material.base_color = lerp(stone * triplanar(surface) * (1 + patches), moss, smoothstep(0.7, 0.95, surface.normal.y + patches));
    material.metallic = 0;
    material.roughness = 0.85;
}
