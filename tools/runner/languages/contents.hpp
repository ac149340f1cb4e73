// A program's files, read into memory within limits. Links are not followed, and no path leads outside.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace ttt::tools {

/// Each file's bytes, by its path with '/' between folders. A notebook has become a Python file.
using Files = std::map<std::string, std::string>;

/// A file, a zip file or a folder to read.
struct SourcePath {
  std::string path;
  std::string name;  ///< What its author called the file. It is empty for a folder whose files are to be at the top.
};

struct Contents {
  Files files;
  std::vector<std::string> notes;  ///< Sentences on what was left out.
  std::string read_failure;  ///< A sentence, if this computer could not read a part. The files are not whole then.
};

/// Unpacks zip files, and leaves out the folders that editors and compilers make.
Contents read_contents(const std::vector<SourcePath>& parts);

/// The same, for one file that is in memory.
Contents read_upload(const std::string& name, std::string bytes);

/// Reads a source file, and the files beside it that it mentions, directly or through each other.
Contents read_with_neighbours(const std::string& path);

/// Whether it is a zip file, or another kind of archive. Only zip files can be opened.
bool is_archive(const std::string& path);

/// The name that a SourcePath's file gets. It is "bot" with the same ending if its own is too long, or is not allowed.
std::string usable_file_name(const std::string& name);

}  // namespace ttt::tools
