// The class 7b with an assignment called "A", and workers that run nothing and report what the test tells them to.
#pragma once

#include "tests/support/school.hpp"

namespace ttt::test {

class MockWorker {
 public:
  explicit MockWorker(TestHub& hub, int slots = 1);

  /// The jobs that it has been given, and has not answered, by their numbers. A withdrawn one has `withdrawn`.
  std::map<int, Json>& jobs();
  /// The oldest of them.
  Json job();
  Json ask(const Json& request);
  /// These two answer the oldest job.
  Json mark(int mark, const std::string& status = "ok");
  Json give_up(const std::string& why);
  /// Answers every job until there are none. A hand-in's text is its mark, and the higher mark wins both games of a
  /// pairing, while a built-in player loses them. Returns the number of pairings.
  int work();

  Client& client;

 private:
  Json answer(Json report);
  int mark_in_file(const Json& player);

  std::map<int, Json> jobs_;
};

struct Course : School {
  explicit Course(const std::vector<std::string>& names, const std::string& data = ":memory:");

  /// A request of the teacher's about A.
  Json about(const std::string& type, Json more = Json::object());
  /// It signs in for this alone.
  Json as(const std::string& name, const std::string& type, Json more = Json::object());
  Json hand_in(const std::string& name, const std::string& text);
  Json entry_of(const std::string& name);
};

/// The `marks` of a `report_marks`.
Json marks_report(int mark, const std::string& status);
/// A game for `report_games` in which O takes the top row.
Json top_row_game(const std::string& first_is);

}  // namespace ttt::test
