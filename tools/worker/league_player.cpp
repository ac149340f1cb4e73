#include "tools/worker/league_player.hpp"

#include "client/session/seat.hpp"
#include "common/protocol/json_writer.hpp"
#include "common/protocol/names.hpp"
#include "tools/exam/scheme.hpp"
#include "tools/runner/bots/seated_bot.hpp"

#include <fmt/core.h>

namespace ttt::tools {
namespace {

/// With no clock, a bot is told that it has a second, and may take this much more. A slow bot plays everyone, so it
/// cannot be given as long as in its own marking.
constexpr Millis leagues_grace = std::chrono::seconds(9);
constexpr std::size_t longest_fault = 300;

Exam make_league(const Scheme& scheme) {
  ExamSettings settings = settings_in(scheme);
  const int openings = is_three_by_three(settings.terms.rules) ? 3 : 2;
  settings.terms.games = 2 * (openings + 1);
  Exam league = make_audition(settings);
  league.openings.erase(league.openings.begin());  // An exam begins with the empty board.
  league.options.grace = std::min(league.options.grace, leagues_grace);
  return league;
}

}  // namespace

std::shared_ptr<const Exam> LeaguePlayer::league_for(const Scheme& scheme) {
  return leagues_.get(json_of(scheme), [&] { return make_league(scheme); });
}

Spec LeaguePlayer::spec_for(const message::Job& job, std::size_t place, const Upload& upload, const Exam& league) {
  const message::JobPlayer& player = job.players.at(place);
  if (player.built_in) return {.level = *player.built_in};
  const auto build = [&] {
    const Projects projects = find_projects(read_upload(upload.name, upload.bytes).files, wish_in(job.scheme));
    if (!projects.likeliest()) throw ComputerError("It has no source file.");
    auto ready = make_ready(projects, builder_, league.terms.rules, league.options);
    if (!ready) throw ComputerError("It does not compile on this worker.");
    return std::move(ready->spec);
  };
  // A number alone would not do, since the server may since have been started on other data.
  const std::string key = fmt::format("{} {} {}", player.hand_in.value(), job.scheme.seed.value_or(0),
                                      std::hash<std::string>()(upload.name + upload.bytes));
  try {
    return *built_.get(key, build);
  } catch (const std::runtime_error& error) {
    throw CannotRun(player.hand_in.value(), error.what());
  }
}

LeagueGames LeaguePlayer::play_pairing(const message::Job& job, const std::vector<Upload>& uploads,
                                       JobControl& control) {
  const auto league = league_for(job.scheme);
  const auto first = make_bot(spec_for(job, 0, uploads.at(0), *league), league->options);
  const auto second = make_bot(spec_for(job, 1, uploads.at(1), *league), league->options);
  const ByMark<Bot*> first_as_nought{first.get(), second.get()};
  LeagueGames played;
  for (const std::vector<Cell>& opening : league->openings) {
    for (const Mark first_is : both_marks) {
      const BotGame setup{.labels = {.id = std::ssize(played.games) + 1, .players = {"O", "X"}},
                          .terms = league->terms,
                          .opening = opening,
                          .seed = league->seed};
      const auto game = play_bot_game(first_is == NOUGHT ? first_as_nought : first_as_nought.swapped(), setup,
                                      [&] { return control.is_stopped(); });
      if (!game) throw std::runtime_error("stopped");
      played.games.push_back({first_is, game->result(), game->record.reason.value(), static_cast<int>(opening.size()),
                              game->record.moves});
      if (!game->fault) continue;
      played.games.back().fault = printable(game->fault->detail.substr(0, longest_fault));
      // If it lacks a library from its first move, that is this worker's fault. Later, it could be shunning a loss.
      const bool is_first_move = played.games.size() == 1 && game->record.moves.size() <= opening.size() + 1;
      const message::JobPlayer& loser = job.players.at(winner(game->result()) == first_is ? 1 : 0);
      if (is_first_move && !game->fault->lacking.empty()) throw CannotRun(loser.hand_in.value(), game->fault->lacking);
    }
  }
  return played;
}

void LeaguePlayer::take_seat(const message::Job& job, const std::vector<Upload>& uploads, client::Login server) {
  const auto league = league_for(job.scheme);
  // The server keeps the clocks, so the bot starts before it is entered. The whole class's do so at once.
  const Millis start_time = 5 * league->options.load_time;
  const auto bot = make_bot(
      spec_for(job, 0, uploads.at(0), *league),
      {.start_time = start_time, .load_time = start_time, .warm_up_on = league->terms.rules, .is_one_of_many = true});
  bot->new_game(0);
  server.seat_ticket = job.seat_ticket;
  server.retry_for = std::chrono::seconds(30);
  client::Remote remote(server);
  client::Seat seat(remote, request::Enter{{job.tournament.value()}});
  play_seated(seat, *bot, {.patience = hang_time, .on_fault = [](const std::string& /*the game says why*/) {}});
}

}  // namespace ttt::tools
