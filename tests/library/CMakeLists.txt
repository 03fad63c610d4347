# The public API. The layers below it only make the tests' meshes, and the device of a host.
burnish_tests(library_tests burnish_api burnish_render)
target_compile_definitions(library_tests PRIVATE BURNISH_SAVED_PICTURES="${CMAKE_CURRENT_SOURCE_DIR}/pictures")
set_tests_properties(library_tests PROPERTIES COST 90)
burnish_slow_tests(library_tests
    "CallOrderTest.*:ShadersTest.DisplacementMoves*:ShadersTest.ACutShows*:ShadersTest.OneThatDoes*:*SavedPictures*_realtime")
