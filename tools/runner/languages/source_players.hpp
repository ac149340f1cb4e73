// Gets a PLAYER of `ttt match`, `ttt check` or `ttt bot` ready to run, in the way that a hand-in is.
#pragma once

#include "tools/runner/bots/bot.hpp"
#include "tools/runner/languages/program_builder.hpp"

namespace ttt::tools {

struct CompileError : std::runtime_error {
  using runtime_error::runtime_error;
};

/// Builds a source and finds its protocol, or checks that a command can be run. Throws CompileError, or else
/// std::runtime_error.
void make_runnable(Spec& spec, ProgramBuilder& builder, const Rules& rules, const BotOptions& options);

}  // namespace ttt::tools
