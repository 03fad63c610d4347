set(CMAKE_MESSAGE_LOG_LEVEL WARNING) # Debian's Imath would print a page about Python bindings that nothing here needs.
burnish_find_packages(fmt meshoptimizer nlohmann_json simdjson TBB ZLIB)

burnish_layer(burnish_io . data_sets fbx gltf images images/ktx2 models scene_file)
target_link_libraries(burnish_io PUBLIC burnish_mesh PRIVATE
    fmt::fmt meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
    simdjson::simdjson TBB::tbb)

if(WIN32)
    set(sources windows/utf8_paths.cpp)
    if(MINGW)
        list(APPEND sources windows/mingw_filesystem.cpp)
        target_link_libraries(burnish_io PRIVATE
            -Wl,--wrap=_wopendir,--wrap=_ZNSt10filesystem10equivalentERKNS_7__cxx114pathES3_RSt10error_code)
        foreach(name 9canonical 16weakly_canonical 15last_write_time)
            set(symbol _ZNSt10filesystem${name}ERKNS_7__cxx114pathE)
            target_link_libraries(burnish_io PRIVATE -Wl,--wrap=${symbol},--wrap=${symbol}RSt10error_code)
        endforeach()
    endif()
    target_sources(burnish_io PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS NOMINMAX)
endif()

# A format that is optional, and perhaps its library. If it is off, left_out.cpp takes the place of its source.
function(burnish_io_format option source)
    if(NOT BURNISH_${option})
        set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
        target_compile_definitions(burnish_io PRIVATE BURNISH_NO_${option})
    elseif(ARGN)
        burnish_link_library(burnish_io ${ARGN})
    endif()
endfunction()

# A static library must come before those that it needs.
burnish_io_format(AVIF images/avif.cpp avif avif/avif.h)
burnish_io_format(DRACO gltf/draco.cpp draco draco/compression/decode.h)
burnish_io_format(OPENEXR images/exr.cpp)
burnish_io_format(TIFF images/tiff.cpp tiff tiffio.h)
burnish_io_format(WEBP images/webp.cpp webp webp/decode.h)
if(BURNISH_OPENEXR)
    burnish_find_packages(OpenEXR)
    target_link_libraries(burnish_io PRIVATE OpenEXR::OpenEXR)
endif()
if(BURNISH_AVIF AND BURNISH_avif_LIBRARY MATCHES "libavif\\.a$")
    burnish_link_library(burnish_io dav1d dav1d/dav1d.h)
endif()

burnish_link_library(burnish_io jpeg jpeglib.h)
burnish_link_library(burnish_io spng spng.h)
burnish_link_library(burnish_io turbojpeg turbojpeg.h)
burnish_link_library(burnish_io zstd zstd.h)
target_link_libraries(burnish_io PRIVATE ZLIB::ZLIB)

find_path(BURNISH_STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(burnish_io SYSTEM PRIVATE ${BURNISH_STB_INCLUDE})
