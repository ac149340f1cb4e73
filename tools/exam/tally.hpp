// How many of some questions were answered rightly.
#pragma once

namespace ttt::tools {

struct Tally {
  int solved = 0;
  int of = 0;

  void add(bool is_solved) {
    solved += is_solved ? 1 : 0;
    ++of;
  }
  int missed() const { return of - solved; }
};

}  // namespace ttt::tools
