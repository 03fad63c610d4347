burnish_tests(viewer_tests burnish_viewer io_samples)
if(NOT WIN32)
    target_sources(viewer_tests PRIVATE x11/desktop.cpp x11/drop.cpp x11/window_test.cpp)
    set_source_files_properties(x11/drop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # For Xlib's macros.
    find_package(X11 REQUIRED)
    target_link_libraries(viewer_tests PRIVATE X11::X11)
    target_compile_definitions(viewer_tests PRIVATE
        BURNISH_PROGRAMS="$<TARGET_FILE_DIR:burnish_program>" BURNISH_SHADERS="${PROJECT_SOURCE_DIR}/shaders")
    add_dependencies(viewer_tests burnish_program)
endif()
