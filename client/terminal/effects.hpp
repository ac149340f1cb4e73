// All that the PlayMachine can ask its driver to do.
#pragma once

#include <string>
#include <vector>

#include "client/terminal/review.hpp"
#include "common/protocol/messages.hpp"

namespace ttt::client {
namespace effect {

struct Send {
  Request request;
};
struct Say {
  std::string text;
};
struct Advise {
  std::vector<std::string> lines;
};
struct UseNotation {
  Notation notation;
};
struct Conclude {
  std::vector<std::string> lines;
};
struct ShowPresence {
  message::Presence presence;
  std::string name;
};
struct ShowIdentity {
  std::string text;
};
struct PointAt {
  Cell cell;
};
struct AskForMove {};
struct StartPage {};
struct CloseReview {};
struct RingBell {};
struct SignOut {};

}  // namespace effect

/// A message or a page is to be shown. View and Channel say what the others mean.
using Effect =
    OneOf<effect::Send, effect::Say, effect::Conclude, effect::ShowPresence, effect::ShowIdentity, effect::PointAt,
          effect::AskForMove, effect::StartPage, effect::RingBell, effect::SignOut, effect::Advise, effect::UseNotation,
          effect::CloseReview, ReviewPage, message::State, message::Clocks, message::Standings>;
using Effects = std::vector<Effect>;

}  // namespace ttt::client
