#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/os/posix/beyond_posix.hpp"

#ifdef TTT_STATIC
#include <nss.h>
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

void lower_this_threads_priority() { setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), 10); }

void set_keepalive_times(int socket, std::chrono::seconds silence) {
  const auto set = [socket](int option, auto wanted) {
    const auto value = static_cast<int>(wanted);
    setsockopt(socket, IPPROTO_TCP, option, &value, sizeof value);
  };
  // Probes cover an idle connection, and the user timeout one with data on its way.
  set(TCP_KEEPIDLE, silence.count() / 2);
  set(TCP_KEEPINTVL, silence.count() / 10);
  set(TCP_KEEPCNT, 5);
  set(TCP_USER_TIMEOUT, std::chrono::milliseconds(silence).count());
}

}  // namespace ttt::os
