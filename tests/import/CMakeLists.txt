foreach(package fmt meshoptimizer nlohmann_json TBB ZLIB)
    find_package(${package} REQUIRED)
endforeach()

# Writes the small files that the tests read and that seed the fuzzers.
file(GLOB sources CONFIGURE_DEPENDS samples/*.cpp)
add_library(import_samples STATIC ${sources})
burnish_configure(import_samples)
target_include_directories(import_samples PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(import_samples
    PUBLIC burnish_import fmt::fmt
    PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json ZLIB::ZLIB)

burnish_tests(import_tests import_samples)
target_compile_definitions(import_tests PRIVATE BURNISH_RELEASED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/released")

option(BURNISH_FUZZ "Build the libFuzzer targets; scripts/fuzz.sh sets this with the compiler's flags" OFF)
foreach(program make_seeds fuzz_scene fuzz_image)
    add_library(${program}_objects OBJECT fuzz/${program}.cpp) # Always compiled, so that they cannot rot.
    burnish_configure(${program}_objects)
    target_link_libraries(${program}_objects PUBLIC import_samples TBB::tbb)
    if(BURNISH_FUZZ)
        add_executable(${program})
        burnish_configure(${program})
        target_link_libraries(${program} PRIVATE ${program}_objects)
        if(program MATCHES "^fuzz")
            target_link_options(${program} PRIVATE -fsanitize=fuzzer)
        endif()
    endif()
endforeach()
