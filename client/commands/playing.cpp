#include "client/commands/playing.hpp"

#include "client/session/local_table.hpp"
#include "client/session/seat.hpp"
#include "client/terminal/plain_view.hpp"
#include "client/terminal/play.hpp"

namespace ttt::client {

void play_on_server(const Login& login, const PlayOptions& options) {
  const Request wish = wish_of(options);
  Remote server(login);
  Seat seat(server, wish);
  PlainView view;
  play(seat, view, play_request(options));
}

void play_locally(const PlayOptions& options) {
  LocalTable table(full_terms(options.terms), from_word<Level>(options.bot));
  PlainView view;
  play(table, view, {});
}

}  // namespace ttt::client
