#include "tools/runner/browser/page_server.hpp"

#include <fmt/core.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <random>

#include "common/assets/assets.hpp"
#include "common/assets/web_files.hpp"
#include "common/os/event_loop.hpp"

namespace ttt::tools {
namespace {

namespace beast = boost::beast;
using Tcp = boost::asio::ip::tcp;

std::optional<WebFile> file_for_page(std::string_view path) {
  if (const auto own = find_asset("runner/browser/page" + std::string(path)))
    return WebFile{*own, content_type_of(path)};
  // The page imports a file of the browser client by its path in the source.
  constexpr std::string_view clients_folder = "/client/web";
  return find_web_file(path.starts_with(clients_folder) ? path.substr(clients_folder.size()) : path);
}

std::string response_with(const std::optional<WebFile>& file) {
  if (!file) return "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
  std::string text = fmt::format("HTTP/1.1 200 OK\r\nContent-Type: {}\r\nContent-Length: {}\r\nConnection: close\r\n",
                                 file->type, file->bytes.size());
  if (file->is_packed) text += "Content-Encoding: gzip\r\n";
  if (file->policy != nullptr) text += fmt::format("Content-Security-Policy: {}\r\n", file->policy);
  return text.append("\r\n").append(file->bytes);
}

std::string unguessable_name() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

struct PageRequest {
  Tcp::socket socket;
  beast::flat_buffer input;
  beast::http::request<beast::http::empty_body> header;
  std::string response;
};

}  // namespace

struct PageServer::Parts : std::enable_shared_from_this<Parts> {
  using Failure = boost::system::error_code;

  void accept() {
    listener.async_accept([self = shared_from_this()](Failure failure, Tcp::socket socket) {
      if (!self->listener.is_open()) return;
      if (!failure) self->read_request(std::make_shared<PageRequest>(std::move(socket)));
      self->accept();
    });
  }

  void read_request(const std::shared_ptr<PageRequest>& request) {
    beast::http::async_read(request->socket, request->input, request->header,
                            [self = shared_from_this(), request](Failure failure, std::size_t) {
                              if (!failure) self->respond(request);
                            });
  }

  void respond(const std::shared_ptr<PageRequest>& request) {
    const std::string path(request->header.target());
    if (path != '/' + socket_name || page) {
      request->response = response_with(file_for_page(path));
      boost::asio::async_write(request->socket, boost::asio::buffer(request->response),
                               [request](Failure, std::size_t) {});
      return;
    }
    Failure ignored;
    request->socket.set_option(Tcp::no_delay(true), ignored);
    page.emplace(std::move(request->socket));
    page->auto_fragment(false);
    page->async_accept(request->header, [self = shared_from_this(), request](Failure failure) {
      self->has_ended = failure.failed();
      if (failure) return;
      self->may_write = true;
      self->write_next();
      self->read_next();
    });
  }

  void read_next() {
    page->async_read(message, [self = shared_from_this()](Failure failure, std::size_t size) {
      self->has_ended = self->has_ended || failure.failed();
      if (self->has_ended) return;
      self->on_message({static_cast<const char*>(self->message.data().data()), size});
      self->message.clear();
      self->read_next();
    });
  }

  void write_next() {
    if (unsent.empty() || !std::exchange(may_write, false)) return;
    page->async_write(boost::asio::buffer(unsent.front()), [self = shared_from_this()](Failure failure, std::size_t) {
      self->unsent.pop_front();
      self->may_write = !failure;
      self->write_next();
    });
  }

  std::function<void(std::string_view)> on_message;
  std::string socket_name = unguessable_name();
  Tcp::acceptor listener{os::EventLoop::context(), {boost::asio::ip::address_v4::loopback(), 0}, false};
  std::optional<beast::websocket::stream<Tcp::socket, false>> page;
  beast::flat_buffer message;
  std::deque<std::string> unsent;
  bool may_write = false;
  bool has_ended = false;
};

PageServer::PageServer(std::function<void(std::string_view)> on_message) : parts_(std::make_shared<Parts>()) {
  parts_->on_message = std::move(on_message);
  parts_->accept();
}

PageServer::~PageServer() {
  Parts::Failure ignored;
  parts_->has_ended = true;
  parts_->listener.close(ignored);
  if (parts_->page) parts_->page->next_layer().close(ignored);
}

std::string PageServer::url() const {
  return fmt::format("http://127.0.0.1:{}/runner.html#{}", parts_->listener.local_endpoint().port(),
                     parts_->socket_name);
}

void PageServer::send(std::string message) {
  parts_->unsent.push_back(std::move(message));
  parts_->write_next();
}

bool PageServer::has_ended() const { return parts_->has_ended; }

}  // namespace ttt::tools
