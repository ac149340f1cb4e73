// Starts a program in a Job Object. That holds its descendants too, and kills them all when its handle is closed, which
// happens however this process ends.
#pragma once

#include <array>
#include <vector>

#include "common/os/windows/win32.hpp"

namespace ttt::os {

struct Launch {
  std::string program;  ///< Its path.
  std::vector<std::string> words;
  std::string folder;        ///< If it is empty, ours.
  std::wstring environment;  ///< Each NAME=VALUE ends with a NUL. If it is empty, ours.
};

Handle new_job();

/// `streams` are its standard input, output and error.
Handle start_in_job(const Launch& launch, HANDLE job, std::array<HANDLE, 3> streams);

}  // namespace ttt::os
