// Evaluates a material, with its own shader, at any point of a triangle and without a frame. Alpha tests need this.
#ifndef BURNISH_LOOSE_SURFACE_HLSLI
#define BURNISH_LOOSE_SURFACE_HLSLI

#include "materials/material.hlsli"

// The rows of `weights` are the barycentric weights and their x and y derivatives. `eye` is as in RasterView.
Material material_at(uint instance_index, uint3 vertices, float3x3 weights, float4 eye, uint slots) {
    VisibleCluster visible = (VisibleCluster)0;
    visible.instance_index = instance_index;
    visible.instance = load_instance(instance_index);
    TrianglePoint at = point_of_triangle(visible.instance, vertices, weights[0], float3(0, 1, 0));
    at.weights_dx = weights[1];
    at.weights_dy = weights[2];
    Surface surface = interpolate_surface(visible, at, 0);
    // These two would otherwise come from a frame, and there is none here.
    surface.position = at.position;
    surface.to_eye = normalize_or(eye.xyz - surface.position * eye.w, surface.geometric_normal);
    face_the_eye(surface);
    return read_material(surface, slots);
}

#endif
