#include "server/ladders/ladder_requests.hpp"

#include "server/runtime/answers.hpp"

namespace ttt::server {
namespace {

// Leaving is losing, unless both have gone. So is letting the time run out while away.
bool ended_with_both_gone(const LiveGame& live) {
  const Outcome outcome = live.game.outcome().value();
  const Mark won = winner(outcome.result);
  if (won == EMPTY || live.seats[won]->online()) return false;
  return outcome.reason == Reason::abandoned || (outcome.reason == Reason::time && !live.seats[other(won)]->online());
}

ClassSnapshot::Pupil pupil_of(const Member& member) {
  return {{member.person_id, member.names_of(*member.person)}, {member.bot_id, member.names_of(*member.bot)}};
}

}  // namespace

void Ladders::game_finished(const LiveGame& live) {
  const Player& nought = *live.seats.nought;
  if (!live.is_for_a_ladder() || !live.game.both_have_moved()) return;
  const bool counts = !ended_with_both_gone(live) && !live.ended_by_removal;
  const Result result = counts ? live.game.outcome()->result : Result::aborted;
  // A tournament's game is kept even so, since a correction may yet give it a result.
  if (result == Result::aborted && !live.in_tournament()) return;
  context_.storage.save_rated_game({{live.header.id, context_.now.wall, live.header.players, result},
                                    nought.class_id,
                                    {is_members_bot(nought), live.header.setup.terms.rules}});
}

void Ladders::result_corrected(const event::ResultCorrected& corrected) {
  if (context_.storage.correct_rated_game(corrected.game, corrected.result)) changed();
}

ClassSnapshot Ladders::snapshot_of(const SchoolClass& school_class) const {
  ClassSnapshot snapshot{{school_class.id, edition_}, school_class.name.text};
  for (const Member& member : school_class.members) snapshot.pupils.push_back(pupil_of(member));
  return snapshot;
}

Problem Ladders::handle(Session& session, const request::Ladder& ladder) {
  const auto terms = resolve(ladder.board);
  if (!terms) return terms.error();
  const auto found = classes_.named("class", ladder.class_name);
  if (!found) return found.error();
  if (!session.viewer.may_see_class((*found)->id)) return not_for_outsiders("ladder");
  const message::LadderKind kind{ladder.bots.value_or(false), terms->rules};
  answer_from_history(context_, session, [snapshot = snapshot_of(**found), kind](History& history) -> Checked<Encoded> {
    return Encoded{json_of(ladder_of(history, snapshot, kind))};
  });
  return std::nullopt;
}

// A history shows private games too, so it is only for the member and the teacher.
Checked<const Member*> Ladders::member_asked_about(const Session& session, const request::Ratings& ratings) const {
  const Member* own = classes_.member(session.member);
  if (!ratings.player) {
    if (own != nullptr) return own;
    return Error{ErrorCause::not_a_member, "Only a member of a class has ratings. Sign in with your code."};
  }
  const auto name = parse_name_field("player", *ratings.player);
  if (!name) return name.error();
  const PlayerHold player = players_.holder_of(*name);
  const Member* named = player ? player->member : nullptr;
  if (!session.viewer.admin && (named == nullptr || named != own))
    return Error{ErrorCause::needs_admin_key, "Another member's ratings need the server's admin key."};
  if (named == nullptr)
    return Error{ErrorCause::no_such_player, "No member of a class has that name.", {.player = name->text}};
  return named;
}

Problem Ladders::handle(Session& session, const request::Ratings& ratings) {
  const auto member = member_asked_about(session, ratings);
  if (!member) return member.error();
  const auto read = [snapshot = snapshot_of(*classes_.find((*member)->class_id)),
                     pupil = pupil_of(**member)](History& history) -> Checked<Encoded> {
    return Encoded{json_of(ratings_of(history, snapshot, pupil))};
  };
  answer_from_history(context_, session, read);
  return std::nullopt;
}

Problem Ladders::handle(Session& session, const request::ClassReport& report) {
  const auto found = classes_.named("class", report.class_name);
  if (!found) return found.error();
  const auto read = [snapshot = snapshot_of(**found),
                     edition = finished_.edition()](History& history) -> Checked<Encoded> {
    return Encoded{json_of(report_of(history, snapshot, edition))};
  };
  answer_from_history(context_, session, read);
  return std::nullopt;
}

}  // namespace ttt::server
