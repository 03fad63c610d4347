# These drive the program as a user does, through a POSIX shell. scripts/test_wine.sh has them drive burnish.exe.
if(WIN32)
    return()
endif()

add_subdirectory(faulty_driver)

burnish_tests(app_tests burnish_app io_samples)
add_dependencies(app_tests burnish_program burnish_bench faulty_driver)
target_compile_definitions(app_tests PRIVATE
    BURNISH_PROGRAMS="$<TARGET_FILE_DIR:burnish_program>" BURNISH_SOURCE="${PROJECT_SOURCE_DIR}"
    BURNISH_LAYERS="${CMAKE_CURRENT_BINARY_DIR}/faulty_driver/layers")
burnish_slow_tests(app_tests "ManualTest.ItsCommands*:MisreadFilesTest.*:ShaderFiles.TheExamplesRender")
set_tests_properties(app_tests app_tests_slow PROPERTIES COST 80)
