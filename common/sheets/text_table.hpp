// Opens a file of any kind that can hold a class list, and picks the sheet or the delimiter that shows the list.
#pragma once

#include "common/protocol/expected.hpp"
#include "common/sheets/header_row.hpp"

namespace ttt::sheets {

struct ListFile {
  Sheet sheet;
  std::optional<Header> header;
  std::vector<std::string> notices;
};

/// `wanted` are the headings that the user asked for, if any.
Expected<ListFile, Complaint> open_list_file(std::string_view bytes, const std::string& encoding,
                                             const std::vector<std::string>& wanted);

}  // namespace ttt::sheets
