#include "server/tournaments/formats.hpp"

#include <random>
#include <set>

#include "server/tournaments/standings.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

using namespace server;
using Meetings = std::set<std::pair<std::size_t, std::size_t>>;

constexpr std::size_t bye = 999;

void add_entrant(Tournament& tournament) {
  tournament.entrants.push_back({.name = {std::to_string(tournament.entrants.size() + 1)}});
}

Tournament field_of(Format format, std::size_t entrants, int games = 1, int rounds = 0) {
  Tournament tournament{{.format = format, .terms = {.games = games}, .rounds = rounds}};
  while (tournament.entrants.size() < entrants) add_entrant(tournament);
  tournament.rounds = rounds_needed(tournament);
  return tournament;
}

/// Pairs and plays one round, and returns its pairings.
std::vector<Pairing> play_round(Tournament& tournament, const std::function<Result()>& result) {
  std::vector<Pairing> round = pair_next_round(tournament);
  tournament.round += round.empty() ? 0 : 1;
  for (Pairing& pairing : round) {
    while (tournament.next_leg(pairing)) pairing.legs.push_back({.game = 1, .result = result()});
    tournament.pairings.push_back(pairing);
  }
  return round;
}

std::string berger(std::size_t entrants) {
  Tournament tournament = field_of(Format::round_robin, entrants);
  std::string table;
  while (tournament.round < tournament.rounds) {
    table += table.empty() ? "" : " |";
    for (const Pairing& pairing : play_round(tournament, [] { return Result::tie; })) {
      table += ' ' + std::to_string(pairing.first + 1) + '-' +
               (pairing.second ? std::to_string(*pairing.second + 1) : "bye");
    }
  }
  return table.substr(1);
}

std::pair<std::size_t, std::size_t> meeting(std::size_t a, std::size_t b) { return {std::min(a, b), std::max(a, b)}; }

// Tries every way of pairing a small field.
bool can_avoid_repeats(std::vector<std::size_t> field, const Meetings& met) {
  if (field.size() % 2 != 0) field.push_back(bye);
  if (field.empty()) return true;
  return std::any_of(field.begin() + 1, field.end(), [&](std::size_t opponent) {
    std::vector<std::size_t> rest(field.begin() + 1, field.end());
    std::erase(rest, opponent);
    return !met.contains(meeting(field[0], opponent)) && can_avoid_repeats(rest, met);
  });
}

std::vector<std::size_t> everyone_in(const std::vector<Pairing>& round) {
  std::vector<std::size_t> all;
  for (const Pairing& pairing : round) {
    all.push_back(pairing.first);
    if (pairing.second) all.push_back(*pairing.second);
  }
  std::ranges::sort(all);
  return all;
}

}  // namespace

TEST_CASE("a round robin follows the Berger tables") {
  CHECK(berger(4) == "1-4 2-3 | 4-3 1-2 | 2-4 3-1");
  CHECK(berger(6) == "1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1");
  CHECK(berger(3) == "1-bye 2-3 | 3-bye 1-2 | 2-bye 3-1");
}

TEST_CASE("in a round robin of any size everyone meets once") {
  for (std::size_t size = 2; size <= 64; ++size) {
    Tournament tournament = field_of(Format::round_robin, size);
    while (tournament.round < tournament.rounds)
      REQUIRE(everyone_in(play_round(tournament, [] { return Result::tie; })) == tournament.active_entrants());
    Meetings met;
    for (const Pairing& pairing : tournament.pairings) met.insert(meeting(pairing.first, pairing.second.value_or(bye)));
    REQUIRE(met.size() == (size * (size - 1) / 2) + (size % 2 == 0 ? 0 : size));
  }
}

