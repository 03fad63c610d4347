# Each folder can include only those before it.
set(below burnish_mesh burnish_gpu burnish_shaders)
foreach(folder core textures custom materials geometry patches world raster environment shading lighting bvh tracing post
        indirect)
    burnish_layer(burnish_render_${folder} ${folder})
    target_link_libraries(burnish_render_${folder} PUBLIC ${below})
    set(below burnish_render_${folder})
endforeach()

set(shaders ${PROJECT_SOURCE_DIR}/shaders)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/generated/library_sources.cpp)
file(GLOB texts CONFIGURE_DEPENDS ${shaders}/*/*.hlsl ${shaders}/*/*.hlsli ${shaders}/*/*.h)
add_custom_command(OUTPUT ${embedded} DEPENDS ${texts} ${PROJECT_SOURCE_DIR}/cmake/EmbedSources.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${shaders} -DOUTPUT=${embedded} -P ${PROJECT_SOURCE_DIR}/cmake/EmbedSources.cmake)
target_sources(burnish_render_custom PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

burnish_layer(burnish_render .)
target_link_libraries(burnish_render PUBLIC ${below})
