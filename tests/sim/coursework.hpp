// Simulated pupils who save code and hand it in, and workers who mark it, with what each has been promised.
#pragma once

#include "tests/sim/actor.hpp"

namespace ttt::test {

/// Something on a connection of its own, which the world drops at any moment. It has one request out at a time.
class CourseworkActor {
 public:
  virtual ~CourseworkActor() = default;
  /// Each returns a line to send, or nothing.
  std::string greet();
  std::string act();
  void hear(const Json& message);

 protected:
  virtual Json greeting() = 0;
  /// Null for none.
  virtual Json choose() = 0;
  /// `request` is null for an event.
  virtual void note(const Json& request, const Json& message) = 0;

 private:
  std::string line(Json request);

  Json unanswered_;
  int last_id_ = 0;
};

/// What the pupils have been told is stored.
struct Promises {
  struct Work {
    std::pair<int, std::string> draft;  ///< The latest version, and its text.
    std::map<int, std::string> hand_ins;
  };
  std::map<server::PlayerId, Work> work;
  std::size_t hand_ins = 0;
  std::size_t lost_jobs = 0;
  std::size_t pairings = 0;

  /// Throws if anything is lost, a hand-in has another's mark, or a league's games do not add up.
  void check_against(server::CourseworkStorage& storage) const;
};

class SimulatedPupil final : public CourseworkActor {
 public:
  SimulatedPupil(server::PlayerId id, std::function<Json()> card, Dice& dice, Promises& promises)
      : id_(id), card_(std::move(card)), dice_(dice), promises_(promises) {}

 private:
  Json greeting() override;
  Json choose() override;
  void note(const Json& request, const Json& message) override;

  server::PlayerId id_;
  std::function<Json()> card_;
  Dice& dice_;
  Promises& promises_;
  int version_seen_ = 0;
};

class SimulatedWorker final : public CourseworkActor {
 public:
  /// One that is not `reliable` gives up some of its jobs.
  SimulatedWorker(Dice& dice, Promises& promises, bool reliable)
      : dice_(dice), promises_(promises), is_reliable_(reliable) {}

  static constexpr const char* key = "worker key";

 private:
  Json greeting() override;
  Json choose() override;
  void note(const Json& request, const Json& message) override;

  Dice& dice_;
  Promises& promises_;
  bool is_reliable_;
  std::map<int, Json> jobs_;  ///< A marking gains `file` once that has been fetched.
};

}  // namespace ttt::test
