#include "server/http/http_connection.hpp"

#include <fmt/core.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "common/os/memory.hpp"
#include "common/protocol/names.hpp"
#include "server/http/host_names.hpp"
#include "server/http/websocket_connection.hpp"
#include "server/net/listener.hpp"

namespace ttt::server {

namespace beast = boost::beast;

namespace {

namespace http = beast::http;

constexpr const char* forwarded_for = "X-Forwarded-For";
constexpr std::array proxy_fields{forwarded_for, "Forwarded", "X-Real-IP", "Via"};
constexpr Millis pause_for_upload_room{50};
constexpr unsigned not_modified = 304;

/// The lines of one field, joined into one list.
std::optional<std::string> field_of(const HttpRequest& message, const char* name) {
  std::optional<std::string> list;
  for (auto [field, end] = message.equal_range(name); field != end; ++field)
    list = (list ? *list + ", " : "") + std::string(field->value());
  return list;
}

// Each proxy adds the address that it saw at the end, so only the last was not written by the client. Some add its
// port too, as 192.0.2.1:4711 or [2001:db8::1]:4711.
std::optional<asio::ip::address> forwarded_client(const HttpRequest& message) {
  const std::string addresses = field_of(message, forwarded_for).value_or("");
  std::string_view last = trimmed(std::string_view(addresses).substr(addresses.rfind(',') + 1));
  if (last.starts_with('[')) {
    last = last.substr(1, last.find(']') - 1);
  } else if (std::ranges::count(last, ':') == 1) {
    last = last.substr(0, last.find(':'));
  }
  error_code error;
  const auto client = asio::ip::make_address(last, error);
  return error ? std::nullopt : std::optional(unmapped(client));
}

/// Such as "Sun, 06 Nov 1994 08:49:37 GMT", whatever the locale is.
std::string http_date() {
  using namespace std::chrono;
  const auto now = floor<seconds>(system_clock::now());
  const auto today = floor<days>(now);
  const year_month_day date(today);
  const hh_mm_ss time(now - today);
  constexpr std::array weekdays{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
  constexpr std::array names{"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  return fmt::format("{}, {:02} {} {} {:02}:{:02}:{:02} GMT", weekdays.at(weekday(today).c_encoding()),
                     unsigned{date.day()}, names.at(unsigned{date.month()} - 1), int{date.year()}, time.hours().count(),
                     time.minutes().count(), time.seconds().count());
}

std::string header_of(const WebResponse& response, bool keep_alive) {
  const std::string reason(http::obsolete_reason(http::int_to_status(response.status)));
  std::string text = fmt::format("HTTP/1.1 {} {}\r\nDate: {}\r\n", response.status, reason, http_date());
  for (const auto& [name, value] : response.headers) text += name + ": " + value + "\r\n";
  if (!keep_alive) text += "Connection: close\r\n";
  if (response.status != not_modified)
    text += fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", response.type, response.content().size());
  return text + "\r\n";
}

WebResponse refusal_of_input(error_code error) {
  if (error == http::error::header_limit) return refusal(431, "The request's header is too large.");
  if (error == http::error::body_limit) return refusal(413, "The request's body is too large.");
  return refusal(400, "That is not a valid HTTP request.");
}

WebResponse redirect_to_https(const WebRequest& request) {
  const std::string why = "This server takes only TLS. Put https:// before its address.";
  if (request.host.empty() || !request.target.starts_with('/')) return refusal(403, why);
  return refusal(307, why).with("Location", "https://" + request.host + request.target);
}

WebResponse read_for(const Route& route, const WebRequest& request, Archive& archive) {
  try {
    return route.from_history(request, archive);
  } catch (const std::runtime_error& error) {
    return refusal(500, std::string("The server's data file could not be read: ") + error.what() + '.');
  }
}

/// The methods are the steps of one request, in their order. Whichever step is waiting keeps the connection alive.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Loop& loop, const Site& site, Arrival arrival)
      : loop_(loop), site_(site), arrival_(std::move(arrival)) {
    input_.commit(asio::buffer_copy(input_.prepare(arrival_.first_bytes.size()), asio::buffer(arrival_.first_bytes)));
  }

  void await_request() {
    parser_.emplace();
    parser_->header_limit(limits::http_header_bytes);
    parser_->body_limit(limits::http_body_bytes);
    start_deadline();
    read_header();
  }

 private:
  using Step = void (HttpConnection::*)();

  void read_header() {
    if (const error_code error = parse_input()) {
      respond(refusal_of_input(error));
    } else if (parser_->is_header_done()) {
      loop_.when_free(step(&HttpConnection::choose_route));
    } else {
      receive(1'024, &HttpConnection::read_header);
    }
  }

  void choose_route() {
    note_request();
    const auto route = route_for(request_);
    if (auto refused = refusal_of_client()) {
      respond(std::move(*refused));
    } else if (request_.path() == "/ws" && beast::websocket::is_upgrade(message()) && site_.allows_origin(request_)) {
      if (forwarded_) arrival_.forward_for(*forwarded_);
      alarm_.cancel();
      serve_websocket(loop_, std::move(arrival_), message());
    } else if (!route) {
      respond(route.error());
    } else if (message().count(http::field::expect) > 0 && !expects_continue()) {
      respond(refusal(417, "The only expectation that this server meets is 100-continue."));
    } else {
      route_ = *route;
      await_turn_to_guess();
    }
  }

  // An address that has sent many wrong keys must wait before its next one is checked.
  void await_turn_to_guess() {
    const bool is_a_guess = needs_admin_key() && !request_.authorization.empty();
    if (const Millis delay = is_a_guess ? loop_.admission().guess_delay(client()) : Millis{}; delay > Millis{}) {
      alarm_.set(delay, step(&HttpConnection::check_admin_key));
    } else {
      check_admin_key();
    }
  }

  void check_admin_key() {
    if (needs_admin_key() && !site_.is_admin(request_)) {
      if (!request_.authorization.empty()) loop_.admission().note_wrong_guess(client(), "admin key");
      respond(refusal(
          403, route_.needs_admin_key ? "That needs the admin key." : "A request with a body needs the admin key."));
    } else if (parser_->is_done()) {
      run_route();
    } else {
      await_room_for_body();
    }
  }

  // The body is not read until there is memory for it. Other uploads free theirs within their deadlines.
  void await_room_for_body() {
    upload_share_ = site_.upload_room.take(parser_->content_length().value_or(limits::http_body_bytes));
    if (!upload_share_) {
      alarm_.set(pause_for_upload_room, step(&HttpConnection::await_room_for_body));
      return;
    }
    start_deadline();
    parser_->eager(true);
    if (expects_continue() && message().version() >= 11) {
      unsent_header_ = "HTTP/1.1 100 Continue\r\n\r\n";
      send(&HttpConnection::read_body);
    } else {
      read_body();
    }
  }

  void read_body() {
    if (const error_code error = parse_input()) {
      respond(refusal_of_input(error));
    } else if (parser_->is_done()) {
      request_.body = std::move(message().body());
      run_route();
    } else {
      receive(limits::http_header_bytes, &HttpConnection::read_body);
    }
  }

  void run_route() {
    if (route_.quick != nullptr) {
      respond(route_.quick(site_, request_));
      return;
    }
    alarm_.cancel();  // The client has done its part, and a large class list can take long on a small machine.
    auto work = [route = route_, request = std::move(request_)](JobTools& tools) {
      WebResponse response = route.slow != nullptr ? route.slow(request) : read_for(route, request, tools.archive());
      if (route.may_take_much_memory) os::release_free_memory();
      return response;
    };
    auto done = [self = shared_from_this()](WebResponse response) { self->respond(std::move(response)); };
    loop_.jobs().start_in_turn(job_, route_.slow != nullptr ? Lane::chores : Lane::history, {client()}, std::move(work),
                               std::move(done));
  }

  void respond(WebResponse response) {
    // Unlike `clear`, a swap frees a string's memory.
    std::string().swap(message().body());
    std::string().swap(request_.body);
    upload_share_.reset();

    response_ = std::move(response);
    const bool keep_alive = parser_->is_done() && parser_->keep_alive() && response_.status != 403 && !arrival_.refusal;
    unsent_header_ = header_of(response_, keep_alive);
    if (response_.status != not_modified && message().method() != http::verb::head) unsent_body_ = response_.content();
    if (response_.download) {
      // The system would otherwise take megabytes at once, and a slow reader would seem to make no progress.
      error_code ignored;
      stream_.socket().set_option(Socket::send_buffer_size(2 * limits::http_piece_bytes), ignored);
    }
    start_deadline();
    send(keep_alive ? &HttpConnection::await_request : &HttpConnection::close);
  }

  // Closing with input unread would reset the connection and could lose the response, so the input is read to its end.
  void close() {
    stream_.end_sending();
    discard_input();
  }

  void discard_input() {
    input_.clear();
    stream_.read(input_.prepare(4'096), [this, alive = shared_from_this()](error_code error, std::size_t) {
      if (!error) discard_input();
    });
  }

  // The steps above use what follows.

  std::function<void()> step(Step next) {
    return [this, alive = shared_from_this(), next] { (this->*next)(); };
  }

  /// Reads up to `most` more bytes, and then takes the next step.
  void receive(std::size_t most, Step next) {
    const std::size_t room = std::min(most, input_.max_size() - input_.size());
    if (room == 0) {
      respond(refusal_of_input(http::error::buffer_overflow));
      return;
    }
    stream_.read(input_.prepare(room), [this, alive = shared_from_this(), next](error_code error, std::size_t count) {
      input_.commit(count);
      if (!error) {
        (this->*next)();
      } else if (error == asio::error::eof && parser_->got_some()) {
        respond(refusal_of_input(http::error::partial_message));
      }
    });
  }

  /// Writes the unsent header and body, one piece in each turn, and then takes the next step.
  void send(Step next) {
    const Stream::Pieces pieces{asio::buffer(unsent_header_), asio::buffer(unsent_body_, limits::http_piece_bytes)};
    stream_.write(pieces, [this, alive = shared_from_this(), next](error_code error, std::size_t count) {
      if (error) return;
      const std::size_t of_header = std::min(count, unsent_header_.size());
      unsent_header_.erase(0, of_header);
      unsent_body_.remove_prefix(count - of_header);
      if (response_.download) start_deadline();
      if (unsent_header_.empty() && unsent_body_.empty()) {
        (this->*next)();
      } else {
        loop_.when_free([this, alive, next] { send(next); });
      }
    });
  }

  // A whole header, body or response has one deadline, so that a byte now and then does not keep a connection open.
  void start_deadline() {
    alarm_.set(limits::http_time, [this] { stream_.close(); });
  }

  error_code parse_input() {
    error_code error;
    if (input_.size() > 0) input_.consume(parser_->put(input_.cdata(), error));
    return error == http::error::need_more ? error_code() : error;
  }

  void note_request() {
    request_ = {.method = std::string(message().method_string()),
                .target = std::string(message().target()),
                .host = std::string(message()[http::field::host]),
                .origin = field_of(message(), "Origin"),
                .authorization = std::string(message()[http::field::authorization]),
                .if_match = field_of(message(), "If-Match"),
                .if_none_match = field_of(message(), "If-None-Match"),
                .from_this_machine = is_from_this_machine()};
    request_.take_host_from_target();
    forwarded_ = arrival_.from_proxy ? forwarded_client(message()) : std::nullopt;
  }

  // When a machine connects to one of its own addresses, the connection also comes from that address.
  bool is_from_this_machine() {
    error_code error;
    const auto remote = unmapped(stream_.socket().remote_endpoint(error).address());
    if (error) return false;
    const auto local = unmapped(stream_.socket().local_endpoint(error).address());
    const bool sent_proxy_line = !arrival_.from_proxy && std::ranges::count(site_.trusted_proxies, remote) > 0;
    const auto has_field = [this](const char* name) { return message().count(name) > 0; };
    return (remote.is_loopback() || remote == local) && !sent_proxy_line &&
           std::ranges::none_of(proxy_fields, has_field);
  }

  /// The response to a client that may use no route at all.
  std::optional<WebResponse> refusal_of_client() {
    if (const Problem& why = arrival_.refusal) {
      if (why->code == ErrorCode::tls_required) return redirect_to_https(request_);
      return refusal(503, why->message).with("Retry-After", "5");
    }
    if (message().count(http::field::host) > 1) return refusal(400, "A request may have only one Host.");
    // Over TLS, the browser has already checked the name against the certificate.
    if (stream_.encrypted() || is_accepted_host(request_.host, site_.allowed_origins)) return std::nullopt;
    return refusal_of_host(request_.host);
  }

  HttpRequest& message() { return parser_->get(); }
  bool expects_continue() { return beast::iequals(message()[http::field::expect], "100-continue"); }
  bool needs_admin_key() const { return route_.needs_admin_key || !parser_->is_done(); }
  std::string client() const { return rate_limit_key(forwarded_.value_or(arrival_.peer)); }

  Loop& loop_;
  const Site& site_;
  Arrival arrival_;
  Stream& stream_ = arrival_.stream;
  Alarm alarm_{stream_.get_executor()};
  beast::flat_buffer input_{4 * limits::http_header_bytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  WebRequest request_;
  std::optional<asio::ip::address> forwarded_;  ///< The client that a trusted proxy sent this request for.
  Route route_;
  UploadRoom::Share upload_share_;
  JobSlot job_;
  WebResponse response_;
  std::string unsent_header_;
  std::string_view unsent_body_;  ///< Points into `response_`.
};

}  // namespace

void serve_http(Loop& loop, const Site& site, Arrival arrival) {
  std::make_shared<HttpConnection>(loop, site, std::move(arrival))->await_request();
}

}  // namespace ttt::server
