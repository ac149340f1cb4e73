// Gets a PLAYER of `ttt match`, `ttt check` or `ttt bot` ready to run, in the way that a hand-in is.
#pragma once

#include "tools/runner/bots/bot.hpp"
#include "tools/runner/languages/program_builder.hpp"

namespace ttt::tools {

// These throw std::runtime_error, or std::invalid_argument for a file of the wrong kind.

/// The teacher's adapter, from its file's name and bytes.
Adapter adapter_in(const std::string& name, std::string bytes);

/// Reads the teacher's adapter, unless its path is empty.
ProjectWish wish_for(const std::string& adapter_path, bool is_console_game);

/// Compiles an adapter by itself, where it can be, so that a mistake in it costs no pupil a mark.
void check_adapter(const Adapter& adapter, ProgramBuilder& builder);

/// The ways to run a source file, a folder or a zip file. There is at least one.
Projects projects_at(const std::string& path, ProjectWish wish, bool sandboxed);

/// Builds a source and finds its protocol, or checks that a command can be run.
void make_runnable(Spec& spec, ProgramBuilder& builder, const Rules& rules, const BotOptions& options);

}  // namespace ttt::tools
