// The parts of Boost.Asio that the server uses, under short names.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

namespace ttt::server {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

/// Naming the executor spares each operation a type-erased copy of it.
using Socket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

}  // namespace ttt::server
