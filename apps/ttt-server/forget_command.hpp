// `ttt-server forget`: its flags, and what it prints.
#pragma once

#include "common/cli/command.hpp"
#include "server/store/data_file.hpp"

namespace ttt::server {

/// `program` is how this one was called, for the commands that it lists. The command fails if anything may still name
/// the person.
void add_forget(cli::Command& parent, const std::string& program, const std::function<DataFile()>& data_file);

}  // namespace ttt::server
