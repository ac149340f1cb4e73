// Turns projects into programs that can be run, each in a temporary folder of its own.
#pragma once

#include <mutex>

#include "common/protocol/expected.hpp"
#include "tools/runner/bots/spec.hpp"
#include "tools/runner/browser/browser_sandbox.hpp"
#include "tools/runner/languages/language_support.hpp"

namespace ttt::tools {

/// Something is wrong with this computer, and not with the program. The message is a sentence that says what.
struct ComputerError : std::runtime_error {
  using runtime_error::runtime_error;
};

struct BuildFailure {
  std::string message;  ///< The compiler's.
};

enum class SandboxKind : std::uint8_t { bubblewrap, browser, none };
/// The words are those that a user may choose.
constexpr auto words(SandboxKind) { return std::to_array<std::string_view>({"bubblewrap", "browser"}); }

class ProgramBuilder {
 public:
  /// Compilers and programs all run in that kind of sandbox, or with none given in the first kind that works. There
  /// they cannot see the folders in `hidden`. Throws std::runtime_error if there is no such sandbox.
  explicit ProgramBuilder(std::optional<SandboxKind> sandbox, std::vector<std::string> hidden = {});

  SandboxKind sandbox() const { return sandbox_; }
  bool sandboxed() const { return sandbox_ != SandboxKind::none; }

  /// How many hand-ins the browser sandbox should be given at once. Each may need two browsers.
  static int jobs_in_browsers();

  /// Has the next build look again for the tools that were missing.
  void forget_missing_tools();

  // Any thread may call these two. The first call for a language tries its tools on a program that is known to be
  // good. They throw ComputerError if that fails, or if the project needs a library that is not installed.

  /// The Spec is of the kind `function` if the project's role is, and otherwise of the kind `text`.
  Expected<Spec, BuildFailure> build(const Project& project);
  Toolchain toolchain_for(Language language);

 private:
  Expected<Spec, BuildFailure> build_with(const Toolchain& tools, const Project& project) const;
  Expected<Spec, BuildFailure> build_for_browser(const Project& project) const;
  Expected<Toolchain, std::string> find_toolchain(Language language) const;
  std::optional<std::string> why_unfit(const Toolchain& tools, Language language) const;

  struct KnownTools {
    std::mutex mutex;
    std::optional<Expected<Toolchain, std::string>> found;
  };

  SandboxKind sandbox_ = SandboxKind::none;
  std::shared_ptr<BrowserSandbox> browsers_;
  std::vector<std::string> hidden_;
  std::array<KnownTools, words(Language{}).size()> toolchains_;
};

}  // namespace ttt::tools
