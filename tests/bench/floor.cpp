// The least that a move can cost: one read and two writes of 250 bytes, with no parsing, no game and no storage.
// Connections are paired as they come, and told in turn that it is their move.
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include <array>
#include <iostream>
#include <span>
#include <string>
#include <vector>

namespace {

void tell(int socket, bool your_turn) {
  const auto padded = [](std::string turn) {
    turn.insert(0, R"({"type":"state","game":1,"board":["...","...","..."],)");
    return turn.insert(turn.find(R"("your_turn")"), 250 - turn.size(), ' ');
  };
  static const std::array lines{padded("\"your_turn\":false}\n"), padded("\"your_turn\":true}\n")};
  const std::string& line = lines[your_turn ? 1 : 0];
  send(socket, line.data(), line.size(), MSG_NOSIGNAL);
}

void watch(int poller, int socket) {
  epoll_event event{.events = EPOLLIN, .data = {.fd = socket}};
  epoll_ctl(poller, EPOLL_CTL_ADD, socket, &event);
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): a benchmark that fails may as well abort.
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (listener < 0 || bind(listener, generic, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
      getsockname(listener, generic, &size) != 0)
    return 1;
  std::cout << "listening on port " << ntohs(address.sin_port) << '\n' << std::flush;

  const int poller = epoll_create1(0);
  watch(poller, listener);
  std::vector<int> opponent(1 << 16);
  const auto opponent_of = [&](int socket) -> int& { return opponent.at(static_cast<std::size_t>(socket)); };
  int waiter = 0;
  std::array<epoll_event, 256> events{};
  std::array<char, 512> input{};
  while (true) {
    const int count = epoll_wait(poller, events.data(), events.size(), -1);
    for (const epoll_event& event : std::span(events.data(), static_cast<std::size_t>(std::max(count, 0)))) {
      int mover = event.data.fd;
      if (mover == listener) {
        mover = accept(listener, nullptr, nullptr);
        const int on = 1;
        setsockopt(mover, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        watch(poller, mover);
        opponent_of(mover) = waiter;
        opponent_of(waiter) = mover;
        waiter = waiter == 0 ? mover : 0;
        if (waiter != 0) continue;
      } else if (recv(mover, input.data(), input.size(), 0) <= 0) {
        return 0;
      }
      tell(mover, false);
      tell(opponent_of(mover), true);
    }
  }
}
