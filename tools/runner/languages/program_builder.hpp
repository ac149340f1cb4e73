// Turns projects into programs that can be run, in a temporary folder. They last as long as the builder does.
#pragma once

#include <mutex>

#include "common/os/folders.hpp"
#include "common/protocol/expected.hpp"
#include "tools/runner/languages/project.hpp"
#include "tools/runner/process/command.hpp"

namespace ttt::tools {

/// The compiler and the interpreter of a language, as this machine has them.
struct Toolchain {
  std::string compiler;  ///< For Python and JavaScript, the interpreter.
  std::string java;
  std::vector<std::string> readable;  ///< What a sandbox must show of it, if it is not the system's own.
};

struct BuildFailure {
  std::string message;  ///< The compiler's.
};

class ProgramBuilder {
 public:
  /// With `sandboxed`, compilers and programs all run in sandboxes. Throws std::runtime_error if there are none.
  explicit ProgramBuilder(bool sandboxed);
  bool sandboxed() const { return sandboxed_; }

  /// Any thread may call these two. They throw std::runtime_error for what is not the author's fault, such as a missing
  /// compiler.
  Expected<os::Command, BuildFailure> build(const Project& project);
  Toolchain toolchain_for(Language language);

 private:
  std::string new_folder();

  bool sandboxed_;
  std::mutex mutex_;
  std::optional<os::TemporaryFolder> folder_;
  int folders_ = 0;
  std::map<Language, Expected<Toolchain, std::string>> toolchains_;
};

}  // namespace ttt::tools
