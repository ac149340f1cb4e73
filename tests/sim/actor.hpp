// A simulated client: it says hello, plays, and now and then does something else.
#pragma once

#include <deque>
#include <functional>
#include <random>

#include "tests/sim/ledger.hpp"

namespace ttt::test {

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  bool one_in(std::size_t odds) { return below(odds) == 0; }

 private:
  std::mt19937 random_;
};

class Actor {
 public:
  Actor(std::string name, Dice& dice, Ledger& ledger, bool likes_tournaments)
      : name_(std::move(name)), likes_tournaments_(likes_tournaments), dice_(dice), ledger_(ledger) {}

  /// From now on it signs in with the code that `card` gives, for as long as there is one. Only a `restless` member
  /// leaves its class.
  void join_class(std::function<Json()> card, bool restless) {
    card_ = std::move(card);
    is_restless_ = restless;
  }

  /// Each returns a line to send.
  std::string greet();
  std::string act();

  /// A dozen costly requests at once, unless it has many unanswered.
  std::string flood();

  std::size_t answers() const { return answers_; }
  void hear(const Json& message);

 private:
  std::string line(Json request);
  Json choose();
  Json terms();
  Json about_a_tournament();
  Json interrupt_own_tournament();
  Json about_a_class();
  Json about_a_friend();
  Json about_an_offer();

  std::string name_;
  bool likes_tournaments_;
  std::function<Json()> card_;
  bool is_restless_ = false;
  int tournament_ = 0;
  Json removed_from_;
  int hello_id_ = 0;
  Dice& dice_;
  Ledger& ledger_;
  Json token_;
  std::string friend_ = "nobody";
  Json state_;
  int last_id_ = 0;
  std::deque<int> unanswered_;
  std::size_t answers_ = 0;
  std::map<int, Json> replays_;  ///< By request: the state that it had been told when it asked for that game.
};

}  // namespace ttt::test
