# cmake -DHEADER=a.hpp -DFUNCTION=find -DNAMES=a,b -DFILES=/x,/y -DOUTPUT=file.cpp -P embed.cmake
# Writes the source of a function, declared in HEADER, that gives the bytes of the file with a name.
cmake_policy(VERSION 3.17)
string(REPLACE "," ";" NAMES "${NAMES}")
string(REPLACE "," ";" FILES "${FILES}")
set(source "#include \"${HEADER}\"\n")
string(APPEND source "std::optional<std::string_view> ${FUNCTION}(std::string_view path) {\n")
foreach(name path IN ZIP_LISTS NAMES FILES)
  file(READ ${path} bytes HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND source "  if (path == \"${name}\") return std::string_view(\"${bytes}\", ${size});\n")
endforeach()
file(WRITE ${OUTPUT} "${source}  return std::nullopt;\n}\n")
