// What --public-url takes.
#include "server/app/public_url.hpp"

#include "tests/support/test.hpp"

namespace ttt::test {

TEST_CASE("a public URL has a host, and may have a port and a path") {
  const auto [given, shown, has_port] = GENERATE(table<std::string, std::string, bool>({
      {"http://192.0.2.9:4000", "http://192.0.2.9:4000/", true},
      {"HTTPS://School.test/t_t-t/~7b%20", "https://School.test/t_t-t/~7b%20/", false},
      {"http://[2001:db8::7]/", "http://[2001:db8::7]/", false},
      {"https://[::1]:65535", "https://[::1]:65535/", true},
  }));
  const server::PublicUrl url = server::parse_public_url(given).value();
  CHECK(url.text() == shown);
  CHECK(url.has_port == has_port);
}

TEST_CASE("a public URL with anything else is refused") {
  for (const char* text :
       {"school.test", "http", "http://", "ftp://school.test", "httpsx://a", "http://a:", "http://:80",
        "http://a:65536", "http://a:99999999999", "http://a:8x", "http://a:1:2", "http://[]", "http://[::1",
        "http://[g]", "http://::1", "http://me@a", "http://a?b", "http://a/b c", "http://a/#b"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(server::parse_public_url(text), std::invalid_argument);
  }
}

}  // namespace ttt::test
