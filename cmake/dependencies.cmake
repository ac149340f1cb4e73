# The libraries that the programs use. scripts/lib/packages.sh names their Debian packages.
find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLite3 3.37 REQUIRED)

# ttt_find(NAME HEADER LIBRARY) makes the target dep::NAME, for libraries that bring no usable CMake package.
function(ttt_find name header library)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${library} REQUIRED)
  add_library(dep::${name} INTERFACE IMPORTED)
  target_include_directories(dep::${name} INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(dep::${name} INTERFACE ${${name}_LIBRARY} ${ARGN})
endfunction()

ttt_find(utf8proc utf8proc.h utf8proc)
ttt_find(sqlitecpp SQLiteCpp/Database.h SQLiteCpp SQLite::SQLite3)
ttt_find(csv csv.h csv)
