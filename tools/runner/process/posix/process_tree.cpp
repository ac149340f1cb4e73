#include "tools/runner/process/process_tree.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <cstring>
#include <sstream>

#include "common/os/asio_streams.hpp"
#include "common/os/posix/descriptor.hpp"
#include "common/os/system.hpp"
#include "tools/runner/process/posix/beyond_posix.hpp"
#include "tools/runner/process/posix/bubblewrap.hpp"
#include "tools/runner/process/posix/child_reaper.hpp"

namespace ttt::os {
namespace {

/// Every reaper closes all descriptors but its own, so these need no close-on-exec.
struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw_errno("pipe");
    read = Descriptor(ends[0]);
    write = Descriptor(ends[1]);
  }
  Descriptor read;
  Descriptor write;
};

bool is_runnable(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return false;
  if (!S_ISDIR(status.st_mode)) return access(path.c_str(), X_OK) == 0;
  errno = EISDIR;
  return false;
}

}  // namespace

struct ProcessTree::Parts {
  pid_t reaper = 0;
  Descriptor lifeline;
  Descriptor supervisor;  ///< These two are a sandbox's.
  Descriptor listener;
  std::optional<AsioInput<boost::asio::readable_pipe>> report;
};

ProcessTree::ProcessTree(const Command& command, const Pipes& pipes) : parts_(std::make_shared<Parts>()) {
  std::vector<std::string> words = command.sandbox ? bubblewrap_words(command) : command.words;
  const char* folder = command.sandbox || command.folder.empty() ? nullptr : command.folder.c_str();
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  Pipe input;
  Pipe output;
  Pipe errors;
  Pipe lifeline;
  Pipe report;
  Descriptor supervisors_end;
  Descriptor own_program;
  if (command.sandbox) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data()) != 0) throw_errno("socketpair");
    parts_->supervisor = Descriptor(ends[0]);
    supervisors_end = Descriptor(ends[1]);
    own_program = Descriptor(open("/proc/self/exe", O_PATH));
    if (!own_program) throw_errno("/proc/self/exe");
  }
  parts_->reaper = fork();
  if (parts_->reaper < 0) throw_errno("fork");
  if (parts_->reaper == 0) {
    run_reaper(arguments.data(), folder,
               {input.read.get(), output.write.get(), errors.write.get(), lifeline.read.get(), report.write.get(),
                supervisors_end.get(), own_program.get()});
  }
  supervisors_end.close();
  report.write.close();
  int error = ECHILD;
  if (read(report.read.get(), &error, sizeof error) != sizeof error || error != 0) {
    lifeline.write.close();
    waitpid(parts_->reaper, nullptr, 0);
    throw std::system_error(error, std::generic_category(), "cannot run " + words.front());
  }
  parts_->lifeline = std::move(lifeline.write);
  parts_->report.emplace(std::make_shared<boost::asio::readable_pipe>(EventLoop::context(), report.read.release()));
  pipes.input.assign(input.write.release());
  pipes.output.assign(output.read.release());
  pipes.errors.assign(errors.read.release());
  if (command.sandbox) parts_->listener = receive_listener(parts_->supervisor.get());
}

ProcessTree::~ProcessTree() = default;

bool ProcessTree::has_exited() { return parts_->report->ready(); }
ProcessorUse ProcessTree::processor_use() const { return processor_use_under(parts_->reaper); }
std::uint64_t ProcessTree::memory_use() const { return memory_use_under(parts_->reaper); }

std::optional<bool> ProcessTree::is_asleep() const { return is_asleep_under(parts_->reaper); }
bool ProcessTree::has_sandbox() const { return static_cast<bool>(parts_->listener); }
int ProcessTree::take_listener() { return parts_->listener.release(); }

std::optional<Exit> ProcessTree::kill() {
  parts_->lifeline.close();
  waitpid(parts_->reaper, nullptr, 0);
  wait_despite_interrupts([this] { return has_exited(); }, std::chrono::seconds(2));
  const std::string report = parts_->report->read().value_or("");
  std::array<char, 256> cause{};
  if (parts_->supervisor && recv(parts_->supervisor.get(), cause.data(), cause.size() - 1, MSG_DONTWAIT) > 0)
    return Exit{.crash = cause.data()};
  int status = 0;
  if (report.size() != sizeof status) return std::nullopt;
  std::memcpy(&status, report.data(), sizeof status);
  return WIFSIGNALED(status) ? Exit{.crash = strsignal(WTERMSIG(status))} : Exit{.status = WEXITSTATUS(status)};
}

std::optional<bool> has_unread_bytes(boost::asio::writable_pipe& pipe) {
  int count = 0;
  if (ioctl(pipe.native_handle(), FIONREAD, &count) != 0) return std::nullopt;
  return count > 0;
}

std::string path_of_program(const std::string& program) {
  if (program.find('/') != std::string::npos) {
    if (is_runnable(program)) return program;
  } else {
    std::istringstream folders(variable("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');) {
      std::string path = folder.empty() ? program : folder + '/' + program;
      if (is_runnable(path)) return path;
    }
    errno = ENOENT;
  }
  throw_errno("cannot run " + program);
}

}  // namespace ttt::os
