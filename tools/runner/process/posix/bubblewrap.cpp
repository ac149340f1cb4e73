#include "tools/runner/process/posix/bubblewrap.hpp"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

#include "common/os/files.hpp"
#include "common/os/folders.hpp"
#include "tools/runner/process/posix/child_reaper.hpp"
#include "tools/runner/process/process.hpp"
#include "tools/runner/process/sandbox.hpp"

namespace ttt::os {
namespace {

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

/// This program, and any other copy of it or its server that is installed. Each of them can play as `hard`.
std::vector<std::string> programs_with_the_engine() {
  const std::string own = real_path("/proc/self/exe");
  std::vector<std::string> paths{own};
  for (const std::string& folder : {folder_of(own), std::string("/usr/bin"), std::string("/usr/local/bin")}) {
    for (const char* name : {"ttt", "ttt-server", "ttt-train", "pbrain-ttt"}) paths.push_back(path_in(folder, name));
  }
  return paths;
}

bool lies_in_any(const std::string& path, const std::vector<std::string>& folders) {
  return std::ranges::any_of(folders, [&](const std::string& folder) { return lies_in(path, folder); });
}

/// The words that show each of `shown` where it is, and cover each of `hidden` wherever that would show it.
std::vector<std::string> mounting_words(const std::set<std::string>& shown, const std::vector<std::string>& hidden) {
  std::set<std::string> really_hidden;
  for (const std::string& path : hidden) {
    if (exists(path)) really_hidden.insert(real_path(path));
  }
  std::vector<std::string> words;
  std::vector<std::string> folders_shown;
  for (const std::string& path : shown) {
    // bubblewrap cannot mount on a link, which is what a path inside another may be.
    if (!exists(path) || lies_in_any(path, folders_shown)) continue;
    folders_shown.push_back(path);
    // Left to itself, bubblewrap makes the folders above for their owner alone.
    words.insert(words.end(), {"--dir", folder_of(path), "--ro-bind", path, path});
    const std::string real = real_path(path);
    std::vector<std::string> covered;
    for (const std::string& secret : really_hidden) {
      if (!lies_in(secret, real) || lies_in_any(secret, covered)) continue;
      const std::string place = path + secret.substr(real.size());
      if (file_status(secret).kind == FileKind::folder) {
        words.insert(words.end(), {"--tmpfs", place, "--remount-ro", place});
        covered.push_back(secret);
      } else {
        words.insert(words.end(), {"--ro-bind", "/dev/null", place});
      }
    }
  }
  return words;
}

/// Ubuntu 24.04 lets only the programs that have a profile make the namespaces that a sandbox is built from.
std::string with_advice_on_apparmor(const std::string& failure) {
  int is_restricted = 0;
  std::ifstream("/proc/sys/kernel/apparmor_restrict_unprivileged_userns") >> is_restricted;
  const bool looks_blocked = failure.find("uid map: Permission denied") != std::string::npos ||
                             failure.find("RTM_NEWADDR: Operation not permitted") != std::string::npos;
  if (is_restricted == 0 && !looks_blocked) return failure;
  return failure +
         "\nAppArmor seems to be blocking bubblewrap. To allow it, run:\n"
         "    sudo apt install apparmor-profiles\n"
         "    sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/\n"
         "    sudo apparmor_parser --replace /etc/apparmor.d/bwrap-userns-restrict\n"
         "and then try again";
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
  for (const auto& [name, value] : sandbox.variables) add({"--setenv", name, value});

  // Mapping /dev/zero makes memory that cannot be counted. /dev/full reads the same, and cannot be mapped.
  add({"--proc", "/proc", "--dev", "/dev", "--dev-bind", "/dev/full", "/dev/zero"});
  // The supervisor limits what these hold, since bubblewrap has --size only from version 0.7.
  for (const char* folder : {"/dev/shm", "/tmp"}) add({"--perms", "1777", "--tmpfs", folder});
  std::set<std::string> shown(sandbox.readable.begin(), sandbox.readable.end());
  for (const std::string& path : system_paths()) shown.insert(path);
  std::vector<std::string> hidden = programs_with_the_engine();
  // The user may ask for the engine itself, as in "gomocup:ttt engine".
  std::erase_if(hidden, [&](const std::string& path) { return is_same_file(path, command.words.front()); });
  hidden.insert(hidden.end(), sandbox.hidden.begin(), sandbox.hidden.end());
  for (const std::string& word : mounting_words(shown, hidden)) words.push_back(word);
  if (sandbox.keeps_changes) {
    add({"--bind", sandbox.files, sandbox_folder});
  } else if (!sandbox.files.empty()) {
    add({"--ro-bind", sandbox.files, sandbox_originals});
  }
  add({"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"});

  // The supervisor is run from an open file, so that it has no path in the sandbox.
  add({"/proc/self/fd/" + std::to_string(own_program_descriptor), supervisor_flag, std::to_string(sandbox.memory_mib),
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
    return with_advice_on_apparmor("a trial of one failed: " + trial.errors().tail);
  } catch (const std::runtime_error& error) {
    return with_advice_on_apparmor(error.what());
  }
}

}  // namespace ttt::os
