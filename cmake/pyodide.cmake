# Pyodide, which is Python for a browser. It is fetched once with npm, checked against its hash, and built into the
# programs in gzip's form, as the library ttt_python. Without TTT_PYTHON, or without npm, that library has no files.
set(pyodide_version 314.0.8)
set(pyodide_sha256 9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb)
set(pyodide_files pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip lock-info.json)

set(TTT_PYODIDE_ARCHIVE "" CACHE FILEPATH "pyodide-${pyodide_version}.tgz, for a build that cannot run `npm pack`")

# Sets `archive` to the archive's path, or to nothing.
function(ttt_fetch_pyodide)
  set(cache $ENV{HOME}/.cache/ttt)
  if(DEFINED ENV{XDG_CACHE_HOME})
    set(cache $ENV{XDG_CACHE_HOME}/ttt)
  endif()
  set(name pyodide-${pyodide_version}.tgz)
  set(path ${cache}/${name})
  if(TTT_PYODIDE_ARCHIVE)
    set(path ${TTT_PYODIDE_ARCHIVE})
  elseif(NOT EXISTS ${path})
    # It is moved into the cache only when it is whole.
    execute_process(COMMAND npm pack pyodide@${pyodide_version} --ignore-scripts --loglevel=error
                    WORKING_DIRECTORY ${PROJECT_BINARY_DIR} RESULT_VARIABLE failure OUTPUT_QUIET TIMEOUT 600)
    if(failure)
      message(WARNING "The lab will have no Python, because `npm pack` failed (${failure}). Install npm, and build again.")
      return()
    endif()
    file(COPY ${PROJECT_BINARY_DIR}/${name} DESTINATION ${cache})
    file(REMOVE ${PROJECT_BINARY_DIR}/${name})
  endif()
  file(SHA256 ${path} hash)
  if(NOT hash STREQUAL pyodide_sha256)
    message(FATAL_ERROR "${path} does not have the SHA-256 of Pyodide ${pyodide_version}. Delete it, and build again.")
  endif()
  set(archive ${path} PARENT_SCOPE)
endfunction()

function(ttt_unpack_pyodide archive folder)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder})
  # The rest of the lock file lists libraries that ttt does not have.
  file(READ ${folder}/package/pyodide-lock.json lock)
  string(JSON info GET "${lock}" info)
  file(WRITE ${folder}/package/lock-info.json "${info}")
  foreach(name IN LISTS pyodide_files)
    execute_process(COMMAND gzip -9nc ${folder}/package/${name} OUTPUT_FILE ${folder}/${name}.gz COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  file(TOUCH ${folder}/unpacked)
endfunction()

function(ttt_add_python_library)
  set(folder ${PROJECT_BINARY_DIR}/pyodide-${pyodide_version})
  if(TTT_PYTHON AND NOT EXISTS ${folder}/unpacked)
    ttt_fetch_pyodide()
    if(archive)
      ttt_unpack_pyodide(${archive} ${folder})
    endif()
  endif()

  set(has_python OFF)
  if(TTT_PYTHON AND EXISTS ${folder}/unpacked)
    set(has_python ON)
    # The assembler reads the files itself. As string literals, they would take minutes to compile.
    set(section .rodata)
    if(WIN32)
      set(section ".rdata,\\\"dr\\\"")
    endif()
    foreach(name IN LISTS pyodide_files)
      string(MAKE_C_IDENTIFIER ttt_${name} symbol)
      file(SIZE ${folder}/package/${name} size)
      file(SIZE ${folder}/${name}.gz packed_size)
      string(APPEND data "asm(\".section ${section}\\n.globl ${symbol}\\n${symbol}: .incbin \\\"${folder}/${name}.gz\\\"\\n.text\");\n"
                         "extern \"C\" const char ${symbol}[];\n")
      string(APPEND entries "{\"${name}\", ${size}, {${symbol}, ${packed_size}}}, ")
    endforeach()
  endif()
  set(TTT_HAS_PYTHON ${has_python} CACHE INTERNAL "")

  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/python_files.cpp @ONLY CONTENT [[
#include "common/assets/python_files.hpp"
@data@
std::string_view ttt::pyodide_version() { return "@pyodide_version@"; }
std::vector<ttt::PythonFile> ttt::python_files() { return {@entries@}; }
]])
  add_library(ttt_python STATIC ${PROJECT_BINARY_DIR}/python_files.cpp)
  set_target_properties(ttt_python PROPERTIES UNITY_BUILD OFF)
endfunction()
