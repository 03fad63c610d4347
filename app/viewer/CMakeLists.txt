find_package(SDL2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp editing/*.cpp panels/*.cpp ui/*.cpp)
add_library(burnish_viewer STATIC ${sources})
burnish_configure(burnish_viewer)
target_link_libraries(burnish_viewer PUBLIC burnish_app)
target_include_directories(burnish_viewer SYSTEM PUBLIC ${BURNISH_GLM_INCLUDE})
target_compile_definitions(burnish_viewer PRIVATE
    SDL_MAIN_HANDLED BURNISH_LIVE_SHADERS="$<$<CONFIG:Debug>:${PROJECT_SOURCE_DIR}/shaders>")

find_package(imgui CONFIG QUIET)
if(imgui_FOUND)
    target_link_libraries(burnish_viewer PRIVATE imgui::imgui)
else() # Debian's has no CMake package, and leaves parts of itself to stb.
    find_path(BURNISH_IMGUI_INCLUDE imgui.h PATH_SUFFIXES imgui REQUIRED)
    find_library(BURNISH_IMGUI_LIBRARY imgui REQUIRED)
    find_library(BURNISH_STB_LIBRARY stb)
    target_include_directories(burnish_viewer SYSTEM PRIVATE ${BURNISH_IMGUI_INCLUDE})
    target_link_libraries(burnish_viewer PRIVATE
        ${BURNISH_IMGUI_LIBRARY} $<$<BOOL:${BURNISH_STB_LIBRARY}>:${BURNISH_STB_LIBRARY}>)
endif()
target_link_libraries(burnish_viewer PRIVATE SDL2::SDL2)

if(WIN32)
    target_sources(burnish_viewer PRIVATE fonts/windows_fonts.cpp)
else()
    find_package(Fontconfig REQUIRED)
    target_sources(burnish_viewer PRIVATE fonts/fontconfig_fonts.cpp)
    target_link_libraries(burnish_viewer PRIVATE Fontconfig::Fontconfig)
endif()
