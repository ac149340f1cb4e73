// The advice that the command line adds to a refusal.
#include "client/session/server_error.hpp"

#include "common/protocol/names.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

std::string told(const Error& error, const std::optional<Request>& request = {}) {
  return client::ServerError(error, request).what();
}

const request::Hello hello_as_ada{.name = "Ada"};

}  // namespace

TEST_CASE("advice follows the cause, whatever the sentence says") {
  const std::string sentence = GENERATE("No.", "A code, a card, or with the admin key, entered in it, reseat.");
  const auto advice = [&](ErrorCause cause) { return told({cause, sentence}, hello_as_ada).substr(sentence.size()); };
  CHECK(advice(ErrorCause::password_missing) == " Give it with --password.");
  CHECK(advice(ErrorCause::password_wrong) == " Give it with --password.");
  CHECK(advice(ErrorCause::needs_admin_key) == " Give it with --admin-key. The server names its file when it starts.");
  CHECK(advice(ErrorCause::name_is_a_code) == " Give it with --code.");
  CHECK_HAS(advice(ErrorCause::not_for_outsiders), "Give --code, --admin-key, or the --name");
  CHECK_HAS(advice(ErrorCause::in_a_tournament), "without --tournament");
  for (const ErrorCause cause : {ErrorCause::was_removed, ErrorCause::player_busy, ErrorCause::other})
    CHECK(advice(cause).empty());
}

TEST_CASE("a name that is entered in a tournament called codeclub needs no code") {
  const Error error(ErrorCause::name_in_tournament, "That name is entered in codeclub.", {.tournament = "codeclub"});
  CHECK(told(error, hello_as_ada) ==
        "Someone who is playing in codeclub has that name. Choose another with --name. If it is yours, ask whoever "
        "runs the server to give you your place back.");
}

TEST_CASE("only someone who signs in by name is told to choose another with --name") {
  const Error error(ErrorCause::name_held, "Send its token.");
  CHECK_HAS(told(error, hello_as_ada), "Someone else has that name on this server. Choose another with --name.");
  CHECK(told(error, request::RenamePlayer{}) == "Someone else has that name on this server.");
  CHECK(told(error, request::Hello{.code = "ABCD-EFGH"}) == "Someone else has that name on this server.");
}

TEST_CASE("someone whose name is taken reads nothing of schools or of the protocol") {
  const ErrorCause cause = GENERATE(ErrorCause::name_held, ErrorCause::name_of_member, ErrorCause::name_in_tournament);
  const std::string text = told({cause, "teacher card reseat token class", {.tournament = "Cup"}}, hello_as_ada);
  for (const char* word : {"teacher", "card", "reseat", "token", "class"}) CHECK(!has(text, word));
}

TEST_CASE("a number that is out of range is named in words") {
  CHECK(told(check_range("rounds", 0, 1, 100).value()) == "The number of rounds must be from 1 to 100.");
  CHECK(told(check_range("pace_ms", -1, 0, 9).value()) == "The pace, in milliseconds, must be from 0 to 9.");
  CHECK_HAS(told(parse_name_field("room", "").error()), "The room's name must have from 1 to 64 characters");
}

TEST_CASE("the names on a roster are offered, and are safe to print") {
  const Error error(ErrorCause::not_on_roster, "No.", {.not_joined = Words{"Ada K", "Ada\aL"}});
  CHECK_HAS(told(error), "not joined yet: Ada K, Ada?L. Give yours with --name.");
}

}  // namespace ttt::test
