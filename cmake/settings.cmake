# How everything is compiled, and the function that makes a folder a library.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Quick is the build type of scripts/play, and compiles soonest. Only the rules and the engine are fully optimised.
# g++ is quicker with -Og than with -O0, because it then writes out far fewer small functions.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(CMAKE_CXX_FLAGS_QUICK "-Og -pipe -DNDEBUG")
else()
  set(CMAKE_CXX_FLAGS_QUICK "-O0 -DNDEBUG")
endif()

# Most of a file's compile time goes on headers, so a folder's files are compiled together. Their private names must
# therefore differ.
option(CMAKE_UNITY_BUILD "Compile each folder's files together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(TTT_VERSION="${PROJECT_VERSION}")
# Structs are built with only the fields that matter, so leaving one out is no mistake.
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 raises these falsely inside std::string and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # clang 19 raises the first inside libstdc++ 12's std::stable_sort, and clang 22 the second on Catch2's macros.
  add_compile_options(-Wno-deprecated-declarations $<$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,22>:-Wno-c2y-extensions>)
endif()
# The first three turn the engine's plain loops into vector instructions. Fusing multiplications with additions, which
# only some processors can, would make a seeded game differ between them.
set(ttt_network_flags -O3 -fno-trapping-math -fno-math-errno -ffp-contract=off)
if(MINGW)
  # Its g++ does not align the stack for the AVX registers that it saves there (GCC bug 54412).
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
if(TTT_WERROR)
  add_compile_options(-Werror)
else()
  # Someone who only wants to play has no use for warnings, and looking for them takes time.
  add_compile_options($<$<CONFIG:Quick>:-w>)
endif()
if(TTT_SANITIZE)
  add_compile_options(-fsanitize=${TTT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${TTT_SANITIZE})
endif()

# ttt_sources(VARIABLE FOLDER...) lists the sources in and under the folders, but for those of the other kind of system.
function(ttt_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/posix/")
  else()
    list(FILTER sources EXCLUDE REGEX "/windows/")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# ttt_library(NAME [FOLDERS folder...] [EXCEPT pattern] [LINK dependency...]) makes the library ttt_NAME from those
# sources. With no FOLDERS, they are in the folder NAME.
function(ttt_library name)
  cmake_parse_arguments(PARSE_ARGV 1 its "" EXCEPT "FOLDERS;LINK")
  if(NOT its_FOLDERS)
    set(its_FOLDERS ${name})
  endif()
  ttt_sources(sources ${its_FOLDERS})
  if(its_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${its_EXCEPT})
  endif()
  add_library(ttt_${name} STATIC ${sources})
  target_link_libraries(ttt_${name} PUBLIC ${its_LINK})
endfunction()

# ttt_embed(NAME HEADER FUNCTION NAMES FILES) makes the library ttt_NAME, in which that function gives each file's bytes.
function(ttt_embed name header function names files)
  list(JOIN names "," name_list)
  list(JOIN files "," file_list)
  add_custom_command(OUTPUT ${name}.cpp DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
                     COMMAND ${CMAKE_COMMAND} -DHEADER=${header} -DFUNCTION=${function} -DNAMES=${name_list}
                             -DFILES=${file_list} -DOUTPUT=${name}.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_library(ttt_${name} STATIC ${name}.cpp)
  target_compile_options(ttt_${name} PRIVATE -Wno-overlength-strings)
endfunction()
