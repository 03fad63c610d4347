cmake_minimum_required(VERSION 3.25)
if(SKBUILD AND CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR) # pip is building our wheel.
    set(wheel ON)
    set(viewer OFF)
    include(python/MissingPackages.cmake)
else()
    set(wheel OFF)
    set(viewer ON)
endif()
project(burnish VERSION 0.4.0 DESCRIPTION "A physically based Direct3D 12 renderer" LANGUAGES C CXX)

option(BURNISH_PROGRAM "Build the burnish program, and not only the library" ${PROJECT_IS_TOP_LEVEL})
option(BURNISH_WARNINGS_AS_ERRORS "Stop at the first warning" OFF)

option(BURNISH_AVIF "Read AVIF images" ON)
option(BURNISH_DRACO "Read glTF meshes that Draco has compressed" ON)
option(BURNISH_OPENEXR "Read and write OpenEXR images" ON)
option(BURNISH_TIFF "Read TIFF images" ON)
option(BURNISH_WEBP "Read WebP images" ON)
option(BURNISH_VIEWER "Give the program its viewer, which needs SDL and Dear ImGui" ${viewer})
option(BURNISH_PYTHON "Build the Python package, which needs nanobind and NumPy" ${wheel})

include(CMakeDependentOption)
cmake_dependent_option(BURNISH_TESTS "Build the tests, the examples and the benchmarks, which need every part"
    ${PROJECT_IS_TOP_LEVEL} "BURNISH_AVIF;BURNISH_DRACO;BURNISH_OPENEXR;BURNISH_TIFF;BURNISH_WEBP;BURNISH_VIEWER" OFF)

set(BURNISH_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Public models for the tests that can use them")

list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Targets)

# Each layer links only those before it.
foreach(folder src/scene src/mesh src/io src/gpu shaders src/render src/library src/batch)
    add_subdirectory(${folder})
endforeach()
include(Library)
if(BURNISH_PROGRAM OR BURNISH_TESTS OR BURNISH_PYTHON)
    add_subdirectory(app)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(Install)
endif()

if(BURNISH_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
    add_subdirectory(examples)
    add_subdirectory(tools/ltc_fit)
endif()

if(BURNISH_PYTHON)
    add_subdirectory(python)
endif()
