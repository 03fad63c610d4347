# cmake -DFOLDER=... -DOUTPUT=... -P EmbedSources.cmake
# Writes the HLSL under FOLDER as C++, for the shaders that are compiled at run time around a program's own.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*/*.hlsl ${FOLDER}/*/*.hlsli ${FOLDER}/*/*.h)
set(arrays "")
set(entries "")
foreach(name ${names})
    string(MAKE_C_IDENTIFIER "text_of_${name}" array)
    file(READ ${FOLDER}/${name} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    string(APPEND arrays "const unsigned char ${array}[] = {${bytes}};\n")
    string(APPEND entries "{\"${name}\", {reinterpret_cast<const char*>(${array}), sizeof(${array})}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"render/custom/library_sources.h\"\nnamespace burnish::render {\nnamespace {\n${arrays}}\n"
    "std::map<std::filesystem::path, std::string_view> library_sources() {\nreturn {\n${entries}};\n}\n}\n")
