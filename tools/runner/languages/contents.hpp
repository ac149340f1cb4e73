// The files of a hand-in, read into memory within limits. Links are not followed, and no path leads outside.
#pragma once

#include <map>

#include "tools/grade/hand_ins.hpp"

namespace ttt::tools {

/// By paths with '/'. Source files are in UTF-8.
using Files = std::map<std::string, std::string>;

struct Contents {
  Files files;
  std::vector<std::string> notes;  ///< Sentences on what was left out.
};

/// With zip files unpacked, and without the folders that editors and compilers make.
Contents read_hand_in(const HandIn& hand_in);

/// A source file, and those beside it that it names, and that they name. It is `file_name(path)` among them.
Contents read_with_neighbours(const std::string& path);

/// A zip file, or another kind that cannot be opened.
bool is_archive(const std::string& path);

std::string as_utf8(std::string_view bytes);

}  // namespace ttt::tools
