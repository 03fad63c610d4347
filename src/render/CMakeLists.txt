# Each folder can include only those before it.
set(below burnish_mesh burnish_gpu burnish_shaders)
foreach(folder core textures materials geometry patches world raster environment shading lighting bvh tracing post
        indirect)
    burnish_layer(burnish_render_${folder} ${folder})
    target_link_libraries(burnish_render_${folder} PUBLIC ${below})
    set(below burnish_render_${folder})
endforeach()

burnish_layer(burnish_render .)
target_link_libraries(burnish_render PUBLIC ${below})
