// When a player's own move waits for the opponent's reply, and for how long.
#include "server/net/delayed_states.hpp"

#include "tests/support/test.hpp"

namespace ttt::test {
namespace {

using namespace std::chrono_literals;

struct PlayerAwaitingReplies {
  /// Returns whether the state of its move is delayed.
  bool move_in_a_batch_of(std::uint64_t moves) {
    states.begin_batch(moves, now += 1ms);
    return states.delay(connection, wait);
  }
  void get_reply_after(Millis time) {
    states.begin_batch(1, now += time);
    states.end_wait(wait);
  }

  static constexpr server::ConnectionId connection{7};
  server::DelayedStates states;
  server::DelayedStates::Wait wait;
  server::DelayedStates::Time now{1h};
};

}  // namespace

TEST_CASE("a mover's state is delayed only on a busy server, and only if the last reply came at once") {
  PlayerAwaitingReplies player;
  CHECK(!player.move_in_a_batch_of(50));
  const auto [reply, moves, is_delayed] =
      GENERATE(table<Millis, std::uint64_t, bool>({{19ms, 4, true}, {19ms, 3, false}, {20ms, 50, false}}));
  player.get_reply_after(reply);
  CHECK(player.move_in_a_batch_of(moves) == is_delayed);
}

TEST_CASE("a delayed state is due in 20 ms, and a second state does not put that off") {
  PlayerAwaitingReplies player;
  player.move_in_a_batch_of(50);
  player.get_reply_after(1ms);
  REQUIRE(player.move_in_a_batch_of(50));
  const auto due = player.now + 20ms;
  CHECK(!player.move_in_a_batch_of(50));
  CHECK(player.states.next_due() == due);
  CHECK(!player.states.take_due());
  player.states.begin_batch(0, due);
  CHECK(player.states.take_due() == PlayerAwaitingReplies::connection);
  CHECK(player.states.is_overdue(player.wait));
  CHECK(!player.states.next_due());
}

}  // namespace ttt::test
