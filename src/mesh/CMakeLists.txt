burnish_find_packages(meshoptimizer TBB)

burnish_layer(burnish_mesh .)
target_link_libraries(burnish_mesh PUBLIC burnish_scene PRIVATE meshoptimizer::meshoptimizer TBB::tbb)

# Debian's CMake package for OpenSubdiv names static libraries that it does not ship.
burnish_link_library(burnish_mesh osdCPU opensubdiv/far/topologyRefiner.h)
