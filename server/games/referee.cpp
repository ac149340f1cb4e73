#include "server/games/referee.hpp"

#include <fmt/core.h>

#include "server/games/searches.hpp"

namespace ttt::server {
namespace {

// Checks that the player is in a game, and that it is the one which the request names, if any.
Problem check_game(const Player& player, std::optional<GameId> named) {
  if (player.game() == nullptr)
    return Error{ErrorCause::not_playing, R"(You are not in a game. Send "play" to get one.)"};
  const GameHeader& header = player.game()->header;
  if (!named && (header.series.of > 1 || player.game()->in_tournament())) {
    return field_error(ErrorCause::missing_field, "game",
                       "is needed in a series or tournament. Copy it from the last state");
  }
  if (named && *named != header.id) {
    return Error{ErrorCause::wrong_game,
                 fmt::format("That game is not yours now. You are in game {}.", header.id),
                 {.game = header.id}};
  }
  return std::nullopt;
}

Problem check_move(const Player& player, const request::Move& move) {
  if (auto problem = check_opened_game(player, move.game)) return problem;
  const LiveGame& live = *player.game();
  if (live.game.turn_is_held() && live.game.board().turn() == live.mark_of(player))
    return Error{ErrorCause::already_moved, "You have moved already. Wait for the next state."};
  const int ply = live.game.board().ply();
  if (!move.ply || *move.ply == ply) return std::nullopt;
  return Error{
      ErrorCause::wrong_ply, fmt::format("The game is at ply {}. Move from the latest state.", ply), {.ply = ply}};
}

}  // namespace

Problem check_opened_game(const Player& player, std::optional<GameId> named) {
  if (auto problem = check_game(player, named)) return problem;
  if (player.game()->game.awaits_opening())
    return Error{ErrorCause::opening_not_ready, "The opening is being chosen. Wait for the first state."};
  return std::nullopt;
}

GameId Referee::start(const Setup& setup, const Series& series, ByMark<PlayerHold> seats, bool start_clock,
                      const std::vector<Cell>& opening) {
  GameHeader header{.id = ++last_id_,
                    .setup = setup,
                    .series = series,
                    .players = {seats.nought->id, seats.cross->id},
                    .started_at = context_.now.wall,
                    .repeats_opening = !opening.empty() && !setup.chosen_opening};
  context_.storage.save_start(header);
  ++context_.tally.games_started;
  const Terms& terms = setup.terms;
  LiveGame& live = games_.add(std::move(header), Game(terms.rules, terms.clock, terms.openings), std::move(seats));
  if (start_clock || live.both_online()) live.game.start_clock(context_.now.steady);
  if (terms.openings > 0 && opening.empty()) {
    start_search(live);
  } else {
    open(live, opening);
    // A tournament starts a new grace for whoever is away, and announces it then.
    if (!live.in_tournament()) announcer_.tell_who_is_away(live);
  }
  return live.header.id;
}

void Referee::open(LiveGame& live, const std::vector<Cell>& opening) {
  live.game.open_with(opening);
  for (const Move& move : live.game.moves()) context_.storage.save_move(live.header.id, move);
  begin_turn(live);
}

Problem Referee::handle(Session& session, const request::Move& move) {
  Player& player = *session.player;
  session.last_move_refused = true;
  const auto cell = cell_meant_by(move, player.game() != nullptr ? &player.game()->game.board() : nullptr);
  if (!cell) return cell.error();
  if (auto problem = check_move(player, move)) return problem;
  LiveGame& live = *player.game();
  const Mark mark = live.mark_of(player);
  if (live.flag_waits && live.game.board().turn() == mark && context_.request_arrived > *live.game.deadline()) {
    games_.lose(live, mark, Reason::time);
    return std::nullopt;
  }
  if (const auto refusal = take_move(live, mark, *cell, context_.request_arrived))
    return refusal_of(*refusal, *cell, live.game, live.header.id);
  session.last_move_refused = false;
  if (player.game() != nullptr && live.game.turn_is_held()) answer_with_next_state(context_, session);
  session.allowance.refill();
  players_.reseats().close(player.id);  // A player who moves has not lost their seat.
  return std::nullopt;
}

std::optional<Refusal> Referee::take_move(LiveGame& live, Mark mark, Cell cell, Instant arrived) {
  if (!clocks_.is_too_soon_to_move(live)) return play(live, mark, cell, arrived);
  if (const auto refusal = live.game.board().check(mark, cell)) return refusal;
  clocks_.hold_move(live, arrived, [this, &live, mark, cell] { play(live, mark, cell, context_.now.steady); });
  return std::nullopt;
}

std::optional<Refusal> Referee::play(LiveGame& live, Mark mark, Cell cell, Instant arrived) {
  const bool clock_was_running = live.game.clock_running();
  if (const auto refusal = live.game.play(mark, cell, arrived)) return refusal;
  context_.storage.save_move(live.header.id, live.game.moves().back());
  ++context_.tally.moves;
  live.position_changed(mark);
  if (const auto outcome = live.game.outcome()) {
    games_.conclude(live, {*outcome}, clock_was_running);
  } else {
    begin_turn(live);
  }
  return std::nullopt;
}

void Referee::begin_turn(LiveGame& live) {
  clocks_.begin_turn(live);
  announcer_.tell_state(live);
  start_search(live);
}

void Referee::start_search(LiveGame& live) {
  if (live.search.busy() || live.opening_search.busy()) return;
  const Mark turn = live.game.board().turn();
  if (live.game.awaits_opening()) {
    search_for_opening(context_, live, [this, &live](const std::vector<Cell>& opening) {
      open(live, opening);
      announcer_.tell_who_is_away(live);
    });
  } else if (live.seats[turn]->bot && !live.unattended() && !live.game.turn_is_held()) {
    search_for_move(context_, live,
                    [this, &live, turn](Cell cell) { take_move(live, turn, cell, context_.now.steady); });
  }
}

Problem Referee::handle(Session& session, const request::Resign& resign) {
  Player& player = *session.player;
  if (resign.reason && !is_program_fault(*resign.reason))
    return field_error(ErrorCause::wrong_type, "reason", "must be one of: crash, illegal, flood");
  if (auto problem = check_game(player, resign.game)) return problem;
  games_.note_giving_up(*player.game(), player);
  games_.end(*player.game(), {win_for(other(player.game()->mark_of(player))), resign.reason.value_or(Reason::resign)});
  return std::nullopt;
}

void Referee::take_back(LiveGame& live, Mark asker) {
  const int plies = live.game.plies_to_take_back(asker);
  live.game.take_back(plies, context_.now.steady);
  context_.storage.save_take_back(live.header.id, plies);
  live.had_take_back = true;
  live.position_changed(EMPTY);
  live.search.cancel();
  begin_turn(live);
}

}  // namespace ttt::server
