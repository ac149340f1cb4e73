#include "tools/runner/process/posix/bubblewrap.hpp"

#include <sys/socket.h>

#include <array>
#include <cstring>

#include "common/os/files.hpp"
#include "common/os/folders.hpp"
#include "tools/runner/process/process.hpp"
#include "tools/runner/process/sandbox.hpp"

namespace ttt::os {
namespace {

constexpr std::size_t scratch_bytes = std::size_t{128} << 20U;
constexpr std::size_t shared_memory_bytes = std::size_t{4} << 20U;

// Not all of /usr, since people keep their own files in /usr/src and /usr/local.
std::vector<std::string> system_paths() {
  std::vector<std::string> paths{"/etc/alternatives", "/etc/ld.so.cache", "/etc/hosts", "/etc/ssl/openssl.cnf"};
  for (const std::string top : {"/", "/usr/", "/usr/local/"}) {
    for (const char* folder : {"bin", "lib", "lib64", "libexec", "include", "share"}) paths.push_back(top + folder);
  }
  for (const FolderEntry& entry : list_folder("/etc")) {
    if (entry.name.starts_with("java")) paths.push_back("/etc/" + entry.name);
  }
  return paths;
}

/// A message of one byte, with room for one descriptor.
struct DescriptorMessage {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
};

}  // namespace

std::vector<std::string> bubblewrap_words(const Command& command) {
  const Sandbox& sandbox = command.sandbox.value();
  std::vector<std::string> words{"bwrap"};
  const auto add = [&](std::initializer_list<std::string> more) { words.insert(words.end(), more); };

  add({"--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"});
  add({"--die-with-parent", "--as-pid-1", "--cap-drop", "ALL"});
  // Root is held to no limit on processes, so the supervisor must be able to make the program someone else.
  if (getuid() == 0) add({"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"});

  add({"--clearenv", "--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin", "--setenv", "HOME", "/tmp"});
  add({"--setenv", "LANG", "C.UTF-8", "--setenv", "OPENBLAS_NUM_THREADS", "1"});
  add({"--setenv", "PYTHONHASHSEED", "0"});  // Otherwise a loop over a set of strings differs from run to run.

  add({"--proc", "/proc", "--dev", "/dev"});
  add({"--perms", "1777", "--size", std::to_string(shared_memory_bytes), "--tmpfs", "/dev/shm"});
  add({"--perms", "1777", "--size", std::to_string(scratch_bytes), "--tmpfs", "/tmp"});
  for (const auto& paths : {system_paths(), sandbox.readable}) {
    for (const std::string& path : paths) {
      if (!exists(path)) continue;
      // Left to itself, bubblewrap makes the folders above for their owner alone.
      add({"--dir", folder_of(path), "--ro-bind", path, path});
    }
  }
  if (sandbox.keeps_changes) {
    add({"--bind", sandbox.files, sandbox_folder});
  } else if (!sandbox.files.empty()) {
    add({"--ro-bind", sandbox.files, sandbox_originals});
  }
  add({"--ro-bind", real_path("/proc/self/exe"), "/supervisor", "--remount-ro", "/dev", "--remount-ro", "/"});

  add({"--chdir", "/", "/supervisor", supervisor_flag, std::to_string(sandbox.memory_mib),
       command.folder.empty() ? sandbox_folder : command.folder});
  words.insert(words.end(), command.words.begin(), command.words.end());
  return words;
}

void send_listener(int socket, int listener) {
  DescriptorMessage message;
  cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  rights->cmsg_len = CMSG_LEN(sizeof listener);
  std::memcpy(CMSG_DATA(rights), &listener, sizeof listener);
  if (sendmsg(socket, &message.header, 0) < 0) throw_errno("this is not a sandbox");
}

Descriptor receive_listener(int socket) {
  DescriptorMessage message;
  while (recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC) < 0) {
    if (errno != EINTR) return {};
  }
  const cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  if (rights == nullptr) return {};
  int listener = -1;
  std::memcpy(&listener, CMSG_DATA(rights), sizeof listener);
  return Descriptor(listener);
}

std::optional<std::string> why_no_sandbox() {
  if (!find_program("bwrap")) return "bubblewrap is not installed (on Debian: sudo apt install bubblewrap)";
  try {
    Process trial({.words = {"true"}, .sandbox = Sandbox{}}, false);
    const auto exit = trial.stop(std::chrono::seconds(60));
    if (exit && exit->succeeded()) return std::nullopt;
    return "a trial of one failed: " + trial.error_tail();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace ttt::os
