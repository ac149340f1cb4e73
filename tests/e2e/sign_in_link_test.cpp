// The link that signs the teacher in.
#include "server/http/sign_in_route.hpp"
#include "tests/e2e/http_requests.hpp"

namespace ttt::test {
namespace {

std::string printed_ticket(const RealServer& server) {
  server.process->expect("\nhttp://" + server.address() + "/#/ticket/");
  const std::string line = server.process->expect("\n");
  return line.substr(0, line.find_first_of("\r\n"));
}

std::string sign_in_request(const std::string& ticket, const std::string& headers = "") {
  return "POST /sign-in HTTP/1.1\r\nAuthorization: Ticket " + ticket + "\r\n" + headers + "\r\n";
}

}  // namespace

TEST_CASE("a ticket gives the admin key once, and a wrong guess does not use it up") {
  const RealServer server({"--sign-in-link"});
  const std::string ticket = printed_ticket(server);
  for (const std::string& guess : Words{"", "guess", ticket.substr(1), ticket + "0"})
    CHECK_HAS(fetch(server, sign_in_request(guess)), " 403 ");
  CHECK_HAS(fetch(server, "POST /csv HTTP/1.1\r\nAuthorization: Bearer " + ticket + "\r\n\r\n"), " 403 ");

  const std::string answer = fetch(server, sign_in_request(ticket, "Origin: http://" + server.address() + "\r\n"));
  CHECK(field_in(answer, "Cache-Control") == "no-store");
  CHECK(Peer(server.port, "Sir", {{"admin_key", body_of(answer)}}).ask({{"type", "who"}})["type"] == "people");

  const std::string again = fetch(server, sign_in_request(ticket));
  CHECK_HAS(again, " 403 ");
  CHECK_HAS(again, "The admin key is in ");
  CHECK(!has(server.process->output() + server.process->errors() + again, body_of(answer)));
  CHECK(!has(server.process->errors(), ticket));
}

TEST_CASE("a ticket is refused from another origin and through a proxy, and is not used up by that") {
  const RealServer server({"--sign-in-link", "--admin-key", "key", "--allow-origin", "https://school.test",
                           "--trusted-proxy", "127.0.0.1"});
  const std::string ticket = printed_ticket(server);
  for (const std::string header :
       {"Origin: null", "Origin: https://school.test", "Origin: http://127.0.0.1",
        "Host: other.test\r\nOrigin: http://other.test", "X-Forwarded-For: 127.0.0.1", "Forwarded: for=192.0.2.7"})
    CHECK_HAS(fetch(server, sign_in_request(ticket, header + "\r\n")), " 403 ");
  for (const std::string line : {"PROXY TCP4 192.0.2.7 127.0.0.1 1 2\r\n", "PROXY UNKNOWN\r\n"})
    CHECK_HAS(fetch(server, line + sign_in_request(ticket)), " 403 ");
  CHECK(body_of(fetch(server, sign_in_request(ticket))) == "key");
}

TEST_CASE("without --sign-in-link there is no ticket") {
  const RealServer server;
  CHECK_HAS(fetch(server, sign_in_request("")), " 403 ");
}

TEST_CASE("a ticket runs out") {
  const server::SignInTicket::Clock::time_point start;
  server::SignInTicket ticket(start);
  CHECK(!ticket.redeem(ticket.secret(), start + limits::ticket_time));
  CHECK(ticket.redeem(ticket.secret(), start + limits::ticket_time - std::chrono::seconds(1)));
}

}  // namespace ttt::test
