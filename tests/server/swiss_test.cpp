// Holds Swiss pairing to the priorities in docs/teaching/pairing.md.
#include <bit>
#include <map>
#include <random>

#include "common/protocol/limits.hpp"
#include "server/tournaments/formats.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

using namespace server;

Tournament swiss_of(std::size_t entrants, int games = 1, TieBreaks tie_breaks = TieBreaks::fide) {
  Tournament tournament{{.terms = {.games = games}, .rounds = limits::rounds, .tie_breaks = tie_breaks}};
  tournament.entrants.resize(entrants);
  return tournament;
}

void append_round(Tournament& tournament, const std::vector<Pairing>& round) {
  ++tournament.round;
  tournament.pairings.insert(tournament.pairings.end(), round.begin(), round.end());
}

/// Pairs a round, and gives its boards the results O, X or =, in order.
void play_boards(Tournament& tournament, std::string_view results) {
  std::vector<Pairing> round = pair_next_round(tournament);
  for (std::size_t board = 0; board < results.size(); ++board)
    round.at(board).legs = {{1, static_cast<Result>(std::string_view("OX=").find(results[board]))}};
  append_round(tournament, round);
}

/// As "AB CD E", with O first.
std::string in_letters(const std::vector<Pairing>& round) {
  std::string text;
  for (const Pairing& pairing : round) {
    if (!text.empty()) text += ' ';
    text += static_cast<char>('A' + pairing.first);
    if (pairing.second) text += static_cast<char>('A' + *pairing.second);
  }
  return text;
}

/// Judges rounds from the tournament's games alone, and finds the best by trying every one.
class ExhaustiveSwiss {
 public:
  /// Lower is better, and an earlier item matters more.
  using Faults = std::array<std::int64_t, 10>;

  ExhaustiveSwiss(const Tournament& tournament, std::vector<std::size_t> order)
      : order_(std::move(order)), records_(tournament.entrants.size()) {
    for (const Pairing& pairing : tournament.pairings) {
      if (!pairing.second) {
        ++records_[pairing.first].byes;
        records_[pairing.first].halves += std::int64_t{2} * tournament.terms.games;
        continue;
      }
      for (const Mark side : both_marks) {
        Record& record = records_[pairing.seats(0)[side]];
        const int halves = pairing.points(pairing.seats(0)[side]).halves;
        record.halves += halves;
        record.opponents.push_back(pairing.seats(0)[other(side)]);
        record.last_mark = side;
        record.lean += side == NOUGHT ? 1 : -1;
        if (halves == 2 * tournament.terms.games && std::ranges::all_of(pairing.legs, &Leg::forfeit))
          record.forfeit_win = 1;
      }
    }
    for (const std::size_t entrant : order_) top_ = std::max(top_, records_[entrant].halves);
  }

  Faults faults_of(const std::vector<Pairing>& round) const {
    Faults faults{};
    for (const Pairing& pairing : round) faults = plus(faults, faults_of(pairing.first, pairing.second));
    return faults;
  }

  Faults fewest_faults() { return fewest_faults((1U << order_.size()) - 1); }

 private:
  struct Record {
    std::int64_t halves = 0;
    std::int64_t byes = 0;
    std::int64_t forfeit_win = 0;
    std::int64_t lean = 0;
    Mark last_mark = EMPTY;
    std::vector<std::size_t> opponents;
  };

  static std::int64_t squared(std::int64_t number) { return number * number; }

  static Faults plus(Faults a, const Faults& b) {
    std::ranges::transform(a, b, a.begin(), std::plus());
    return a;
  }

