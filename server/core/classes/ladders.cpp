#include "server/core/classes/ladders.hpp"

#include "server/core/hub/answers.hpp"

namespace ttt::server {
namespace {

bool is_members_bot(const Player& player) { return player.member->bot_id == player.id; }

ClassSnapshot::Pupil pupil_of(const Member& member) {
  return {{member.person_id, member.person->name.text}, {member.bot_id, member.bot->name.text}};
}

}  // namespace

void Ladders::game_finished(const LiveGame& live) {
  const Player& nought = *live.seats.nought;
  const Player& cross = *live.seats.cross;
  if (nought.member == nullptr || cross.member == nullptr || nought.member->class_id != cross.member->class_id) return;
  if (is_members_bot(nought) != is_members_bot(cross) || live.had_take_back) return;
  const Result result = live.was_forfeited() ? Result::aborted : live.game.outcome()->result;
  // A tournament's game is kept even so, since a correction may yet give it a result.
  if (result == Result::aborted && !live.in_tournament()) return;
  context_.storage.save_rated_game({{live.header.id, context_.now.wall, live.header.players, result},
                                    nought.member->class_id,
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
    return Error{ErrorCode::not_found, "Only a member of a class has ratings. Sign in with your code."};
  }
  const auto name = parse_name_field("player", *ratings.player);
  if (!name) return name.error();
  const PlayerHold player = players_.holder_of(*name);
  if (!player || player->member == nullptr) return Error{ErrorCode::not_found, "No member of a class has that name."};
  if (player->member == own || session.admin) return player->member;
  return Error{ErrorCode::forbidden, "Another member's ratings need the server's admin key."};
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
