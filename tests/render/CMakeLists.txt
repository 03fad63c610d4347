burnish_tests(render_tests burnish_render)
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
target_sources(render_tests PRIVATE ${sources})

# Most of their time goes to lavapipe's compiler, which has one thread. So they run as two halves.
add_test(NAME render_tests_2 COMMAND render_tests)
set_tests_properties(render_tests PROPERTIES COST 100 ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=0")
set_tests_properties(render_tests_2 PROPERTIES COST 100 ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=1")
burnish_slow_tests(render_tests "*NotANumberTest.*:ShortageTest.NoChange*" render_tests_2)

# Some run again with a GPU's budgets, so that its branches are tested on a software adapter too.
add_test(NAME render_tests_gpu_budgets COMMAND render_tests
    --gtest_filter=RasterTest.*:IndirectLightTest.AMirror*:EnvironmentTest.*:LightsTest.*:*GlassTest.*:*.AGlassBallTurns*:*.DepthMatchesTheHeights*)
set_tests_properties(render_tests_gpu_budgets PROPERTIES ENVIRONMENT BURNISH_GPU_BUDGETS=1 LABELS slow)

file(GLOB probes CONFIGURE_DEPENDS *.hlsl)
burnish_add_shaders(render_tests ${probes})

# The pass that the manual adds is built from the page's own text, unless a reader has added it to the renderer.
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/src/render/post/vignette.cpp)
    set(page ${PROJECT_SOURCE_DIR}/docs/architecture.md)
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/manual)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    file(READ ${page} text)
    foreach(name shaders/post/vignette.hlsl src/render/post/vignette.h src/render/post/vignette.cpp)
        string(REGEX MATCH "```[a-z]+ ${name}\r?\n([^`]+)```" block "${text}")
        file(CONFIGURE OUTPUT ${copy}/${name} CONTENT "${CMAKE_MATCH_1}" @ONLY)
    endforeach()
    burnish_add_shaders(render_tests ${copy}/shaders/post/vignette.hlsl)
    target_sources(render_tests PRIVATE ${copy}/src/render/post/vignette.cpp)
    target_include_directories(render_tests PRIVATE ${copy}/src)
endif()
