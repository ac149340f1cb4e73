#include "server/games/referee.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/runtime/invariants.hpp"

namespace ttt::server {
namespace {

// Whether a request that may name a game is meant for the one that the player is in.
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

/// How long a built-in player's move can wait. Small boards and short clocks go first.
Millis patience_for(const Search& search) {
  if (search.level != Level::hard) return Millis(search.board.rules().cells());
  constexpr Millis most{1000};
  return search.control ? std::min(search.time_left, most) : most;
}

}  // namespace

Problem check_opened_game(const Player& player, std::optional<GameId> named) {
  if (auto problem = check_game(player, named)) return problem;
  if (player.game()->game.awaits_opening())
    return Error{ErrorCause::opening_not_ready, "The opening is being chosen. Wait for the first state."};
  return std::nullopt;
}

Referee::Referee(Context& context, Players& players, Subscriptions& subscriptions, GameAnnouncer& announcer)
    : context_(context),
      players_(players),
      subscriptions_(subscriptions),
      announcer_(announcer),
      last_id_(context.storage.last_game_id()) {}

GameId Referee::start(const Setup& setup, const Series& series, ByMark<PlayerHold> seats, bool start_clock,
                      const std::vector<Cell>& opening) {
  GameHeader header{.id = ++last_id_,
                    .setup = setup,
                    .series = series,
                    .players = {seats.nought->id, seats.cross->id},
                    .started_at = context_.now.wall,
                    .repeats_opening = !opening.empty()};
  context_.storage.save_start(header);
  ++context_.tally.games_started;
  const Terms& terms = setup.terms;
  LiveGame& live = seat(std::move(header), Game(terms.rules, terms.clock, terms.openings), std::move(seats));
  if (start_clock || live.both_online()) live.game.start_clock(context_.now.steady);
  if (terms.openings > 0 && opening.empty()) {
    choose_opening(live);
  } else {
    open(live, opening);
    if (!live.in_tournament()) tell_who_is_away(live);  // A tournament gives them a new grace, and tells of that.
  }
  return live.header.id;
}

// A tournament's go first, and then those of small boards, which are quick.
void Referee::choose_opening(LiveGame& live) {
  const Terms& terms = live.header.setup.terms;
  const auto choose = [terms](JobTools& tools) { return tools.choose_opening(terms); };
  const auto begin = [this, &live](const std::vector<Cell>& opening) {
    open(live, opening);
    tell_who_is_away(live);
  };
  if (live.in_tournament()) return context_.jobs.start(live.opening_search, Lane::openings, {}, choose, begin);
  context_.jobs.start_in_turn(live.opening_search, Lane::openings, {live.party(), Millis(terms.rules.cells())}, choose,
                              begin);
}

void Referee::tell_who_is_away(const LiveGame& live) {
  for (const Mark mark : both_marks) {
    if (!live.seats[mark]->online()) announcer_.tell_presence(live, mark);
  }
}

void Referee::open(LiveGame& live, const std::vector<Cell>& opening) {
  live.game.open_with(opening);
  for (const Move& move : live.game.moves()) context_.storage.save_move(live.header.id, move);
  carry_on(live);
}

const LiveGame& Referee::restore(const GameRecord& record) {
  const ByMark<PlayerId> ids = record.header.players;
  const TournamentId tournament = record.header.setup.tournament;
  ByMark<PlayerHold> seats{players_.restore(ids.nought, tournament), players_.restore(ids.cross, tournament)};
  if (ids.nought == ids.cross || seats.nought->game() != nullptr || seats.cross->game() != nullptr)
    throw DamagedRecord("game", record.header.id, "has a player who is in two seats at once");
  LiveGame& live = seat(record.header, game_of(record), std::move(seats));
  live.dormant = true;
  live.had_take_back = record.had_take_back;
  if (live.in_tournament()) return live;  // It waits for as long as its tournament does.
  context_.after(limits::wait_after_restart, live.timer,
                 [this, &live] { end(live, {Result::aborted, Reason::abandoned}); });
  return live;
}

LiveGame& Referee::seat(GameHeader header, Game game, ByMark<PlayerHold> seats) {
  auto& live = games_[header.id];
  live = std::make_shared<LiveGame>(std::move(header), std::move(game), std::move(seats));
  for (const Mark mark : both_marks) live->seats[mark]->take_seat(*live);
  const Setup& setup = live->header.setup;
  live->began = context_.now.steady;
  live->hides_room = setup.room && !setup.is_private && context_.storage.has_private_games(setup.room->key);
  if (!live->in_tournament()) ++casual_;
  if (live->unattended()) unattended_.add(live->header);
  return *live;
}

Problem Referee::move(Player& player, const request::Move& move, Instant arrived) {
  if (auto problem = check_move(player, move)) return problem;
  LiveGame& live = *player.game();
  if (live.flag_waits && live.game.board().turn() == live.mark_of(player) && arrived > *live.game.deadline()) {
    lose(live, live.mark_of(player), Reason::time);
    return std::nullopt;
  }
  const Mark mark = live.mark_of(player);
  const Cell cell{move.row, move.col};
  const bool too_soon = live.header.setup.pace > Millis{} && context_.now.steady < live.next_move_at;
  const auto refusal = too_soon ? hold(live, mark, cell, arrived) : play(live, mark, cell, arrived);
  if (refusal) return refusal_of(*refusal, live.game, live.header.id);
  return std::nullopt;
}

// The move is neither stored nor told until it is played, so after a restart its player is simply asked again.
std::optional<Refusal> Referee::hold(LiveGame& live, Mark mark, Cell cell, Instant arrived) {
  if (const auto refusal = Board(live.game.board()).set(mark, cell.row, cell.col)) return refusal;
  live.game.hold_turn(arrived);
  live.flag_waits = false;
  live.timer.cancel();
  release_when_due(live, mark, cell);
  return std::nullopt;
}

void Referee::release_when_due(LiveGame& live, Mark mark, Cell cell) {
  live.held_move.set(context_.deadlines, live.next_move_at, [this, &live, mark, cell] {
    // The last state may have left later than was thought when the move came.
    if (context_.now.steady < live.next_move_at) return release_when_due(live, mark, cell);
    play(live, mark, cell, context_.now.steady);
  });
}

std::optional<Refusal> Referee::play(LiveGame& live, Mark mark, Cell cell, Instant arrived) {
  const bool clock_was_running = live.game.clock_running();
  if (const auto refusal = live.game.play(mark, cell, arrived)) return refusal;
  context_.storage.save_move(live.header.id, live.game.moves().back());
  ++context_.tally.moves;
  live.position_changed(mark);
  if (const auto outcome = live.game.outcome()) {
    conclude(live, {*outcome}, clock_was_running);
  } else {
    carry_on(live);
  }
  return std::nullopt;
}

Problem Referee::resign(Player& player, const request::Resign& resign) {
  if (resign.reason && !is_program_fault(*resign.reason))
    return field_error(ErrorCause::wrong_type, "reason", "must be one of: crash, illegal, flood");
  if (auto problem = check_game(player, resign.game)) return problem;
  note_giving_up(*player.game(), player);
  end(*player.game(), {win_for(other(player.game()->mark_of(player))), resign.reason.value_or(Reason::resign)});
  return std::nullopt;
}

void Referee::take_back(LiveGame& live, Mark asker) {
  const int plies = live.game.plies_to_take_back(asker);
  live.game.take_back(plies, context_.now.steady);
  context_.storage.save_take_back(live.header.id, plies);
  live.had_take_back = true;
  live.position_changed(EMPTY);
  live.search.cancel();
  carry_on(live);
}

void Referee::abandon(Player& player) { lose(*player.game(), player.game()->mark_of(player), Reason::abandoned); }

bool Referee::abort(std::optional<GameId> game) {
  if (game) end(*games_.at(*game), {Result::aborted, Reason::abandoned});
  return game.has_value();
}

// Each game is a row in the data file, and one that is given up at once costs its player nothing.
void Referee::note_giving_up(const LiveGame& live, Player& player) {
  const Instant now = context_.now.steady;
  if (live.in_tournament() || now - live.began >= limits::short_game) return;
  if (!context_.games_given_up.take(player.address, now)) player.slowed_until = now + limits::churn_delay;
}

void Referee::hide_room_of(GameId game) {
  if (const auto found = games_.find(game); found != games_.end())
    found->second->hides_room = !found->second->header.setup.is_private;
}

void Referee::cancel(GameId game) { end(*games_.at(game), {Result::aborted, Reason::cancelled}); }

void Referee::set_paused(TournamentId tournament, bool paused) {
  for (const auto& [id, live] : games_) {
    if (live->header.setup.tournament != tournament || live->game.is_paused() == paused) continue;
    if (paused) {
      live->game.pause(context_.now.steady);
      live->flag_waits = false;
      live->timer.cancel();
    } else {
      live->game.resume(context_.now.steady);
      watch_clock(*live);
    }
    announcer_.tell_clocks(*live);
  }
}

// A game that has barely begun has no winner if it was a casual one that was left, or a tournament's that nobody came
// to.
void Referee::lose(LiveGame& live, Mark loser, Reason reason) {
  if (live.game.is_paused() && !live.seats[loser]->online()) return cancel(live.header.id);
  note_giving_up(live, *live.seats[loser]);
  const bool nobody_came = !live.seats.nought->online() && !live.seats.cross->online();
  const bool void_game =
      !live.game.both_have_moved() && (live.in_tournament() ? nobody_came : reason == Reason::abandoned);
  end(live, void_game ? Outcome{Result::aborted, Reason::abandoned} : Outcome{win_for(other(loser)), reason});
}

void Referee::end(LiveGame& live, Outcome outcome) {
  const Ending ending{outcome, live.game.thinking(context_.now.steady)};
  const bool clock_was_running = live.game.clock_running();
  live.game.end(ending.outcome, ending.took);
  conclude(live, ending, clock_was_running);
}

void Referee::carry_on(LiveGame& live) {
  live.game.restart_turn(context_.now.steady);
  live.next_move_at = context_.now.steady + live.header.setup.pace;
  live.flag_waits = false;
  live.timer.cancel();
  unsent_turns_.push_back(live.header.id);
  announcer_.tell_state(live);
  wake_bot(live);
}

void Referee::states_sent() {
  for (const GameId id : unsent_turns_) {
    const auto found = games_.find(id);
    if (found == games_.end()) continue;
    LiveGame& live = *found->second;
    live.game.restart_turn(context_.now.steady);
    live.next_move_at = context_.now.steady + live.header.setup.pace;
    watch_clock(live);
  }
  unsent_turns_.clear();
}

void Referee::wake_bot(LiveGame& live) {
  const Board& board = live.game.board();
  const auto level = live.seats[board.turn()]->bot;
  if (!level || live.unattended() || live.search.busy()) return;
  if (live.game.awaits_opening() || live.game.turn_is_held()) return;
  const Millis left = live.game.time_left(context_.now.steady).value_or(ByMark<Millis>{})[board.turn()];
  const Search search{live.header.id, *level, board, live.game.control(), left};
  const auto choose = [search](JobTools& tools) { return tools.choose_move(search); };
  const auto make = [this, &live](Cell cell) {
    move(*live.seats[live.game.board().turn()], {.row = cell.row, .col = cell.col, .game = live.header.id},
         context_.now.steady);
  };
  const Millis patience = patience_for(search);
  Jobs& jobs = context_.jobs;
  if (*level != Level::hard) return jobs.start(live.search, Lane::quick_moves, patience, choose, make);
  if (live.in_tournament()) return jobs.start(live.search, Lane::tournament_moves, patience, choose, make);
  jobs.start_in_turn(live.search, Lane::hard_moves, {live.party(), patience}, choose, make);
}

void Referee::conclude(LiveGame& live, const Ending& ending, bool clock_was_running) {
  const GameHeader& header = live.header;
  context_.storage.save_ending(header, ending);
  ++context_.tally.games_finished;
  announcer_.tell_state(live);
  subscriptions_.remove_topic(Topic::game(header.id));
  live.search.cancel();
  live.hint_search.cancel();
  live.opening_search.cancel();
  live.timer.cancel();
  live.held_move.cancel();
  unattended_.remove(header.id);
  if (!live.in_tournament()) --casual_;

  const bool series_continues = !live.in_tournament() && header.series.continues(ending.outcome);
  for (const Mark mark : both_marks) {
    Player& player = *live.seats[mark];
    player.leave_seat();
    if (series_continues) continue;
    player.grace.cancel();
    if (player.online()) continue;
    player.missed_game = header.id;
    players_.save(player);
  }
  context_.events.emplace_back(
      event::GameFinished{std::move(games_.extract(header.id).mapped()), series_continues, clock_was_running});
}

void Referee::watch_clock(LiveGame& live) {
  const auto deadline = live.game.deadline();
  if (!deadline) return;
  // A built-in player keeps to its time, so it can only be late because the server is, which flags nobody.
  const Player& player = *live.seats[live.game.board().turn()];
  if (player.bot) return;
  live.timer.set(context_.deadlines, std::max(*deadline, player.slowed_until), [this, &live] { flag(live); });
}

void Referee::flag(LiveGame& live) {
  constexpr Millis look_again{5};
  const Mark turn = live.game.board().turn();
  const Instant deadline = *live.game.deadline();
  const auto waiting_since = context_.waiting_since(live.seats[turn]->connection);
  live.flag_waits = waiting_since && *waiting_since <= deadline && context_.now.steady < deadline + limits::flag_wait;
  if (!live.flag_waits) return lose(live, turn, Reason::time);
  context_.after(look_again, live.timer, [this, &live] { flag(live); });
}

void Referee::start_grace(Player& player, Millis time) {
  context_.after(time, player.grace, [this, &player] { outstay_grace(player); });
  announcer_.tell_presence(*player.game(), player.game()->mark_of(player));
}

// A move that is waiting for the pace may end the game, so it is played first.
void Referee::outstay_grace(Player& player) {
  const auto move_due = player.game()->held_move.when();
  if (!move_due) return abandon(player);
  player.grace.set(context_.deadlines, *move_due, [this, &player] { outstay_grace(player); });
}

void Referee::player_dropped(Player& player) {
  LiveGame* live = player.game();
  if (live == nullptr) return;
  note_giving_up(*live, player);
  start_grace(player, context_.settings.grace);
  if (!live->unattended()) return;
  unattended_.add(live->header);
  live->search.cancel();
}

void Referee::wake(GameId game) {
  LiveGame& live = *games_.at(game);
  if (!std::exchange(live.dormant, false)) return;
  live.timer.cancel();
  for (const Mark mark : both_marks) {
    Player& player = *live.seats[mark];
    if (!player.online())
      context_.after(context_.settings.grace, player.grace, [this, &player] { outstay_grace(player); });
  }
  live.next_move_at = context_.now.steady + live.header.setup.pace;
  if (live.game.awaits_opening()) choose_opening(live);
  start_clock_if_both_are_here(live);
  wake_bot(live);
}

void Referee::start_clock_if_both_are_here(LiveGame& live) {
  if (!live.both_online() || live.game.clock_running()) return;
  live.game.start_clock(context_.now.steady);
  unsent_turns_.push_back(live.header.id);
}

void Referee::player_returned(Player& player, bool was_away) {
  LiveGame& live = *player.game();
  const Mark mark = live.mark_of(player);
  player.grace.cancel();
  unattended_.remove(live.header.id);
  // A built-in player did not think while it was alone.
  if (was_away && !live.in_tournament() && live.seats[live.game.board().turn()]->bot)
    live.game.restart_turn(context_.now.steady);
  wake(live.header.id);
  start_clock_if_both_are_here(live);
  wake_bot(live);
  announcer_.show(player.connection, live, true);
  if (was_away) announcer_.tell_presence(live, mark);
}

const LiveGame* Referee::find(GameId id) const {
  const auto found = games_.find(id);
  return found == games_.end() ? nullptr : found->second.get();
}

std::size_t Referee::attended() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(games_, [](const auto& entry) { return entry.second->both_online(); }));
}

