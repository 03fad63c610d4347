# pip shows this only if the build then fails, so it does not stop one whose libraries came from elsewhere.
execute_process(COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/../scripts/install_packages.sh --list build
    OUTPUT_VARIABLE missing OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
string(REPLACE " " ";" missing "${missing}")
# pip brings the first two, and the others are for the tests and the viewer.
list(FILTER missing EXCLUDE REGEX "^cmake|ninja|gmock|gtest|imgui|sdl|font|x11")
if(NOT EXISTS "${Python_INCLUDE_DIR}/Python.h")
    list(APPEND missing python3-dev)
endif()
if(missing AND NOT CMAKE_HOST_WIN32)
    list(JOIN missing " " missing)
    message(WARNING "Burnish needs system packages that are not installed. On Debian, run:\n"
        "  sudo apt-get install ${missing}\n")
endif()
