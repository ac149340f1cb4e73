// How unplayed rounds, and a round that is called off, count in the standings.
#include "server/tournaments/formats.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

using namespace server;
using Figures = std::vector<double>;

/// A pairing with a letter for each game, as `first` saw it: w, d or l if played; W or L if forfeited; N if neither
/// came; and . while it runs.
Pairing pairing_with(int round, std::size_t first, std::size_t second, std::string_view games) {
  Pairing pairing{round, first, second};
  for (const char game : games) {
    const Mark own = pairing.mark_of(first, pairing.legs.size());
    Leg leg{.game = 1, .forfeit = game == 'W' || game == 'L' || game == 'N'};
    if (game == 'w' || game == 'W') leg.result = win_for(own);
    if (game == 'l' || game == 'L') leg.result = win_for(other(own));
    if (game == 'd') leg.result = Result::tie;
    if (game == 'N') leg.result = Result::aborted;
    pairing.legs.push_back(leg);
  }
  return pairing;
}

Tournament fide_swiss(std::size_t entrants, int games, std::deque<Pairing> pairings) {
  Tournament tournament{
      {.terms = {.games = games}, .rounds = 10, .round = pairings.back().round, .tie_breaks = TieBreaks::fide}};
  tournament.entrants.resize(entrants);
  tournament.pairings = std::move(pairings);
  return tournament;
}

/// Each in order of entry.
struct StandingsColumns {
  explicit StandingsColumns(const Tournament& tournament) {
    std::vector<Row> rows = standings_of(tournament);
    std::ranges::sort(rows, {}, &Row::entrant);
    for (const Row& row : rows) {
      points.push_back(row.line.points.value());
      byes.push_back(row.line.byes);
      buchholz.push_back(row.line.buchholz.value());
      sonneborn_berger.push_back(row.line.sonneborn_berger);
    }
  }

  Figures points;
  Figures byes;
  Figures buchholz;
  Figures sonneborn_berger;
};

// 3 loses round 2 by forfeit and leaves. 4 enters for round 2.
Tournament with_unplayed_rounds() {
  return fide_swiss(5, 1,
                    {pairing_with(1, 0, 1, "w"),
                     pairing_with(1, 2, 3, "l"),  //
                     pairing_with(2, 0, 3, "W"),
                     pairing_with(2, 1, 2, "d"),
                     {2, 4},  //
                     pairing_with(3, 0, 4, "w"),
                     pairing_with(3, 1, 2, "w")});
}

}  // namespace

TEST_CASE("FIDE's tie-breaks count byes, forfeits and missed rounds") {
  const StandingsColumns table(with_unplayed_rounds());
  REQUIRE(table.points == Figures{3, 1.5, 0.5, 1, 1});
  // To the others, 3 has 1.5.
  CHECK(table.buchholz == Figures{1.5 + 1.5 + 1, 3 + 0.5 + 0.5, 1.5 + 1.5 + 1.5, 0.5 + 1 + 1, 1 + 1 + 3});
  CHECK(table.sonneborn_berger == Figures{1.5 + 1.5 + 1, 0.25 + 0.5, 0.75, 0.5, 1});
}

TEST_CASE("simple tie-breaks count a forfeit as played, and nothing for other unplayed rounds") {
  Tournament tournament = with_unplayed_rounds();
  tournament.tie_breaks = TieBreaks::simple;
  const StandingsColumns table(tournament);
  CHECK(table.buchholz == Figures{1.5 + 1 + 1, 3 + 0.5 + 0.5, 1 + 1.5 + 1.5, 0.5 + 3, 3});
  CHECK(table.sonneborn_berger == Figures{1.5 + 1 + 1, 0.25 + 0.5, 0.75, 0.5, 0});
}

TEST_CASE("FIDE's tie-breaks count a forfeit in a round robin as played, and a bye as nothing") {
  Tournament tournament = fide_swiss(3, 1,
                                     {{1, 0},
                                      pairing_with(1, 1, 2, "W"),  //
                                      {2, 2},
                                      pairing_with(2, 0, 1, "d"),  //
                                      {3, 1},
                                      pairing_with(3, 2, 0, "W")});
  tournament.format = Format::round_robin;
  const StandingsColumns table(tournament);
  REQUIRE(table.points == Figures{0.5, 1.5, 1});
  CHECK(table.sonneborn_berger == Figures{0.75, 1 + 0.25, 0.5});
}

TEST_CASE("a missed round is a draw to opponents unless its player came back") {
  const auto buchholz_after = [](const Pairing& third_round) {
    return StandingsColumns(fide_swiss(4, 1, {pairing_with(1, 0, 1, "w"), pairing_with(2, 2, 3, "d"), third_round}))
        .buchholz[0];
  };
  // Entrant 0 has 1 point and two missed rounds, which make 2. The rest is what entrant 1 counts for.
  CHECK(buchholz_after(pairing_with(3, 2, 3, "d")) == 2 + 1);
  CHECK(buchholz_after(pairing_with(3, 1, 2, "L")) == 2 + 0.5);
  CHECK(buchholz_after(pairing_with(3, 1, 2, "N")) == 2 + 0.5);
  CHECK(buchholz_after(pairing_with(3, 1, 2, "l")) == 2 + 0);
  CHECK(buchholz_after(pairing_with(3, 1, 2, "W")) == 2 + 1);
  CHECK(buchholz_after({3, 1}) == 2 + 1);
}