void Referee::check_invariants() const {
  for (const auto& [id, live] : games_) {
    invariant(id == live->header.id && id <= last_id_ && !live->game.outcome(), "a running game has no outcome");
    for (const Mark mark : both_marks) {
      const Player& player = *live->seats[mark];
      invariant(player.game() == live.get(), "a game's players are seated at it");
      invariant(player.tournament() == live->header.setup.tournament, "a game is of its players' tournament");
      invariant(live->dormant || player.online() != player.grace.when().has_value(), "grace runs for whoever is away");
    }
    const bool bots_turn = live->seats[live->game.board().turn()]->bot.has_value();
    const bool move_is_due = !live->game.awaits_opening() && !live->game.turn_is_held();
    invariant(live->opening_search.busy() == (live->game.awaits_opening() && !live->dormant),
              "an opening is being chosen for a game that lacks one");
    invariant(live->held_move.when().has_value() == live->game.turn_is_held(), "a held move will be played");
    invariant(live->asker == ConnectionId::none || !move_is_due, "an answer waits only for an opening or the pace");
    invariant(live->search.busy() == (bots_turn && move_is_due && !live->dormant && !live->unattended()),
              "a built-in player thinks on its turn, if anyone is there");
    invariant(unattended_.contains(id) == live->unattended(), "an unattended game can give way");
  }
}

}  // namespace ttt::server
