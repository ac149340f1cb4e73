// The few things for which POSIX has no call. Another Unix needs a file like this one.
#include <malloc.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>

#include "common/os/memory.hpp"
#include "common/os/network.hpp"
#include "common/os/system.hpp"

#ifdef TTT_STATIC
#include <nss.h>
#include <filesystem>
#endif

namespace ttt::os {
namespace {

#ifdef TTT_STATIC
// A static program can crash on loading the name services of a system with another C library. These two are built in.
[[gnu::constructor]] void use_built_in_name_services() {
  __nss_configure_lookup("hosts", "files dns");
  __nss_configure_lookup("passwd", "files");
}
#endif

}  // namespace

void release_free_memory() { malloc_trim(0); }

std::string own_program() { return std::filesystem::read_symlink("/proc/self/exe").string(); }

void yield_to_others() { setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 10); }

void detect_dead_peer(NativeSocket socket, std::chrono::seconds silence) {
  const auto set = [socket](int level, int option, auto wanted) {
    const auto value = static_cast<int>(wanted);
    setsockopt(static_cast<int>(socket), level, option, &value, sizeof value);
  };
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  // Probes cover an idle connection, and the user timeout one with data on its way.
  set(IPPROTO_TCP, TCP_KEEPIDLE, silence.count() / 2);
  set(IPPROTO_TCP, TCP_KEEPINTVL, silence.count() / 10);
  set(IPPROTO_TCP, TCP_KEEPCNT, 5);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, std::chrono::milliseconds(silence).count());
}

}  // namespace ttt::os
