#include "server/app/own_worker.hpp"

#include "common/os/system.hpp"
#include "common/protocol/names.hpp"
#include "server/net/log.hpp"

namespace ttt::server {
namespace {

constexpr std::chrono::seconds time_between_looks_at_worker{1};
constexpr std::chrono::seconds time_after_a_failure{30};
constexpr std::size_t longest_worker_log = 1'500;

/// `ttt host` is that program itself, and `ttt-server` has it beside it.
std::string path_of_ttt() {
  std::string own = os::own_program();
  if (os::file_name(own).find("ttt-server") == std::string::npos) return own;
  return os::path_in(os::folder_of(own), os::is_windows ? "ttt.exe" : "ttt");
}

}  // namespace

void OwnWorker::look_after() {
  if (!program_ && !hub_.needs_a_worker()) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) return;
  next_look_ = now + time_between_looks_at_worker;
  try {
    if (!program_) {
      start();
    } else if (const auto status = program_->exit_status()) {
      note_end(*status);
    } else {
      hub_.set_worker_trouble("");
    }
  } catch (const std::runtime_error& error) {
    fail(error.what());
  }
}

void OwnWorker::start() {
  const std::string ttt = path_of_ttt();
  if (!os::exists(ttt)) throw std::runtime_error(os::file_name(ttt) + " is not in the same folder as the server");
  std::map<std::string, std::string> variables{{"TTT_WORKER_KEY", key_}};
  for (const char* name : {"TTT_BROWSER", "TTT_SANDBOX"}) {
    if (const std::string value = os::variable(name); !value.empty()) variables[name] = value;
  }
  if (!folder_) folder_.emplace();
  program_.emplace(std::vector<std::string>{ttt, "worker", "--server", address_, "--quiet"}, variables, log_file());
}

// `ttt` exits with 1 when it has said what is wrong, and with 2 if it has no such command.
void OwnWorker::note_end(int status) {
  program_.reset();
  if (status == 2) fail("this ttt was built without the commands for teachers. Run scripts/build");
  if (status == 127) fail(os::file_name(path_of_ttt()) + " cannot be run");
  if (status != 1) return;
  std::string said = os::read_file(log_file(), longest_worker_log);
  std::ranges::replace_if(said, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  if (said.starts_with("ttt: ")) said.erase(0, std::string_view("ttt: ").size());
  if (!said.empty()) fail(printable(trimmed(said)));
}

void OwnWorker::fail(const std::string& trouble) {
  next_look_ = std::chrono::steady_clock::now() + time_after_a_failure;
  hub_.set_worker_trouble("The server could not start a worker: " + trouble + (trouble.ends_with('.') ? "" : "."));
  if (std::exchange(last_trouble_, trouble) != trouble)
    write_log(LogLevel::warn, "no worker could be started: " + trouble);
}

}  // namespace ttt::server
