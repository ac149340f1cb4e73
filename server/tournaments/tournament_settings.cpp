#include "server/tournaments/tournament_settings.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "common/protocol/json_writer.hpp"
#include "server/tournaments/entries.hpp"
#include "server/tournaments/tournament_report.hpp"

namespace ttt::server {
namespace {

// The store does not say whether the teacher chose a Swiss's number of rounds. If it is the number that the server
// would have given to the first round's players, it is left to the server again, since more or fewer may come.
bool has_usual_rounds(const Tournament& tournament) {
  std::size_t players = 0;
  for (const Pairing& pairing : tournament.pairings) {
    if (pairing.round > 1) break;
    players += pairing.second ? 2U : 1U;
  }
  return tournament.rounds == 0 || (players > 0 && std::cmp_equal(std::bit_width(players - 1), tournament.rounds));
}

}  // namespace

Checked<TournamentHeader> header_of(const request::CreateTournament& create) {
  using namespace std::chrono_literals;
  auto name = parse_name_field("tournament", create.tournament);
  if (!name) return name.error();
  if (auto problem = check_range("games", create.terms.games, 1, limits::games_a_pairing)) return *problem;
  if (auto problem = check_range("rounds", create.rounds, 1, limits::rounds)) return *problem;
  if (auto problem = check_range("break_ms", create.break_ms, 0, Millis(1h).count())) return *problem;
  if (auto problem = check_range("pace_ms", create.pace_ms, 0, limits::pace.count())) return *problem;
  const double minutes = create.minutes.value_or(15);
  if (minutes <= 0 || minutes > 24 * 60)
    return Error{ErrorCause::field_out_of_range,
                 R"("minutes" must be above 0 and at most 1440.)",
                 {.field = "minutes", .most = 24 * 60}};
  const auto terms = resolve(create.terms);
  if (!terms) return terms.error();

  TournamentHeader header{.name = std::move(*name),
                          .format = create.format,
                          .terms = *terms,
                          .rounds = create.format == Format::swiss ? create.rounds.value_or(0) : 0,
                          .length = Millis(std::llround(minutes * 60'000)),
                          .pause = Millis(create.break_ms.value_or(5'000)),
                          .pace = Millis(create.pace_ms.value_or(0)),
                          .tie_breaks = TieBreaks::fide};
  header.terms.games = create.terms.games.value_or(2);
  if (!header.terms.clock) header.terms.clock = TimeControl::each_move(30s);
  if (create.roster && create.roster->size() > limits::entrants) {
    return Error{ErrorCause::field_out_of_range,
                 fmt::format(R"("roster" may have at most {} names.)", limits::entrants),
                 {.field = "roster", .least = 0, .most = limits::entrants}};
  }
  if (create.roster && create.class_name)
    return field_error(ErrorCause::wrong_value, "roster", R"(cannot be given together with "class")");
  const auto roster = parse_name_list("roster", create.roster.value_or(std::vector<std::string>()));
  if (!roster) return roster.error();
  header.roster = with_namesakes_apart({}, *roster);
  if (!header.roster.empty()) header.audience = Audience::entrants;
  return header;
}

Checked<request::CreateTournament> settings_of(const Tournament& tournament) {
  if (has_lost_its_class(tournament))
    return Error{ErrorCause::no_such_class, "That tournament was for a class that has been deleted."};
  request::CreateTournament create;
  create.format = tournament.format;
  create.terms = fields_of(tournament.terms);
  create.terms.games = tournament.terms.games;
  if (tournament.format == Format::swiss && !has_usual_rounds(tournament)) create.rounds = tournament.rounds;
  if (tournament.length > Millis{}) create.minutes = static_cast<double>(tournament.length.count()) / 60'000;
  create.break_ms = static_cast<int>(tournament.pause.count());
  create.pace_ms = static_cast<int>(tournament.pace.count());
  if (tournament.class_id != 0) {
    create.class_name = tournament.class_name;
  } else {
    create.roster.emplace();
    for (const Name& name : tournament.roster) create.roster->push_back(name.text);
  }
  return create;
}

Problem check_leaves_settings_to_like(const request::CreateTournament& create) {
  request::CreateTournament bare{{create.tournament}, create.format};
  bare.like = create.like;
  if (json_of(create) == json_of(bare)) return std::nullopt;
  return field_error(ErrorCause::wrong_value, "like", R"(can be given only with "tournament" and "format")");
}

}  // namespace ttt::server