  Faults faults_of(std::size_t nought, std::optional<std::size_t> cross) const {
    const Record& a = records_[nought];
    const auto place = std::ranges::find(order_, nought);
    if (!cross) return {0, 0, a.byes, a.forfeit_win, a.halves, 0, 0, squared(a.lean), 0, order_.end() - place};
    const Record& b = records_[*cross];
    const std::int64_t meetings = std::ranges::count(a.opponents, *cross);
    return {meetings > 0 ? 1 : 0,
            meetings,
            0,
            0,
            0,
            a.halves != b.halves && std::max(a.halves, b.halves) == top_ ? 1 : 0,
            squared(a.halves - b.halves),
            squared(a.lean + 1) + squared(b.lean - 1),
            a.last_mark != EMPTY && a.last_mark == b.last_mark ? 1 : 0,
            std::abs(std::ranges::find(order_, *cross) - place)};
  }

  /// For those in the places whose bits are set.
  const Faults& fewest_faults(unsigned left) {
    const auto [known, is_new] = known_.try_emplace(left);
    Faults& fewest = known->second;
    if (!is_new || left == 0) return fewest;
    const auto first = static_cast<std::size_t>(std::countr_zero(left));
    left -= 1U << first;
    fewest = {INT64_MAX};
    if (std::popcount(left) % 2 == 0) fewest = plus(faults_of(order_[first], std::nullopt), fewest_faults(left));
    for (std::size_t second = first + 1; second < order_.size(); ++second) {
      if ((left & (1U << second)) == 0) continue;
      const auto [pair, is_new_pair] = of_pair_.try_emplace((1U << first) + (1U << second));
      if (is_new_pair)
        pair->second = std::min(faults_of(order_[first], order_[second]), faults_of(order_[second], order_[first]));
      fewest = std::min(fewest, plus(pair->second, fewest_faults(left - (1U << second))));
    }
    return fewest;
  }

  std::vector<std::size_t> order_;
  std::vector<Record> records_;
  std::int64_t top_ = 0;
  std::map<unsigned, Faults> known_;
  std::map<unsigned, Faults> of_pair_;
};

/// One pairing in four ends in forfeits, from any of its games on, by either player or by both.
void play_at_random(const Tournament& tournament, Pairing& pairing, std::mt19937& random) {
  const auto games = static_cast<std::size_t>(tournament.terms.games);
  const std::size_t played = random() % 4 == 0 ? random() % games : games;
  const std::size_t stayed = pairing.seats(random()).nought;
  const bool both_left = random() % 5 == 0;
  while (const auto number = tournament.next_leg(pairing)) {
    const Result by_forfeit = both_left ? Result::aborted : win_for(pairing.mark_of(stayed, *number));
    pairing.legs.push_back(*number < played ? Leg{1, static_cast<Result>(random() % 3)} : Leg{0, by_forfeit, true});
  }
}

bool seats_each_once(const std::vector<Pairing>& round, const std::vector<std::size_t>& order) {
  std::vector<std::size_t> seated;
  for (const Pairing& pairing : round) {
    seated.push_back(pairing.first);
    if (pairing.second) seated.push_back(*pairing.second);
  }
  return round.size() == (order.size() + 1) / 2 && std::ranges::is_permutation(seated, order);
}

}  // namespace

TEST_CASE("no Swiss round is better than the one that is paired") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    const std::size_t size = seed == 0 ? 15 : 2 + (seed % 9);
    Tournament tournament = swiss_of(size, 1 + static_cast<int>(random() % 3));
    while (tournament.round < 10) {
      CAPTURE(seed, tournament.round);
      if (random() % 8 == 0) tournament.entrants.emplace_back();
      if (random() % 4 == 0) tournament.entrants[random() % size].withdrawn = random() % 2 == 0;
      SwissField field(tournament, standings_of(tournament));
      std::erase_if(field.order, [&](std::size_t) { return random() % 12 == 0; });
      std::vector<Pairing> round = pair_swiss(field);
      if (field.order.size() < 2) {
        REQUIRE(round.empty());
        break;
      }
      REQUIRE(seats_each_once(round, field.order));
      ExhaustiveSwiss search(tournament, field.order);
      REQUIRE(search.faults_of(round) == search.fewest_faults());
      for (Pairing& pairing : round) play_at_random(tournament, pairing, random);
      append_round(tournament, round);
    }
  }
}

