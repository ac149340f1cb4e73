// Splits CSV, and text with other delimiters, into rows and cells, through libcsv.
#pragma once

#include "common/sheets/sheet.hpp"

namespace ttt::sheets {

/// Lines may end in LF, CR LF or CR. If there is a problem, the sheet has the rows that come before it.
SheetBuilder split_text(std::string_view text, char delimiter);

}  // namespace ttt::sheets
