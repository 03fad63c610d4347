// Wood that is cut from a trunk along the mesh's own X axis. It needs no UVs and no maps.
float3 early_wood = float3(0.55, 0.3, 0.12);
float3 late_wood = float3(0.2, 0.075, 0.025);
float rings = 9;  // In each unit of length.
float varnish = 0.7;

void shade(Surface surface, inout Material material) {
    float3 p = surface.local_position;
    float radius = length(p.yz + float2(0.3, 1.2)) + 0.09 * gradient_noise(p * float3(0.7, 2.5, 2.5));
    float ring = smoothstep(0.3, 1, frac(radius * rings));
    float grain = gradient_noise(p * float3(3, 70, 70));

    // Whatever is finer than a pixel fades to its mean, so that it does not shimmer.
    float pixel = length(surface.local_position_dx) + length(surface.local_position_dy);
    ring = lerp(ring, 0.35, saturate(pixel * rings));
    grain *= saturate(1 - pixel * 35);

    material.base_color = lerp(early_wood, late_wood, saturate(ring + 0.4 * grain));
    material.metallic = 0;
    material.roughness = 0.55 + 0.15 * ring;
    material.clearcoat = varnish;
    material.clearcoat_roughness = 0.12;
}
