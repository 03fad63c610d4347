# Defines burnish_d3d12: the headers and libraries of Direct3D 12 and of its HLSL compiler.
# On Windows they are the system's. Elsewhere they are vkd3d's, 2.1 or later, because older ones miscompile HLSL,
# and its code is burnish_vkd3d, which becomes part of the library.
include_guard()

add_library(burnish_d3d12 INTERFACE)
add_library(burnish::d3d12 ALIAS burnish_d3d12)
target_compile_definitions(burnish_d3d12 INTERFACE NOMINMAX)
if(NOT MSVC)
    target_compile_definitions(burnish_d3d12 INTERFACE WIDL_EXPLICIT_AGGREGATE_RETURNS)
endif()

if(WIN32)
    target_compile_definitions(burnish_d3d12 INTERFACE WIN32_LEAN_AND_MEAN)
    target_link_libraries(burnish_d3d12 INTERFACE d3d12 dxgi dxguid d3dcompiler)

    option(BURNISH_AGILITY_SDK "Ship the Agility SDK's Direct3D runtime beside the programs" OFF)
    if(BURNISH_AGILITY_SDK)
        find_package(directx-headers CONFIG REQUIRED)
        find_package(directx12-agility CONFIG REQUIRED)
        target_link_libraries(burnish_d3d12 INTERFACE
            $<BUILD_INTERFACE:Microsoft::DirectX-Headers> $<BUILD_INTERFACE:Microsoft::DirectX12-Agility>)
        find_path(BURNISH_AGILITY_HEADERS d3dx12.h PATH_SUFFIXES directx REQUIRED)
        target_include_directories(burnish_d3d12 BEFORE INTERFACE $<BUILD_INTERFACE:${BURNISH_AGILITY_HEADERS}>)
        burnish_ship_dll(Microsoft::DirectX12-Core D3D12)
        burnish_ship_dll(Microsoft::DirectX12-Layers D3D12)
    endif()
    return()
endif()

set(BURNISH_VKD3D_PREFIX "" CACHE PATH "Where vkd3d 2.1 or later is installed, if pkg-config does not find it")
set(BURNISH_DEBIAN_MIRROR "" CACHE STRING "The Debian mirror to take vkd3d from. Empty: the one that apt uses")

burnish_find_packages(Threads)
find_package(PkgConfig QUIET)
if(NOT BURNISH_VKD3D_PREFIX AND PKG_CONFIG_FOUND)
    pkg_check_modules(VKD3D QUIET libvkd3d>=2.1)
endif()

set(prefix ${BURNISH_VKD3D_PREFIX})
if(NOT prefix AND VKD3D_FOUND AND EXISTS ${VKD3D_LIBDIR}/libvkd3d.a)
    set(prefix ${VKD3D_PREFIX})
endif()
if(NOT prefix)
    set(prefix ${PROJECT_BINARY_DIR}/vkd3d/usr)
    if(NOT EXISTS ${prefix})
        message(STATUS "Unpacking vkd3d from Debian 14 into ${PROJECT_BINARY_DIR}/vkd3d")
        execute_process(
            COMMAND sh ${CMAKE_CURRENT_LIST_DIR}/unpack_vkd3d.sh ${PROJECT_BINARY_DIR}/vkd3d ${BURNISH_DEBIAN_MIRROR}
            RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
        if(failed)
            message(FATAL_ERROR "${log}\nvkd3d 2.1 is not installed and could not be unpacked from Debian 14. "
                "If the mirror is out of date, name another in BURNISH_DEBIAN_MIRROR. "
                "Or build vkd3d from https://dl.winehq.org/vkd3d/source/ and set BURNISH_VKD3D_PREFIX.")
        endif()
    endif()
endif()

file(STRINGS ${prefix}/include/vkd3d/vkd3d.h recent REGEX VKD3D_API_VERSION_2_1)
if(NOT recent)
    message(FATAL_ERROR "The vkd3d in ${prefix} is older than 2.1.")
endif()

set(BURNISH_VKD3D_FOUND_IN ${prefix} CACHE INTERNAL "For the scripts")

set(archives)
foreach(name vkd3d-utils vkd3d vkd3d-shader)
    unset(archive)
    find_library(archive lib${name}.a PATHS ${prefix}
        PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib NO_DEFAULT_PATH NO_CACHE REQUIRED)
    list(APPEND archives ${archive})
endforeach()

set(object ${PROJECT_BINARY_DIR}/vkd3d/vkd3d.o)
set(script ${CMAKE_CURRENT_LIST_DIR}/prepare_vkd3d.sh)
set(glue ${CMAKE_CURRENT_LIST_DIR}/vkd3d_glue.c)
add_custom_command(OUTPUT ${object} DEPENDS ${script} ${glue} ${archives}
    COMMAND sh ${script} ${CMAKE_C_COMPILER} ${glue} ${object} ${archives} VERBATIM)
add_library(burnish_vkd3d STATIC ${object})
set_target_properties(burnish_vkd3d PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(burnish_vkd3d PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m)

# The headers are installed with the library, because few systems have any that would do.
target_include_directories(burnish_d3d12 SYSTEM INTERFACE
    $<BUILD_INTERFACE:${prefix}/include/vkd3d> $<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}/burnish/vkd3d>)
if(PROJECT_IS_TOP_LEVEL)
    install(DIRECTORY ${prefix}/include/vkd3d DESTINATION ${CMAKE_INSTALL_LIBDIR}/burnish)
    install(FILES ${prefix}/share/doc/libvkd3d-dev/copyright
        DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME vkd3d-copyright OPTIONAL)
endif()
