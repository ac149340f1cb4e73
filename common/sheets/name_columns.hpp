// Decides which columns of a table are joined to make a name.
#pragma once

#include "common/protocol/expected.hpp"
#include "common/sheets/table.hpp"

namespace ttt::sheets {

struct NameColumns {
  Columns columns;               ///< In the order of joining.
  std::optional<Remark> notice;  ///< If another choice was possible.
};

/// Chooses by the headings, and checks them against what is below them. It refuses a table that leaves doubt.
Expected<NameColumns, Remark> find_name_columns(const Table& table);

/// The columns that the user lists, each by its heading or by its number from 1.
Expected<NameColumns, Remark> listed_name_columns(const Table& table, std::string_view list);

/// The items of such a list that are headings.
std::vector<std::string_view> headings_in_list(std::string_view list);

}  // namespace ttt::sheets
