// The hub's storage, in SQLite.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/records/storage.hpp"
#include "server/store/data_file.hpp"

namespace ttt::server {

/// This and the calls on the result throw DataError, except that `game` throws DamagedRecord for a damaged game.
/// Damage that would keep the hub from starting is set aside. `report` hears of all that the file has set aside.
std::unique_ptr<Storage> open_store(const DataFile& file, const std::function<void(const std::string&)>& report = {});

}  // namespace ttt::server
