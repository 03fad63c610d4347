add_library(faulty_driver MODULE layer.cpp)
burnish_configure(faulty_driver)
# Like any driver, it has no sanitizer, whose runtime it could not reach inside the program.
target_compile_options(faulty_driver PRIVATE -fno-sanitize=all)
target_link_options(faulty_driver PRIVATE -fno-sanitize=all)

# The Vulkan loader finds this through VK_LAYER_PATH.
file(GENERATE OUTPUT layers/faulty_driver.json CONTENT [[
{"file_format_version": "1.1.0",
 "layer": {"name": "VK_LAYER_BURNISH_faulty_driver", "type": "GLOBAL", "library_path": "$<TARGET_FILE:faulty_driver>",
           "api_version": "1.3.0", "implementation_version": "1", "description": "Faults for Burnish's tests"}}
]])