TEST_CASE("a round of several games is one round, and is played unless every game is forfeited") {
  const StandingsColumns table(fide_swiss(5, 2,
                                          {pairing_with(1, 0, 1, "dW"),
                                           pairing_with(1, 2, 3, "WW"),
                                           {1, 4},  //
                                           pairing_with(2, 2, 4, "wd"),
                                           pairing_with(2, 0, 3, "ww")}));
  REQUIRE(table.points == Figures{3.5, 0.5, 3.5, 0, 2.5});
  // To the others, 1 has 1.5. Drawing both rounds would give 2, which is all that the bye counts for.
  CHECK(table.buchholz == Figures{1.5 + 0, 3.5 + 0.5, 0 + 2.5, 0 + 3.5, 2 + 3.5});
  CHECK(table.sonneborn_berger == Figures{1.5 * 1.5, 0.5 * 3.5, 1.5 * 2.5, 0, (2 * 2) + (0.5 * 3.5)});
}

// The figures are of the first example of unplayed rounds in FIDE's Arbiters' Manual of 2026.
TEST_CASE("FIDE's example of 7 points from 10 rounds, with one missed, comes out as published") {
  const std::string_view results = "wwl-wdwdww";
  const std::array opponents_halves{10, 10, 13, 0, 9, 12, 10, 13, 11, 12};
  // The opponent in each round has that round's number, and makes up the score against others.
  std::size_t entrants = results.size() + 1;
  std::deque<Pairing> pairings;
  for (std::size_t opponent = 1; opponent <= results.size(); ++opponent) {
    const std::string_view result = results.substr(opponent - 1, 1);
    if (result == "-") continue;
    const Pairing own = pairing_with(static_cast<int>(opponent), 0, opponent, result);
    pairings.push_back(own);
    int halves_left = opponents_halves.at(opponent - 1) - own.points(opponent).halves;
    for (int round = 1; round <= 10; ++round) {
      if (round == own.round) continue;
      const int halves = std::min(halves_left, 2);
      halves_left -= halves;
      pairings.push_back(
          pairing_with(round, opponent, entrants++, std::array{"l", "d", "w"}.at(static_cast<std::size_t>(halves))));
    }
  }
  std::ranges::stable_sort(pairings, {}, &Pairing::round);
  const StandingsColumns table(fide_swiss(entrants, 1, pairings));
  CHECK(table.points[0] == 7);
  CHECK(table.buchholz[0] == 55);
  CHECK(table.sonneborn_berger[0] == 37.25);
}

TEST_CASE("a round in progress counts as it stands, and once it is called off only its results do") {
  Tournament tournament = fide_swiss(6, 1,
                                     {pairing_with(1, 0, 1, "w"),
                                      pairing_with(1, 2, 3, "w"),
                                      pairing_with(1, 4, 5, "d"),
                                      pairing_with(2, 0, 2, "w"),
                                      pairing_with(2, 4, 1, "."),
                                      {2, 3}});
  const StandingsColumns running(tournament);
  CHECK(running.points == Figures{2, 0, 1, 1, 0.5, 0.5});
  CHECK(running.buchholz == Figures{0 + 1, 2 + 0.5, 1 + 2, 1 + 1, 1 + 0, 0.5 + 0.5});

  tournament.round_called_off = true;
  const StandingsColumns ended(tournament);
  CHECK(ended.points == Figures{2, 0, 1, 0, 0.5, 0.5});
  CHECK(ended.buchholz == Figures{0 + 1, 2, 0 + 2, 1, 0.5, 0.5});
  CHECK(ended.sonneborn_berger == Figures{1, 0, 0, 0, 0.25, 0.25});
}

TEST_CASE("nobody wins by the bye of a first round that is called off") {
  Tournament tournament{{.format = GENERATE(Format::swiss, Format::knockout, Format::round_robin),
                         .terms = {.games = 2},
                         .rounds = 3,
                         .tie_breaks = GENERATE(TieBreaks::simple, TieBreaks::fide)}};
  tournament.entrants.resize(5);
  std::ranges::copy(pair_next_round(tournament), std::back_inserter(tournament.pairings));
  tournament.round = 1;
  tournament.round_called_off = true;
  const StandingsColumns table(tournament);
  CHECK(table.points == Figures(5));
  CHECK(table.byes == Figures(5));
  CHECK(standings_of(tournament).back().line.rank == 1);
}

TEST_CASE("an earlier bye still counts when the last round is called off") {
  Tournament tournament = fide_swiss(3, 1, {pairing_with(1, 0, 1, "w"), {1, 2}, pairing_with(2, 0, 2, ""), {2, 1}});
  tournament.round_called_off = true;
  const StandingsColumns table(tournament);
  CHECK(table.points == Figures{1, 0, 1});
  CHECK(table.byes == Figures{0, 0, 1});
  CHECK(table.buchholz == Figures{0, 1, 0.5});
}

}  // namespace ttt::test
