// A minimal shader around a material's own code. It is compiled first, so that errors show before anything is drawn.
#include "custom/interface.hlsli"

RWBuffer<float> trial_output;

[numthreads(1, 1, 1)]
void run() {
    UserSurface surface = (UserSurface)trial_output[0];
    UserMaterial material = (UserMaterial)trial_output[1];
    load_parameters(0);
    your_shade(surface, material);
    trial_output[0] = material.base_color.r + material.alpha + material.roughness + material.normal.x + material.emissive.r;
    trial_output[1] = your_displace(surface);
}
