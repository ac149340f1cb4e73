// The assignments that a teacher can set without writing one. In order, they are a unit of four weeks.
#pragma once

#include "common/protocol/assignment_messages.hpp"

namespace ttt {

const std::vector<message::ReadyTask>& ready_tasks();

}  // namespace ttt
