// The files that a server offers with --offer.
#include <boost/asio/ip/tcp.hpp>
#include <limits>

#include "common/protocol/limits.hpp"
#include "tests/e2e/http_requests.hpp"
#include "tests/e2e/server_clock.hpp"

namespace ttt::test {
namespace {

std::string file_with(const std::string& path, std::string_view bytes) {
  write_all(path, bytes);
  return path;
}

/// Every value of a byte, in a pattern that shows a piece out of place.
std::string patterned_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  for (std::size_t at = 0; at < count; ++at) bytes[at] = static_cast<char>(at % 257);
  return bytes;
}

/// A download that is read only when the test says so.
class PacedDownload {
 public:
  PacedDownload(const RealServer& server, const std::string& path) : stream_("127.0.0.1", std::to_string(server.port)) {
    stream_.expires_after(std::chrono::seconds(90));
    stream_ << "GET " << path << " HTTP/1.1\r\nConnection: close\r\n\r\n" << std::flush;
    for (std::string line; std::getline(stream_, line) && line != "\r";) {
    }
  }

  /// The bytes of the body that have come so far.
  std::streamsize read(std::streamsize most = std::numeric_limits<std::streamsize>::max()) {
    return received_ += stream_.ignore(most).gcount();
  }

 private:
  boost::asio::ip::tcp::iostream stream_;
  std::streamsize received_ = 0;
};

}  // namespace

TEST_CASE("an offered file is an attachment under its own name, with no password") {
  const TempFolder folder;
  const std::string program = patterned_bytes(1'000'000);
  const RealServer server({"--password", "sesame", "--offer", file_with(folder / "ttt.exe", program), "--offer",
                           file_with(folder / "Übung 1, 50%+#.html", "<script>"), "--offer",
                           file_with(folder / "empty", ""), "--offer", folder / "./ttt.exe"});
  CHECK(Json::parse(body_of(get(server, "/downloads"))) == Json::parse(R"([{"name":"ttt.exe","bytes":1000000},
      {"name":"Übung 1, 50%+#.html","bytes":8},{"name":"empty","bytes":0}])"));
  CHECK((body_of(get(server, "/download/ttt.exe")) == program));
  CHECK(field_in(get(server, "/download/empty"), "Content-Length") == "0");

  const std::string page = get(server, "/download/%C3%9Cbung%201,%2050%25+%23.html?anything");
  CHECK(body_of(page) == "<script>");
  CHECK(field_in(page, "Content-Type") == "application/octet-stream");
  CHECK(field_in(page, "X-Content-Type-Options") == "nosniff");
  CHECK(field_in(page, "Content-Disposition") ==
        R"(attachment; filename="__bung_1__50___.html"; filename*=UTF-8''%C3%9Cbung%201%2C%2050%25%2B%23.html)");
}

TEST_CASE("only the offered files can be fetched, as they were at the start") {
  const TempFolder folder;
  const std::string secret = file_with(folder / "secret.txt", "marks");
  const RealServer server({"--offer", file_with(folder / "notes.txt", "first")});
  for (const std::string& name : Words{"", "secret.txt", secret, "test.db", "../download/notes.txt", "./notes.txt",
                                       "notes.txt/", "notes.txt%00", "..%2Fsecret.txt", "NOTES.TXT"})
    CHECK_HAS(get(server, "/download/" + name), " 404 ");
  write_all(folder / "notes.txt", "second");
  CHECK(body_of(get(server, "/download/notes.txt")) == "first");
}

TEST_CASE("a Linux server offers nothing unasked", "[posix]") {
  CHECK(body_of(get(RealServer(), "/downloads")) == "[]");
}

TEST_CASE("a download has HEAD and an ETag, and leaves its connection usable") {
  const TempFolder folder;
  const RealServer server({"--offer", file_with(folder / "a.bin", patterned_bytes(100'000))});
  const std::string head = fetch(server, "HEAD /download/a.bin HTTP/1.1\r\n\r\n");
  CHECK(field_in(head, "Content-Length") == "100000");
  CHECK(body_of(head).empty());

  const std::string if_changed = "If-None-Match: " + field_in(head, "ETag") + "\r\n";
  const std::string again = get(server, "/download/a.bin", if_changed);
  CHECK_HAS(again, " 304 ");
  CHECK(body_of(again).empty());
  CHECK_HAS(get(server, "/download/a.bin", "If-Match: \"other\"\r\n"), " 412 ");
  CHECK_HAS(fetch(server, "PUT /download/a.bin HTTP/1.1\r\n\r\n"), "Allow: GET, HEAD\r\n");
  CHECK(fetch(server, "GET /download/a.bin HTTP/1.1\r\n\r\nGET /healthz HTTP/1.1\r\n\r\n").ends_with("\r\n\r\nok\n"));

  const RealServer changed({"--offer", file_with(folder / "a.bin", std::string(100'000, 'x'))});
  CHECK(get(changed, "/download/a.bin", if_changed).starts_with("HTTP/1.1 200 "));
}

TEST_CASE("a file that cannot be offered stops the server, which names it") {
  const TempFolder folder;
  const TempFolder other;
  const std::string first = file_with(folder / "notes.txt", "first");
  const auto check_refused = [&](const std::string& path, const std::string& why) {
    const Ran ran = run({server_program, "--bind", "127.0.0.1", "--port", "0", "--offer", first, "--offer", path});
    CHECK(ran.status == 1);
    CHECK_HAS(ran.errors, "--offer " + path + ": " + why);
  };
  check_refused(folder / "missing.txt", "");
  check_refused(other.path(), "it is a folder");
  check_refused(file_with(other / "notes.txt", "first"), "it has the same name as " + first);
  std::filesystem::resize_file(file_with(folder / "large.bin", ""), limits::offered_bytes - 1);
  check_refused(folder / "large.bin", "it is too large");
}

TEST_CASE("a slow download outlasts the time for a response, and a stalled one is dropped") {
  constexpr std::streamsize size = 15'000'000;
  const TempFolder folder;
  ServerClock clock;
  const RealServer server({"--offer", file_with(folder / "ttt.exe", std::string(size, 'x'))}, clock.wrapper());
  PacedDownload stalled(server, "/download/ttt.exe");
  Peer ada(server.port, "Ada");
  const auto pause = [&] { clock.pass(limits::http_time * 2 / 5, ada); };
  {
    PacedDownload slow(server, "/download/ttt.exe");
    // Three pauses take longer than a response may.
    for (int count = 0; count < 3; ++count) {
      pause();
      slow.read(500'000);
    }
    CHECK(slow.read() == size);
  }

  // The kernel goes on taking the stalled download's bytes for a moment of true time, which is many shifted pauses.
  // Once it is dropped, the only connections are Ada's and the one that asks.
  const auto is_dropped = [&] { return has(get(server, "/metrics"), "\nttt_connections 2\n"); };
  const int most_pauses = under_wine ? 3 : 1'000;
  for (int count = 0; count < most_pauses && !is_dropped(); ++count) pause();
  CHECK(stalled.read() < size);
}

}  // namespace ttt::test
