// Reads and writes the tables of assignments, hand-ins, leagues and drafts.
#pragma once

#include <functional>
#include <memory>

#include "server/records/coursework.hpp"
#include "server/store/database.hpp"

namespace ttt::server::coursework_tables {

/// Runs one read or write. It may hold a lock meanwhile, or turn what is thrown into something else.
using Guard = std::function<void(const std::function<void()>&)>;

std::unique_ptr<CourseworkStorage> open(Database& database, Guard guard = [](const auto& work) { work(); });

// Each of these also erases all that belongs to what it erases.
void erase_assignment(Database& database, AssignmentId id);
void erase_work_of(Database& database, PlayerId player);

}  // namespace ttt::server::coursework_tables
