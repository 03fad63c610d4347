# `cmake --install`, the package that find_package(burnish) finds, and CPack's archives.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(layers)
foreach(layer scene import d3d12 c23 gpu shaders render)
    if(TARGET burnish_${layer})
        set_target_properties(burnish_${layer} PROPERTIES EXPORT_NAME ${layer})
        list(APPEND layers burnish_${layer})
    endif()
endforeach()
install(TARGETS burnish_library ${layers} EXPORT burnish
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/burnish
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/burnish TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
if(TARGET burnish_program)
    install(TARGETS burnish_program)
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/burnish)
get_directory_property(BURNISH_PACKAGES DIRECTORY src/import DEFINITION packages)
configure_file(cmake/burnishConfig.cmake.in burnishConfig.cmake @ONLY)
write_basic_package_version_file(burnishConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT burnish NAMESPACE burnish:: FILE burnishTargets.cmake DESTINATION ${package})
install(FILES ${PROJECT_BINARY_DIR}/burnishConfig.cmake ${PROJECT_BINARY_DIR}/burnishConfigVersion.cmake
    DESTINATION ${package})

if(WIN32)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR TGZ DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The Burnish project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd") # Loaded at run time.
include(CPack)
