// All that is done with a hand-in's bytes outside a sandbox. It must never throw, or give a path that leads outside.
#pragma once

#include <cstdint>
#include <cstdlib>

#include "common/protocol/codec.hpp"
#include "common/sheets/assignment_files.hpp"
#include "tools/grade/similarity.hpp"
#include "tools/runner/languages/project.hpp"

namespace ttt::test {

inline void read_as_hand_in(const std::string& name, const std::string& bytes) {
  const tools::Contents contents = tools::read_upload(name, bytes);
  for (const auto& [path, file] : contents.files) {
    if (path.starts_with('/') || ('/' + path + '/').find("/../") != std::string::npos) std::abort();
  }
  const tools::Projects projects = tools::find_projects(contents.files, {});
  if (const auto& project = projects.likeliest()) tools::fingerprint_of(*project);
  const message::HandInFile shown{.file = name, .sources = sheets::sources_of(name, bytes)};
  if (!decode_message(encode(Message(shown)))) std::abort();
}

}  // namespace ttt::test
