#include "common/os/helper_program.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <string_view>

#include "common/os/posix/descriptor.hpp"

namespace ttt::os {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

struct HelperProgram::Parts {
  pid_t id = 0;
  std::optional<int> status;
};

HelperProgram::HelperProgram(const std::vector<std::string>& words, const std::map<std::string, std::string>& variables,
                             const std::string& log)
    : parts_(std::make_unique<Parts>()) {
  std::vector<std::string> own_words = words;
  std::vector<std::string> environment;
  for (char** each = environ; *each != nullptr; ++each) {
    if (!std::string_view(*each).starts_with("TTT_")) environment.emplace_back(*each);
  }
  for (const auto& [name, value] : variables) environment.push_back(name + '=' + value);
  const std::vector<char*> arguments = pointers_to(own_words);
  const std::vector<char*> settings = pointers_to(environment);
  const Descriptor input(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const Descriptor output(open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!input || !output) throw_errno(log);

  const pid_t parent = getpid();
  parts_->id = fork();
  if (parts_->id < 0) throw_errno("fork");
  if (parts_->id > 0) return;
  // It has a process group of its own, so that Ctrl-C is for the parent to deal with.
  setpgid(0, 0);
  std::signal(SIGTERM, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) _exit(1);
  dup2(input.get(), STDIN_FILENO);
  dup2(output.get(), STDOUT_FILENO);
  dup2(output.get(), STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  execve(arguments[0], arguments.data(), settings.data());
  _exit(127);
}

// It is not waited for, since it may take a while to tidy up, and this process is ending.
HelperProgram::~HelperProgram() {
  if (!exit_status()) kill(parts_->id, SIGTERM);
}

std::optional<int> HelperProgram::exit_status() {
  if (int status = 0; !parts_->status && waitpid(parts_->id, &status, WNOHANG) == parts_->id)
    parts_->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  return parts_->status;
}

}  // namespace ttt::os
