#include "common/protocol/report.hpp"

#include <algorithm>
#include <stdexcept>

namespace ttt {
namespace {

template <class Text>
void fill_heading(message::BasicHeading<Text>& heading, const Game& game, BasicGameLabels<Text>& labels) {
  heading.game = labels.id;
  heading.rules = game.board().rules();
  heading.players = std::move(labels.players);
  if (labels.built_in.nought || labels.built_in.cross) heading.built_in = labels.built_in;
  heading.room = std::move(labels.room);
  if (labels.is_private) heading.is_private = true;
  heading.tournament = std::move(labels.tournament);
  heading.ply = game.board().ply();
  if (const auto& control = game.control()) heading.clock = fields_of(*control);
  if (game.opening_plies() > 0) heading.openings = game.opening_plies();
  if (labels.chosen_opening) heading.chosen_opening = true;
  if (const auto& outcome = game.outcome()) {
    heading.result = outcome->result;
    heading.reason = outcome->reason;
    labels.series = labels.series.after(outcome->result);
  }
  if (labels.series.of > 1) heading.series = labels.series;
}

/// All but the board.
template <class Text, class Rows>
void fill_state(message::SharedState<Text, Rows>& state, const Game& game, BasicGameLabels<Text>& labels, Instant now) {
  const Board& board = game.board();
  if (const auto& outcome = game.outcome()) {
    state.more = labels.series.continues(*outcome);
    if (outcome->reason == Reason::line) state.line = board.line();
  } else {
    state.turn = board.turn();
  }
  if (!board.rules().is_plain()) {
    if (state.turn) state.legal = board.legal_moves();
    if (auto small_boards = board.rule_set().small_boards(board); !small_boards.empty())
      state.boards = std::move(small_boards);
  }
  state.last = board.last();
  state.time_ms = game.time_left(now);
  if (game.is_paused()) state.paused = true;
  fill_heading(state, game, labels);
}

}  // namespace

message::State state_of(const Game& game, GameLabels labels, Instant now) {
  message::State state;
  fill_state(state, game, labels, now);
  state.board = game.board().rows();
  return state;
}

message::StateView view_of(const Game& game, BasicGameLabels<std::string_view> labels, Instant now) {
  message::StateView state;
  fill_state(state, game, labels, now);
  state.board = &game.board();
  return state;
}

message::State seen_by(message::State state, Mark mark) {
  state.you = mark;
  state.your_turn = state.turn == mark;
  return state;
}

message::Record record_of(const Game& game, GameLabels labels, std::int64_t started_at) {
  message::Record record;
  fill_heading(record, game, labels);
  record.started_at = started_at;
  for (const Move& move : game.moves()) {
    record.moves.push_back(move.cell);
    record.move_times_ms.push_back(move.took);
  }
  return record;
}

std::vector<message::State> states_of(const message::Record& record) {
  const auto illegal = [] { return std::runtime_error("the game's record breaks the rules"); };
  if (!record.rules.valid()) throw illegal();
  Game game(record.rules, terms_of(record).clock, terms_of(record).openings);
  const GameLabels labels{.id = record.game,
                          .players = record.players,
                          .built_in = record.built_in.value_or(ByMark<std::optional<Level>>{}),
                          .room = record.room,
                          .tournament = record.tournament,
                          .chosen_opening = record.chosen_opening.value_or(false)};
  std::vector<message::State> states{state_of(game, labels, {})};
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    if (game.replay({record.moves[ply], ply < record.move_times_ms.size() ? record.move_times_ms[ply] : Millis{}}))
      throw illegal();
    if (game.board().ply() <= game.opening_plies()) states.clear();
    states.push_back(state_of(game, labels, {}));
  }
  if (record.result && record.result != states.back().result) {
    game.end({*record.result, record.reason.value_or(Reason::other)}, {});
    states.push_back(state_of(game, labels, {}));
  }
  return states;
}

Checked<Game> game_after(const Rules& rules, const std::vector<Cell>& moves) {
  Game game(rules, std::nullopt);
  for (const Cell cell : moves) {
    if (game.replay({cell}))
      return field_error(ErrorCause::wrong_value, "moves", "has a move that is not legal after those before it");
  }
  return game;
}

Checked<Cell> cell_meant_by(const request::Move& move, const Board* board) {
  if (move.row && move.col) return Cell{*move.row, *move.col};
  const auto in_column =
      board != nullptr ? board->rule_set().cell_in_column(*board, move.col.value_or(0)) : std::nullopt;
  if (in_column && move.col) return *in_column;
  return field_error(ErrorCause::missing_field, move.row || in_column ? "col" : "row", "is missing");
}

message::Refused refusal_of(Refusal refusal, Cell cell, const Game& game, GameId id) {
  const Board& board = game.board();
  std::string why = explain(refusal, board, cell);
  if (refusal == Refusal::game_over) return {Error(ErrorCause::not_playing, std::move(why))};
  if (refusal == Refusal::not_your_turn) return {Error(ErrorCause::not_your_turn, std::move(why))};
  ErrorCause cause = ErrorCause::off_the_board;
  if (refusal == Refusal::occupied) cause = ErrorCause::occupied;
  if (refusal == Refusal::not_allowed) cause = ErrorCause::not_allowed;
  ErrorFacts facts{.your_turn = true, .game = id, .ply = board.ply(), .you = board.turn(), .board = board.rows()};
  if (!board.rules().is_plain()) facts.legal = board.legal_moves();
  return {Error(cause, std::move(why), std::move(facts))};
}

Terms terms_of(const message::Heading& heading) {
  Terms terms{.rules = heading.rules,
              .games = heading.series ? heading.series->of : 1,
              .openings = std::clamp(heading.openings.value_or(0), 0, max_side * max_side)};
  if (const auto clocked = resolve({.clock = heading.clock})) terms.clock = clocked->clock;
  return terms;
}

}  // namespace ttt
