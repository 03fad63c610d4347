include(Direct3D)
add_subdirectory(hlsl)
include(Shaders)

if(WIN32)
    burnish_layer(burnish_gpu . windows)
else()
    burnish_layer(burnish_gpu . vkd3d)
endif()
target_link_libraries(burnish_gpu PUBLIC burnish_hlsl)
set_source_files_properties(shader_cache.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS "_CRT_SECURE_NO_WARNINGS;BURNISH_COMPILER=\"${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${BURNISH_DXC}\"")

if(MINGW) # Its own Direct3D header is too old for DRED.
    find_path(BURNISH_DIRECTX_HEADERS d3dx12.h PATH_SUFFIXES directx REQUIRED)
    set_source_files_properties(windows/dred.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_OPTIONS "-isystem;${BURNISH_DIRECTX_HEADERS}" COMPILE_DEFINITIONS __REQUIRED_RPCNDR_H_VERSION__=475)
endif()
