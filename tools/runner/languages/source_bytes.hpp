// Makes a handed-in file fit for its language's tools.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/runner/languages/languages.hpp"

namespace ttt::tools {

/// Source stays as it is wherever its tools can take it, but that a lone CR becomes an LF. UTF-16, which its byte-order
/// mark states, becomes UTF-8. Where the tools need UTF-8 and it is something else, no encoding is guessed: each stray
/// byte becomes a letter that stands for it, so a name with an accent is still one name, and a comment is still a
/// comment.
std::string fit_for_tools(std::string bytes, Language language);

/// Goes before each cell of a notebook.
inline constexpr const char* notebook_cell_mark = "# %% notebook cell\n";

struct Notebook {
  std::string code;                            ///< Its code cells, as one Python file.
  std::map<std::string, std::string> written;  ///< The files that its %%writefile cells make, by their paths.
};

/// Returns nothing if it is not a Jupyter notebook.
std::optional<Notebook> read_notebook(const std::string& bytes);

/// The scripts that are written in a web page itself, as one JavaScript file in which each line keeps its number.
std::string scripts_within(const std::string& page);

}  // namespace ttt::tools
