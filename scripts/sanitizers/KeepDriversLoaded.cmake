# The sanitizers' presets link keep_drivers_loaded.c into every program.
add_library(burnish_keep_drivers_loaded OBJECT ${CMAKE_CURRENT_LIST_DIR}/keep_drivers_loaded.c)
link_libraries($<BUILD_INTERFACE:burnish_keep_drivers_loaded>)