TEST_CASE("a Swiss begins with neighbours in order of entry, and the last gets the bye") {
  CHECK(in_letters(pair_next_round(swiss_of(2))) == "AB");
  CHECK(in_letters(pair_next_round(swiss_of(7))) == "AB CD EF G");
  CHECK(in_letters(pair_next_round(swiss_of(21))) == "AB CD EF GH IJ KL MN OP QR ST U");
}

TEST_CASE("the bye goes to the lowest score, even if others must then be paired further apart") {
  Tournament tournament = swiss_of(5, 1, GENERATE(TieBreaks::simple, TieBreaks::fide));
  play_boards(tournament, "O=");
  const std::string round = in_letters(pair_next_round(tournament));
  CAPTURE(round);
  CHECK((round == "DA EC B" || round == "EC DA B"));
}

TEST_CASE("two leaders alone on their score meet") {
  Tournament tournament = swiss_of(7, 1, GENERATE(TieBreaks::simple, TieBreaks::fide));
  play_boards(tournament, "XXX");
  play_boards(tournament, "XXO");
  const std::vector<Row> rows = standings_of(tournament);
  REQUIRE((rows[1].line.points.halves == 4 && rows[2].line.points.halves == 2));
  // FIDE's Buchholz counts G's bye, which gives round 2 other boards.
  CHECK(in_letters({pair_next_round(tournament).front()}) == (tournament.tie_breaks == TieBreaks::fide ? "FG" : "DG"));
}

TEST_CASE("two leaders meet even if that widens the differences below them") {
  SwissField field(swiss_of(6), standings_of(swiss_of(6)));
  field.halves = {8, 8, 7, 7, 0, 0};
  field.earlier_pairings = {{2, 3}, {3, 2}};
  CHECK(in_letters(pair_swiss(field)).starts_with("AB"));
}

TEST_CASE("only a pairing that is won wholly by forfeit keeps its winner from the bye") {
  Tournament tournament = swiss_of(5, 2);
  const bool wholly = GENERATE(true, false);
  const std::vector<Leg> won{{1, Result::nought_wins}, {2, Result::cross_wins}};
  append_round(tournament,
               {{1, 0, 1, {{3, Result::nought_wins, wholly}, {0, Result::cross_wins, true}}}, {1, 2, 3, won}, {1, 4}});
  SwissField field(tournament, standings_of(tournament));
  field.order = {2, 4, 0};
  CHECK(in_letters({pair_swiss(field).back()}) == (wholly ? "C" : "A"));
}

TEST_CASE("the priorities hold at the limits of size, rounds and score") {
  const Tournament tournament = swiss_of(limits::entrants - 1, limits::games_a_pairing);
  SwissField field(tournament, standings_of(tournament));
  const std::size_t size = field.order.size();
  // The two leaders have met, and so has everyone with many of their neighbours. Only the first has had no bye.
  const std::size_t reach = (limits::rounds / 2) - 2;
  for (std::size_t entrant = 0; entrant < size; ++entrant) {
    field.halves[entrant] = entrant < 2 ? 2 * limits::games_a_pairing * (limits::rounds - 1) : 0;
    for (std::size_t step = 1; step <= reach; ++step)
      field.earlier_pairings.emplace_back(entrant, (entrant + step) % size);
    if (entrant > 0) field.earlier_pairings.emplace_back(entrant, field.bye);
  }
  const std::vector<Pairing> round = pair_swiss(field);
  REQUIRE(seats_each_once(round, field.order));
  CHECK(in_letters({round.back()}) == "A");
  CHECK(std::none_of(round.begin(), round.end() - 1, [&](const Pairing& pairing) {
    const std::size_t apart = (pairing.first + size - *pairing.second) % size;
    return apart <= reach || size - apart <= reach;
  }));
}

}  // namespace ttt::test
