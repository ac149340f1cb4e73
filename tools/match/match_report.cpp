#include "tools/match/match_report.hpp"

#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "common/protocol/names.hpp"
#include "tools/match/ratings.hpp"
#include "tools/match/repeats.hpp"
#include "tools/runner/bots/gomocup_words.hpp"

namespace ttt::tools {
namespace {

struct PlayerLine {
  std::string name;
  std::string about;
  Score score;
  Elo elo;
};

std::vector<PlayerLine> player_lines(const MatchPlan& plan, const MatchGames& games, const std::vector<int>& repeats) {
  std::vector<PlayerLine> lines;
  for (const std::string& name : plan.names) lines.push_back({name});
  std::vector<HeadToHead> pairs;
  for (const auto [first, second] : plan.pairs())
    pairs.push_back({.first = first, .second = second, .repeats = repeats.at(pairs.size())});

  for (const auto& [id, game] : games) {
    HeadToHead& pair = pairs.at(plan.pair_of(id));
    pair.score.add(game.players.nought == pair.first ? NOUGHT : CROSS, game.result());
    for (const Mark mark : both_marks) {
      PlayerLine& line = lines[game.players[mark]];
      line.score.add(mark, game.result());
      if (!game.about[mark].empty()) line.about = printable(trimmed(game.about[mark]));
    }
  }
  const std::vector<Elo> ratings = fit_ratings(lines.size(), pairs);
  for (std::size_t i = 0; i < lines.size(); ++i) lines[i].elo = ratings[i];
  return lines;
}

std::string verdict_of(const MatchSprt& match) {
  if (match.only_repeats())
    return "no verdict, because the games repeat. It needs more openings: see --openings and --book";
  const Sprt& sprt = match.test();
  const auto accepted = sprt.accepted();
  if (!accepted) return "no verdict yet";
  const bool is_h1 = accepted == Hypothesis::h1;
  return fmt::format("{} accepted: the first player's lead is nearer {:g} Elo than {:g}", word(*accepted),
                     is_h1 ? sprt.elo1 : sprt.elo0, is_h1 ? sprt.elo0 : sprt.elo1);
}

int total_of(const std::vector<int>& counts) { return std::accumulate(counts.begin(), counts.end(), 0); }

void print_match_table(const MatchPlan& plan, const MatchGames& games, const std::optional<MatchSprt>& sprt) {
  const std::vector<int> repeats = count_repeats(plan, games);
  client::TextGrid grid{{"Player", "Wins", "Ties", "Losses", "Score", "Elo", ""}};
  for (const auto& [name, about, score, elo] : player_lines(plan, games, repeats)) {
    if (!about.empty()) grid.front().back() = "Engine";
    grid.push_back({name, std::to_string(score.wins), std::to_string(score.ties), std::to_string(score.losses),
                    fmt::format("{:.1f}%", 100 * score.share()),
                    fmt::format("{:+} +/- {}", std::lround(elo.difference), std::lround(elo.error)),
                    gomocup::name_in_about(about)});
  }
  client::print(grid);
  if (const int repeated = total_of(repeats); repeated > 0) {
    std::cout << fmt::format("\nSome games repeat, so the errors are those of {} games and not {}.\n",
                             std::ssize(games) - repeated, games.size());
  }
  if (!sprt) return;
  std::cout << fmt::format("\nSPRT: {}.\nLLR {:+.2f}, with bounds of +/- {:.2f}. Pairs with 0 to 2 points: {}.\n",
                           verdict_of(*sprt), sprt->test().log_likelihood_ratio(), Sprt::bound(),
                           fmt::join(sprt->test().pairs, ", "));
}

void print_match_json(const MatchPlan& plan, const MatchGames& games, const std::optional<MatchSprt>& sprt) {
  using Json = nlohmann::ordered_json;
  const std::vector<int> repeats = count_repeats(plan, games);
  Json report{
      {"players", Json::array()}, {"games", Json::array()}, {"repeated_games", total_of(repeats)}, {"seed", plan.seed}};
  for (const auto& [name, about, score, elo] : player_lines(plan, games, repeats)) {
    report["players"].push_back({{"name", name},
                                 {"wins", score.wins},
                                 {"ties", score.ties},
                                 {"losses", score.losses},
                                 {"elo", std::lround(elo.difference)},
                                 {"elo_error", std::lround(elo.error)}});
    if (!about.empty()) report["players"].back()["about"] = about;
  }
  for (const auto& [id, game] : games) {
    Json entry{{"O", game.record.players.nought},
               {"X", game.record.players.cross},
               {"result", word(game.result())},
               {"reason", word(game.record.reason.value_or(Reason::other))},
               {"moves", Json::array()}};
    for (const Cell cell : game.record.moves) entry["moves"].push_back({cell.row, cell.col});
    if (game.fault) entry["detail"] = printable(game.fault->detail);
    report["games"].push_back(std::move(entry));
  }
  if (sprt) {
    const Sprt& test = sprt->test();
    const auto accepted = test.accepted();
    report["sprt"] = {{"elo0", test.elo0},
                      {"elo1", test.elo1},
                      {"llr", test.log_likelihood_ratio()},
                      {"lower", -Sprt::bound()},
                      {"upper", Sprt::bound()},
                      {"pairs", test.pairs},
                      {"repeated_pairs", sprt->repeated_pairs()},
                      {"only_repeats", sprt->only_repeats()},
                      {"accepted", accepted ? Json(word(*accepted)) : Json()}};
    if (sprt->only_repeats()) std::cerr << fmt::format("SPRT: {}.\n", verdict_of(*sprt));
  }
  std::cout << report << '\n';
}

}  // namespace

void MatchProgress::note(const MatchGame& game, std::size_t games_done, const std::optional<MatchSprt>& sprt) {
  if (game.fault) {
    const Mark loser = other(winner(game.result()));
    client::warn(fmt::format("Game {}: {} {}.", game.record.game, game.record.players[loser], game.fault->detail));
    if (!game.fault->error_tail.empty() && tail_shown_.insert(game.players[loser]).second)
      std::cerr << printable_lines(game.fault->error_tail) << '\n';
  }
  const bool last = games_done == total_games_ || (sprt && sprt->is_over());
  if (!last && client::now() - shown_at_ < Millis(on_terminal_ ? 100 : 5000)) return;
  shown_at_ = client::now();
  std::cerr << (sprt ? fmt::format("{} games, LLR {:+.2f}", games_done, sprt->test().log_likelihood_ratio())
                     : fmt::format("{} of {} games", games_done, total_games_))
            << (on_terminal_ && !last ? '\r' : '\n');
}

// A match may have millions of games, so only the report that is wanted is made.
void print_match(const MatchPlan& plan, const MatchGames& games, const std::optional<MatchSprt>& sprt,
                 const client::Output& output) {
  if (output.json) {
    print_match_json(plan, games, sprt);
  } else {
    print_match_table(plan, games, sprt);
  }
}

}  // namespace ttt::tools