TEST_CASE("a Swiss pairs everyone, and repeats a pairing or a bye only when it must") {
  for (unsigned seed = 0; seed < 63 * 3; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const std::size_t size = 2 + (seed < 63 ? seed : seed % 9);
    Tournament tournament = field_of(Format::swiss, size, 1, 9);
    Meetings met;
    while (tournament.round < tournament.rounds) {
      if (random() % 5 == 0) add_entrant(tournament);
      if (random() % 5 == 0) tournament.entrants[random() % size].withdrawn = true;
      const std::vector<std::size_t> field = tournament.active_entrants();
      const std::vector<Pairing> round = play_round(tournament, [&] { return static_cast<Result>(random() % 3); });
      if (field.size() < 2) break;
      REQUIRE(everyone_in(round) == field);
      const Meetings before = met;
      for (const Pairing& pairing : round) met.insert(meeting(pairing.first, pairing.second.value_or(bye)));
      // With over twice as many players as rounds, a pairing without repeats always exists.
      if (met.size() != before.size() + round.size())
        REQUIRE((field.size() <= 18 && !can_avoid_repeats(field, before)));
    }
  }
}

TEST_CASE("a large Swiss pairs by score and balances marks") {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases each time.
  Tournament tournament = field_of(Format::swiss, 500);
  std::vector<int> lean(500);
  while (tournament.round < tournament.rounds) {
    std::vector<int> halves(500);
    for (const Row& row : standings_of(tournament)) halves[row.entrant] = row.line.points.halves;
    int uneven = 0;
    for (const Pairing& pairing : play_round(tournament, [&] { return static_cast<Result>(random() % 3); })) {
      uneven += halves[pairing.first] != halves[*pairing.second] ? 1 : 0;
      ++lean[pairing.first];
      --lean[*pairing.second];
    }
    CHECK(uneven <= 25);
    CHECK(std::ranges::all_of(lean, [](int each) { return std::abs(each) <= 2; }));
  }
}

TEST_CASE("a knockout of any size has one winner, even if every game is tied") {
  for (std::size_t size = 2; size <= 64; ++size) {
    std::mt19937 random(static_cast<unsigned>(size));
    Tournament tournament = field_of(Format::knockout, size, 2);
    while (!play_round(tournament, [&] {
              return size % 2 == 0 ? Result::tie : static_cast<Result>(random() % 3);
            }).empty()) {
    }
    const std::vector<Row> rows = standings_of(tournament);
    REQUIRE(std::ranges::count(rows, false, &Row::knocked_out) == 1);
    REQUIRE((!rows[0].knocked_out && rows[1].line.rank == 2));
    if (size % 2 == 0) CHECK_HAS(rows[0].line.tiebreak.value_or(""), "on order of entry");
  }
}

TEST_CASE("a level knockout goes to extra games, and then to whoever used less time") {
  Tournament tournament = field_of(Format::knockout, 2, 2);
  Pairing& final = tournament.pairings.emplace_back(play_round(tournament, [] { return Result::nought_wins; }).front());
  REQUIRE(final.legs.size() == 4);
  final.legs[1].took.cross = Millis(5);
  CHECK(tournament.verdict(final).winner == 1);
  CHECK(tournament.verdict(final).decider == Decider::time);
  final.legs[3].result = Result::tie;
  CHECK(tournament.verdict(final).winner == 0);
  CHECK(tournament.verdict(final).decider == Decider::extra_games);
}

TEST_CASE("standings have the documented points and tie-breaks") {
  Tournament tournament = field_of(Format::swiss, 3, 2);
  const Leg won{1, Result::nought_wins};
  const Leg tied{1, Result::tie};
  tournament.pairings = {{1, 0, 1, {won, tied}}, {1, 2}, {2, 2, 0, {tied, tied}}, {2, 1}};
  std::vector<Row> rows = standings_of(tournament);
  const message::Standing& second = rows[1].line;
  CHECK(rows[0].entrant == 2);
  CHECK(std::tuple(rows[0].line.points.value(), rows[0].line.byes, rows[0].line.wins) == std::tuple(3.0, 1, 0));
  CHECK(std::tuple(second.name, second.points.value(), second.buchholz.value(), second.sonneborn_berger) ==
        std::tuple("1", 2.5, 5.5, 6.75));
  CHECK(second.cross == std::vector<std::optional<Points>>{Points{2}, {}, Points{3}});
  CHECK(rows[2].line.rank == 3);
  tournament.format = Format::round_robin;
  CHECK(standings_of(tournament)[0].entrant == 0);
}

}  // namespace ttt::test
