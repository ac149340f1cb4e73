#include "server/http/http_connection.hpp"

#include <fmt/chrono.h>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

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

WebResponse turned_away(const Error& why) { return refusal(503, why.message).with("Retry-After", "5"); }

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(Loop& loop, const Site& site, Arrival arrival)
      : loop_(loop), site_(site), arrival_(std::move(arrival)) {
    input_.commit(asio::buffer_copy(input_.prepare(arrival_.opening.size()), asio::buffer(arrival_.opening)));
  }

  void read_header() {
    parser_.emplace();
    parser_->header_limit(limits::http_header_bytes);
    parser_->body_limit(limits::http_body_bytes);
    start_timer();
    http::async_read_header(stream_, input_, *parser_, [self = shared_from_this()](error_code error, std::size_t) {
      error ? self->fail(error) : self->loop_.when_free([self] { self->choose_route(); });
    });
  }

 private:
  // One deadline for a whole stage, so that a byte now and then does not keep a connection alive.
  void start_timer() {
    timer_.expires_after(limits::http_time);
    timer_.async_wait([weak = weak_from_this()](error_code cancelled) {
      if (const auto self = weak.lock();
          self && !cancelled && self->timer_.expiry() <= std::chrono::steady_clock::now())
        self->stream_.close();
    });
  }

  // A machine reaches one of its own addresses from that same address.
  bool is_from_this_machine() {
    error_code error;
    const auto remote = unmapped(stream_.next_layer().remote_endpoint(error).address());
    if (error) return false;
    const auto local = unmapped(stream_.next_layer().local_endpoint(error).address());
    const bool sent_proxy_line = !arrival_.from_proxy && std::ranges::count(site_.trusted_proxies, remote) > 0;
    const auto has_field = [this](const char* name) { return parser_->get().count(name) > 0; };
    return (remote.is_loopback() || remote == local) && !sent_proxy_line &&
           std::ranges::none_of(proxy_fields, has_field);
  }

  void note_request() {
    const HttpRequest& message = parser_->get();
    request_ = {.method = std::string(message.method_string()),
                .target = std::string(message.target()),
                .host = std::string(message[http::field::host]),
                .origin = field_of(message, "Origin"),
                .authorization = std::string(message[http::field::authorization]),
                .if_match = field_of(message, "If-Match"),
                .if_none_match = field_of(message, "If-None-Match"),
                .from_this_machine = is_from_this_machine()};
    request_.take_host_from_target();
    forwarded_ = arrival_.from_proxy ? forwarded_client(message) : std::nullopt;
  }

  void choose_route() {
    note_request();
    const HttpRequest& message = parser_->get();
    if (const Problem& why = arrival_.refusal)
      return respond(why->code == ErrorCode::tls_required ? redirect_to_https(request_) : turned_away(*why));
    if (message.count(http::field::host) > 1) return respond(refusal(400, "A request may have only one Host."));
    // Over TLS, the browser has held the name to the certificate.
    if (!stream_.encrypted() && !is_accepted_host(request_.host, site_.allowed_origins))
      return respond(refusal_of_host(request_.host));
    if (request_.path() == "/ws" && beast::websocket::is_upgrade(message) && site_.allows_origin(request_)) {
      if (forwarded_) arrival_.forward_for(*forwarded_);
      timer_.cancel();
      return serve_websocket(loop_, std::move(arrival_), message);
    }
    const auto route = route_for(request_);
    if (!route) return respond(route.error());
    route_ = *route;
    if (message.count(http::field::expect) > 0 && !expects_continue())
      return respond(refusal(417, "The only expectation that this server meets is 100-continue."));
    route_.needs_admin_key || !parser_->is_done() ? await_turn_to_guess() : answer();
  }

  bool expects_continue() const { return beast::iequals(parser_->get()[http::field::expect], "100-continue"); }
  std::string client() const { return paced_as(forwarded_.value_or(arrival_.peer)); }

  void await_turn_to_guess() {
    const Millis delay = request_.authorization.empty() ? Millis{} : loop_.admission().guess_delay(client());
    if (delay == Millis{}) return check_admin_key();
    timer_.expires_after(delay);
    timer_.async_wait([self = shared_from_this()](error_code cancelled) {
      if (!cancelled) self->check_admin_key();
    });
  }

  void check_admin_key() {
    if (!site_.is_admin(request_)) {
      if (!request_.authorization.empty()) loop_.admission().note_wrong_guess(client(), "admin key");
      return respond(refusal(
          403, route_.needs_admin_key ? "That needs the admin key." : "A request with a body needs the admin key."));
    }
    parser_->is_done() ? answer() : await_room_for_body();
  }

  // Those who have the room give it up within their deadlines. Until then, the body stays with the client.
  void await_room_for_body() {
    upload_share_ = site_.upload_room.take(parser_->content_length().value_or(limits::http_body_bytes));
    if (upload_share_) return invite_body();
    timer_.expires_after(pause_for_upload_room);
    timer_.async_wait([self = shared_from_this()](error_code cancelled) {
      if (!cancelled) self->await_room_for_body();
    });
  }

  void invite_body() {
    start_timer();
    if (!expects_continue() || parser_->get().version() < 11) return read_body();
    constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(stream_, asio::buffer(go_on), [self = shared_from_this()](error_code error, std::size_t) {
      if (!error) self->read_body();
    });
  }

  void read_body() {
    http::async_read(stream_, input_, *parser_, [self = shared_from_this()](error_code error, std::size_t) {
      if (error) return self->fail(error);
      self->request_.body = std::move(self->parser_->get().body());
      self->answer();
    });
  }

  void answer() {
    if (route_.quick != nullptr) return respond(route_.quick(site_, request_));
    timer_.cancel();  // The client has done its part, and a large class list can take long on a small machine.
    auto work = [route = route_, asked = std::move(request_)](JobTools&) {
      WebResponse response = route.slow(asked);
      if (route.may_take_much_memory) tidy_up_after_upload();
      return response;
    };
    loop_.jobs().start_in_turn(
        job_, Lane::chores, {client()}, std::move(work),
        [self = shared_from_this()](WebResponse response) { self->respond(std::move(response)); });
  }

  void fail(error_code error) {
    if (error == http::error::header_limit) return respond(refusal(431, "The request's header is too large."));
    if (error == http::error::body_limit) return respond(refusal(413, "The request's body is too large."));
    if (error != http::error::end_of_stream && stream_.is_open())
      respond(refusal(400, "That is not a valid HTTP request."));
  }

  // Clearing a string would keep its memory.
  void free_body() {
    std::string().swap(parser_->get().body());
    std::string().swap(request_.body);
    upload_share_.reset();
  }

  void respond(WebResponse answer) {
    free_body();
    answer_ = std::move(answer);
    response_ = {};
    response_.result(answer_.status);
    response_.set(http::field::date, fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
    for (const auto& [name, value] : answer_.headers) response_.set(name, value);
    response_.keep_alive(parser_->is_done() && parser_->keep_alive() && answer_.status != 403 && !arrival_.refusal);
    if (response_.result() != http::status::not_modified) {
      const std::string& body = answer_.download ? *answer_.download : answer_.body;
      response_.set(http::field::content_type, answer_.type);
      response_.content_length(body.size());
      if (parser_->get().method() != http::verb::head) response_.body() = {body.data(), body.size()};
    }
    if (answer_.download) shorten_send_buffer();
    serializer_.emplace(response_).limit(limits::http_piece_bytes);
    start_timer();
    write_piece();
  }

  // The system would take megabytes at once, and then show no sign of a slow reader's progress until many had gone.
  void shorten_send_buffer() {
    error_code ignored;
    stream_.next_layer().set_option(Socket::send_buffer_size(2 * limits::http_piece_bytes), ignored);
  }

  void write_piece() {
    http::async_write_some(stream_, *serializer_, [self = shared_from_this()](error_code error, std::size_t) {
      if (error) return;
      if (self->answer_.download) self->start_timer();
      if (!self->serializer_->is_done()) return self->loop_.when_free([self] { self->write_piece(); });
      if (self->response_.keep_alive()) return self->read_header();
      self->stream_.end_sending();
      self->discard_input();
    });
  }

  // Closing with input unread would reset the connection, and could lose the response.
  void discard_input() {
    input_.clear();
    stream_.async_read_some(input_.prepare(4096), [self = shared_from_this()](error_code error, std::size_t) {
      if (!error) self->discard_input();
    });
  }

  Loop& loop_;
  const Site& site_;
  Arrival arrival_;
  Stream& stream_ = arrival_.stream;
  asio::steady_timer timer_{stream_.get_executor()};
  beast::flat_buffer input_{4 * limits::http_header_bytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  WebRequest request_;
  std::optional<asio::ip::address> forwarded_;  ///< The client that a trusted proxy sent this request for.
  Route route_;
  UploadRoom::Share upload_share_;
  JobSlot job_;
  WebResponse answer_;  ///< Holds the bytes that `response_` points to.
  http::response<http::span_body<const char>> response_;
  std::optional<http::response_serializer<http::span_body<const char>>> serializer_;
};

}  // namespace

void serve_http(Loop& loop, const Site& site, Arrival arrival) {
  std::make_shared<HttpConnection>(loop, site, std::move(arrival))->read_header();
}

}  // namespace ttt::server
