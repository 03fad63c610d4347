# How each of the project's targets is compiled.
include(GNUInstallDirs)
if(WIN32 AND NOT MSVC)
    enable_language(RC)
endif()

# So that the static library too links into shared objects.
if(BUILD_SHARED_LIBS OR NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

function(burnish_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS ON # vkd3d's headers use typeof.
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
        COMPILE_WARNING_AS_ERROR ${BURNISH_WARNINGS_AS_ERRORS})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- /bigobj)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
        # A unity build makes every source a header, where GCC suspects types of the anonymous namespace.
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    endif()
    if(CMAKE_POSITION_INDEPENDENT_CODE AND NOT WIN32) # Without this, such code loses most of its inlining.
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()

    # Windows takes both of these only from a program itself, and not from a library.
    get_target_property(type ${target} TYPE)
    if(WIN32 AND type STREQUAL EXECUTABLE)
        if(MSVC)
            target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/windows/program.manifest)
        else()
            target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/windows/program.rc)
        endif()
        if(BURNISH_AGILITY_SDK)
            target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/windows/agility_sdk.c)
            target_link_libraries(${target} PRIVATE burnish_d3d12)
        endif()
    endif()
endfunction()

# Finds packages that the library links. A program that links the installed static library finds them again.
macro(burnish_find_packages)
    foreach(package ${ARGN})
        find_package(${package} REQUIRED GLOBAL)
    endforeach()
    set_property(GLOBAL APPEND PROPERTY BURNISH_PACKAGES ${ARGN})
endmacro()

# Links a library that Debian ships without a usable CMake package.
function(burnish_link_library target name header)
    find_path(BURNISH_${name}_INCLUDE ${header} REQUIRED)
    find_library(BURNISH_${name}_LIBRARY NAMES ${name} lib${name} REQUIRED)
    target_include_directories(${target} SYSTEM PRIVATE ${BURNISH_${name}_INCLUDE})
    target_link_libraries(${target} PRIVATE ${BURNISH_${name}_LIBRARY})
endfunction()

# Puts a DLL that is loaded by name in a folder beside the programs, in the build and when they are installed.
function(burnish_ship_dll imported_target folder)
    get_target_property(dll ${imported_target} LOCATION_RELEASE)
    file(COPY ${dll} DESTINATION ${PROJECT_BINARY_DIR}/bin/${folder})
    if(PROJECT_IS_TOP_LEVEL)
        install(FILES ${dll} DESTINATION ${CMAKE_INSTALL_BINDIR}/${folder})
    endif()
endfunction()

# A layer of the library, made of the sources in the named folders. Targets that link it can include its headers by
# their paths from src/. They get them through forwarding headers, so that no other layer's can be found.
function(burnish_layer target)
    set(exported ${PROJECT_BINARY_DIR}/layers/${target})
    add_library(${target} STATIC)
    foreach(folder ${ARGN})
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        target_sources(${target} PRIVATE ${sources})
        file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.h)
        foreach(header ${headers})
            cmake_path(NORMAL_PATH header)
            file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/src ${header})
            file(CONFIGURE OUTPUT ${exported}/${name} CONTENT "#include \"@header@\"\n" @ONLY)
        endforeach()
    endforeach()
    burnish_configure(${target})
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${exported}>)
    set_property(GLOBAL APPEND PROPERTY BURNISH_LAYERS ${target})
endfunction()

# A GoogleTest program made of the sources in the current folder.
function(burnish_tests target)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${target} ${sources})
    burnish_configure(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${target} PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
    target_compile_definitions(${target} PRIVATE BURNISH_TEST_DATA="${BURNISH_TEST_DATA}")
    add_test(NAME ${target} COMMAND ${target})
endfunction()

# Moves the cases that match a filter out of a target's test, and out of any further ones, to a test labelled "slow".
function(burnish_slow_tests target filter)
    set_property(TEST ${target} ${ARGN} APPEND PROPERTY ENVIRONMENT "GTEST_FILTER=-${filter}")
    add_test(NAME ${target}_slow COMMAND ${target} --gtest_filter=${filter})
    set_tests_properties(${target}_slow PROPERTIES LABELS slow)
endfunction()
