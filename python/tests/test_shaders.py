import numpy as np
import pytest

import burnish
from support import EXACT, FRONT, LENS, SQUARE, SQUARE_UVS

TINTED = """
float3 tint = float3(1, 0, 0);
ColorMap paint;
void shade(Surface surface, inout Material material) {
    material.base_color = tint * read_map(paint, surface.uv, surface.uv_dx, surface.uv_dy).rgb;
    material.unlit = true;
}
"""


def middle(renderer):
    return renderer.render(FRONT, intrinsics=LENS, **EXACT)[16, 16].tolist()


def test_parameters_maps_reloading_and_passes(renderer, tmp_path):
    file = tmp_path / "tinted.hlsl"
    file.write_text(TINTED)
    renderer.set_scene(burnish.scene_from_arrays(*SQUARE, uvs=SQUARE_UVS, material=burnish.Material(shader=file)))
    assert renderer.shader_parameters(0) == {"tint": (1, 0, 0), "paint": None}
    assert middle(renderer) == [255, 0, 0, 255]

    paint = renderer.add_image(np.array([[[128, 255, 64]]], np.uint8))
    renderer.set_parameters(0, tint=(1, 0, 1), paint=paint)
    assert middle(renderer) == pytest.approx([128, 0, 64, 255], abs=1)
    assert renderer.get(burnish.MaterialHandle(0)).parameters["tint"] == (1, 0, 1)
    with pytest.raises(burnish.InputError, match="no parameter 'tnit', but tint, paint"):
        renderer.set_parameters(0, tnit=1)

    file.write_text(TINTED.replace("tint * read_map", "tint.gbg * read_map"))
    assert renderer.refresh_shaders()
    assert middle(renderer) == [0, 255, 0, 255]

    (tmp_path / "negative.hlsl").write_text("float4 after_tone_map(Pixel p) { return float4(1 - p.color.rgb, 1); }")
    renderer.set_passes([burnish.PostPass(shader=tmp_path / "negative.hlsl")])
    assert middle(renderer) == [255, 0, 255, 255]
