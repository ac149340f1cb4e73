// The names by which a plain HTTP request may call the server.
#include "server/http/host_names.hpp"

#include "tests/support/test.hpp"

namespace ttt::test {

TEST_CASE("a Host may be an address, or a name that only a local network can resolve") {
  for (const char* host :
       {"", "192.168.1.20", "203.0.113.7:3339", "127.0.0.1.", "[::1]", "[2001:DB8::7]:3339", "[fe80::1%25eth0]:80",
        "localhost", "LOCALHOST.:3339", "room-12", "server:3339", "ttt_server_1", "pi.local", "Pi.Local.:80",
        "a.localhost", "pc.home.arpa", "host.docker.internal:3339", "pc.lan", "pc.school.corp"}) {
    CAPTURE(host);
    CHECK(server::is_accepted_host(host, {}));
  }
}

TEST_CASE("a Host that someone on the internet could own is refused") {
  for (const char* host : {"games.example", "games.example.:3339", "127.0.0.1.games.example", "localhost.games.example",
                           "pi.local.games.example", "games.notlocal", "games.arpa", "games.example..",
                           "games.example:80:80", "games.example:local", "games.example/.local",
                           "games.example@localhost", "[games.example]", "[::1", "::1", "1.2.3.4.5", ":80", "."}) {
    CAPTURE(host);
    CHECK(!server::is_accepted_host(host, {"null"}));
  }
}

TEST_CASE("a Host that the operator configured is accepted on any port, and those under it are not") {
  const std::vector<std::string> origins{"https://North.example", "http://south.example:3339/"};
  for (const char* host : {"north.example", "NORTH.example.:3340", "south.example"})
    CHECK(server::is_accepted_host(host, origins));
  for (const char* host : {"a.north.example", "north.example.org", "orth.example"})
    CHECK(!server::is_accepted_host(host, origins));
}

}  // namespace ttt::test
