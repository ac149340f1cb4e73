// Work that waits for one thread. Parties share its time evenly, however many connections each has, and a party's own
// work then shares the party's turns.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "server/runtime/fair_share.hpp"

namespace ttt::server {

/// Who has one share: the teacher, a member of a class, or everyone else at one address.
using Party = std::string;

/// The lowest goes first.
using QueuePlace = std::pair<Nanos, std::uint64_t>;

/// A party has one piece of work out at a time, from `take` until `charge`.
template <class Item>
class FairQueue {
 public:
  struct Taken {
    Item item;
    QueuePlace place;        ///< Its party's, among the parties.
    std::size_t behind = 0;  ///< How much more its party has waiting.
  };

  /// `own` is what the work's connection has had. Work with a `handicap` lets that much of its party's other work pass.
  QueuePlace add(const Party& party, FairShare::Account& own, Nanos handicap, Item item) {
    if (lines_.size() >= sweep_at_size_) forget_idle_parties();
    Line& line = lines_[party];
    const QueuePlace place{within_.place_for(own) + handicap, ++last_number_};
    line.waiting.emplace(place, std::move(item));
    ++waiting_;
    update(line);
    return place;
  }

  void remove(const Party& party, QueuePlace place) {
    Line& line = lines_.at(party);
    waiting_ -= line.waiting.erase(place);
    update(line);
  }

  bool has_ready() const { return !ready_.empty(); }

  Taken take() {
    const auto [place, line] = *ready_.begin();
    Item item = std::move(line->waiting.extract(line->waiting.begin()).mapped());
    --waiting_;
    ++out_;
    line->has_work_out = true;
    update(*line);
    return {std::move(item), place, line->waiting.size()};
  }

  /// Call it once for each `take`, even if the work's connection has gone.
  void charge(const Party& party, Nanos cost) {
    Line& line = lines_.at(party);
    --out_;
    between_.charge(line.account, cost, ready_.size() + out_);
    line.has_work_out = false;
    update(line);
  }
  void charge_own(FairShare::Account& own, Nanos cost) { within_.charge(own, cost, waiting_); }

 private:
  struct Line {
    FairShare::Account account;
    std::map<QueuePlace, Item> waiting;
    std::optional<QueuePlace> place;  ///< Its key in `ready_`, while it is there.
    bool has_work_out = false;
  };

  void update(Line& line) {
    const bool is_ready = !line.waiting.empty() && !line.has_work_out;
    if (is_ready == line.place.has_value()) return;
    if (line.place) {
      ready_.erase(*line.place);
      line.place.reset();
    } else {
      line.place = {between_.place_for(line.account), ++last_number_};
      ready_.emplace(*line.place, &line);
    }
  }

  // A party that has had more than its share is remembered, so that connecting again gains it nothing.
  void forget_idle_parties() {
    std::erase_if(lines_, [this](const auto& entry) {
      const Line& line = entry.second;
      return line.waiting.empty() && !line.has_work_out && between_.is_settled(line.account);
    });
    sweep_at_size_ = 64 + (2 * lines_.size());
  }

  FairShare between_;
  FairShare within_;
  std::map<Party, Line> lines_;
  std::map<QueuePlace, Line*> ready_;
  std::size_t waiting_ = 0;
  std::size_t out_ = 0;
  std::size_t sweep_at_size_ = 0;
  std::uint64_t last_number_ = 0;
};

}  // namespace ttt::server
