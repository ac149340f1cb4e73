// `ttt-server forget`: its flags, and what it prints.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "server/store/data_file.hpp"

namespace ttt::server {

class ForgetCommand {
 public:
  explicit ForgetCommand(CLI::App& app);

  bool given() const { return command_.parsed(); }

  /// `program` is how this one was called, for the commands that it lists. Throws if anything may still name the
  /// person.
  int run(const std::string& program, const DataFile& file) const;

 private:
  CLI::App& command_;
};

}  // namespace ttt::server
