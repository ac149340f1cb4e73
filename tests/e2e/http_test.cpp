#include <csignal>

#include "tests/e2e/http_requests.hpp"

namespace ttt::test {

TEST_CASE("the one port serves the page, with a strict policy, and nothing from disk") {
  const RealServer server;
  CHECK_HAS(get(server, "/"), "Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval';");
  CHECK_HAS(get(server, "/healthz"), "200 OK");
  CHECK_HAS(get(server, "/starters/Bot.java"), "NOUGHT = -1");
  for (const char* path : {"/../README.md", "/starters/../main.cpp", "/test.db", "/pages", "//etc/passwd"})
    CHECK_HAS(get(server, path), "404");
  CHECK(count_of(fetch(server, "HEAD / HTTP/1.1\r\n\r\nGET /healthz HTTP/1.1\r\n\r\n"), "200 OK") == 2);
  CHECK_HAS(fetch(server, "GETTING warmer\n"), "bad_json");
}

TEST_CASE("/ws lets in its own origin, an allowed one and none") {
  const RealServer server({"--allow-origin", "https://school.test"});
  const std::string upgrade =
      "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "
      "AAAAAAAAAAAAAAAAAAAAAA==\r\n";
  for (const std::string origin : {"", "Origin: http://ttt.test\r\n", "Origin: https://school.test\r\n"})
    CHECK_HAS(get(server, "/ws", upgrade + origin), " 101 ");
  for (const std::string origin : {"http://ttt.test.other.test", "null", "http://ttt.test:81"}) {
    CHECK_HAS(get(server, "/ws", upgrade + "Origin: " + origin + "\r\n"), " 403 ");
  }
}

TEST_CASE("every route refuses a name from the internet, with a page that names --public-url") {
  const RealServer server(
      {"--admin-key", "key", "--public-url", "https://north.example/ttt", "--trusted-proxy", "127.0.0.1"});
  const auto ask = [&](const std::string& start, const std::string& host) {
    return fetch(server, start + " HTTP/1.1\r\nHost: " + host + "\r\nOrigin: http://" + host +
                             "\r\nAuthorization: Bearer key\r\nX-Forwarded-For: 192.0.2.7\r\nUpgrade: websocket\r\n"
                             "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                             "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
  };
  for (const char* start : {"GET /ws", "GET /", "GET /metrics", "GET /addresses", "GET /downloads", "POST /roster"}) {
    const std::string answer = ask(start, "games.example:3339");
    CHECK(answer.starts_with("HTTP/1.1 403 "));
    CHECK_HAS(answer, "--public-url http://games.example:3339");
  }
  CHECK_HAS(ask("GET http://games.example/", "localhost"), " 403 ");
  for (const char* host : {"north.example", "room-12:3339", "pi.local", "[::1]:3339"})
    CHECK_HAS(ask("GET /ws", host), " 101 ");
}

TEST_CASE("a restarted server has its port back while a connection to the last one lingers") {
  RealServer server;
  const int port = server.port;
  const Peer lingering(port, "Ada");
  server.restart(SIGKILL);
  CHECK(Peer(port, "Bo").welcome["type"] == "welcome");
}

TEST_CASE("headers and bodies are limited, and a body needs the admin key") {
  const RealServer server({"--admin-key", "key"});
  const auto post = [&](const std::string& key, const std::string& length) {
    return fetch(server, "POST /roster HTTP/1.1\r\nAuthorization: Bearer " + key + "\r\nContent-Length: " + length +
                             "\r\n\r\nAda");
  };
  CHECK_HAS(get(server, "/", "Cookie: " + std::string(20'000, 'x') + "\r\n"), " 431 ");
  CHECK_HAS(post("key", "3"), R"({"names":["Ada"]})");
  CHECK_HAS(post("guess", "3"), " 403 ");
  CHECK_HAS(post("key", "999999999"), " 413 ");
}

TEST_CASE("a body may come in chunks, and a request that is cut short gets 400") {
  const RealServer server({"--admin-key", "key"});
  const std::string start = "POST /roster HTTP/1.1\r\nAuthorization: Bearer key\r\n";
  const std::string chunked = start + "Transfer-Encoding: chunked\r\n\r\n2\r\nAd\r\n1\r\na\r\n";
  CHECK(count_of(fetch(server, chunked + "0\r\n\r\n" + chunked + "0\r\n\r\n"), R"({"names":["Ada"]})") == 2);
  for (const std::string& request : {start, chunked, start + "Content-Length: 9\r\n\r\nAda"}) {
    const std::string answer = fetch(server, request);
    CHECK(answer.starts_with("HTTP/1.1 400 Bad Request\r\n"));
    CHECK(field_in(answer, "Connection") == "close");
  }
}

TEST_CASE("a method that a route lacks gets 405 and Allow, and one that nobody knows 501") {
  const RealServer server;
  const auto ask = [&](const std::string& start) {
    return fetch(server, start + " HTTP/1.1\r\nHost: ttt.test\r\n\r\n");
  };
  for (const char* start : {"POST /", "DELETE /healthz", "OPTIONS /qr.svg"}) {
    CHECK_HAS(ask(start), " 405 ");
    CHECK_HAS(ask(start), "Allow: GET, HEAD\r\n");
  }
  CHECK_HAS(ask("GET /roster"), "Allow: POST\r\n");
  CHECK_HAS(ask("POST /nowhere"), " 404 ");
  CHECK_HAS(fetch(server, "HEAD / HTTP/1.1\r\n\r\nBREW / HTTP/1.1\r\n\r\n"), " 501 ");
  CHECK_HAS(ask("GET /ws"), " 426 ");
  CHECK_HAS(ask("GET http://ttt.test/healthz"), " 200 ");
  CHECK_HAS(ask("GET /healthz"), " GMT\r\n");
}

TEST_CASE("pages and QR codes have an ETag, and are not sent again while it holds") {
  const RealServer server;
  const std::string path = GENERATE("/", "/style.css", "/qr.svg?hello");
  const std::string tag = field_in(get(server, path), "ETag");
  REQUIRE(!tag.empty());

  for (const std::string& known : {tag, "W/" + tag, "\"other\", " + tag, std::string("*")}) {
    const std::string again = get(server, path, "If-None-Match: " + known + "\r\n");
    CHECK_HAS(again, " 304 ");
    CHECK_HAS(again, "ETag: " + tag);
    CHECK(again.ends_with("\r\n\r\n"));
  }
  CHECK_HAS(get(server, path, "If-None-Match: \"other\"\r\n"), " 200 ");
  CHECK_HAS(get(server, path, "If-Match: \"other\"\r\n"), " 412 ");
  CHECK_HAS(get(server, "/qr.svg?" + std::string(401, 'x')), " 400 ");
}

TEST_CASE("a client that expects 100 Continue is told to go on, or refused before it sends its body") {
  const RealServer server({"--admin-key", "key"});
  const auto header = [](const std::string& authorization, const std::string& expect) {
    return "POST /roster HTTP/1.1\r\nAuthorization: " + authorization + "\r\nExpect: " + expect +
           "\r\nContent-Length: 3\r\n\r\n";
  };
  CHECK(fetch(server, header("Bearer key", "100-continue")).starts_with("HTTP/1.1 100 Continue\r\n\r\n"));
  CHECK_HAS(fetch(server, header("bEARER key", "100-Continue") + "Ada"), R"({"names":["Ada"]})");
  CHECK(fetch(server, header("Bearer guess", "100-continue")).starts_with("HTTP/1.1 403 "));
  CHECK_HAS(fetch(server, header("Bearer key", "wonders")), " 417 ");
}

TEST_CASE("a full server answers a browser with 503") {
  const RealServer server({"--max-connections", "1"});
  const Peer first(server.port, "Ada");
  const std::string answer = get(server, "/");
  CHECK(answer.starts_with("HTTP/1.1 503 "));
  CHECK_HAS(answer, "Retry-After: ");
}

TEST_CASE("a guess over HTTP is logged by the address that a trusted proxy gives, with or without a port") {
  const auto [forwarded, logged] =
      GENERATE(std::pair<std::string, std::string>{"192.0.2.7", "192.0.2.7"},
               std::pair<std::string, std::string>{"10.0.0.1, 192.0.2.7:4711", "192.0.2.7"},
               std::pair<std::string, std::string>{"[2001:db8::7]:4711", "2001:db8::"});
  const RealServer server({"--admin-key", "key", "--trusted-proxy", "127.0.0.1"});
  CHECK_HAS(
      fetch(server, "POST /csv HTTP/1.1\r\nAuthorization: Bearer guess\r\nX-Forwarded-For: " + forwarded + "\r\n\r\n"),
      " 403 ");
  Peer(server.port, "Ada").ask({{"type", "ping"}});
  CHECK_HAS(server.process->errors(), "a wrong admin key from " + logged);
}

TEST_CASE("a card's QR code and the term's CSV are for the teacher") {
  const RealServer server({"--admin-key", "key"});
  const auto post = [&](const std::string& target, const std::string& key, const std::string& body) {
    return fetch(server, "POST " + target + " HTTP/1.1\r\nAuthorization: Bearer " + key +
                             "\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
  };
  const std::string by_query = get(server, "/qr.svg?ABCD-EFGH");
  CHECK(post("/secret-qr.svg", "key", "ABCD-EFGH").ends_with(by_query.substr(by_query.find("<svg"))));
  CHECK_HAS(post("/secret-qr.svg", "guess", "ABCD-EFGH"), " 403 ");
  const std::string report = R"({"type":"class_report","class":"7b","ladders":[],"pupils":[],)"
                             R"("tournaments":[{"tournament":"T","bots":false}]})";
  CHECK(post("/csv", "key", report).ends_with("name,place in T\r\n"));
  CHECK(post("/csv?semicolons=1", "key", report).ends_with("name;place in T\r\n"));
}

TEST_CASE("--public-url is the address that is printed, and given to the pages") {
  const RealServer server({"--public-url", "http://192.0.2.9:4000"});
  CHECK_HAS(server.process->expect("http://192.0.2.9:4000"), "ttt play 192.0.2.9:4000");
  CHECK_HAS(get(server, "/public-url"), R"("http://192.0.2.9:4000/")");
  CHECK(get(RealServer({}, {"env", "TTT_PUBLIC_URL="}), "/public-url").ends_with("null"));

  const Ran wrong = run({server_program, "--bind", "127.0.0.1", "--port", "0", "--public-url", "school.test"});
  CHECK(wrong.status == 2);
  CHECK_HAS(wrong.errors, "--public-url needs");
}

TEST_CASE("only a finished game is analysed") {
  const RealServer server;
  Peer ada(server.port, "Ada");
  Peer bo(server.port, "Bo");
  for (Peer* side : {&ada, &bo}) side->ask({{"type", "play"}, {"rows", 15}, {"cols", 15}});
  Peer fan(server.port, "Fan");
  CHECK(fan.ask({{"type", "analyse"}, {"game", 1}})["code"] == "forbidden");
  for (int ply = 0; ply < 9; ++ply) {
    Peer& mover = ply % 2 == 0 ? ada : bo;
    while (!mover.next("state")["your_turn"]) {
    }
    mover.send({{"type", "move"}, {"row", ply % 2 == 0 ? 7 : 0}, {"col", ply % 2 == 0 ? 5 + (ply / 2) : 2 * ply}});
  }
  while (bo.next("state")["result"].is_null()) {
  }
  CHECK(fan.ask({{"type", "analyse"}, {"game", 1}})["type"] == "waiting");
  CHECK(fan.next("analysis")["game"] == 1);
}

}  // namespace ttt::test
