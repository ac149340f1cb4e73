// Pyodide, which is Python for a browser. cmake/pyodide.cmake builds it into the programs.
#pragma once

#include <string_view>
#include <vector>

namespace ttt {

struct PythonFile {
  std::string_view name;
  std::size_t size = 0;  ///< When it is unpacked.
  std::string_view gzipped;
};

std::string_view pyodide_version();

/// There are none in a build that leaves Python out.
std::vector<PythonFile> python_files();

}  // namespace ttt
