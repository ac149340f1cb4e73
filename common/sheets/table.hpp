// A sheet seen as a header and the rows below it.
#pragma once

#include "common/sheets/header_row.hpp"
#include "common/sheets/headings.hpp"

namespace ttt::sheets {

/// Columns of a table, counted from 0.
using Columns = std::vector<std::size_t>;

struct Table {
  Table() = default;
  /// `wanted` are the headings that the user asked for, if any.
  Table(Sheet rows, const std::vector<std::string_view>& wanted);
  // It points into its own sheet, so it cannot be copied.
  Table(Table&&) = default;
  Table& operator=(Table&&) = default;

  Sheet sheet;
  Header header;
  std::span<const Row> above;       ///< Titles and the like.
  std::span<const Row> body;        ///< Every row, if there is no header.
  std::vector<Heading> headings;    ///< What each column's heading means.
  std::vector<std::size_t> filled;  ///< How many rows of the body have something in each column.
  std::optional<Remark> notice;     ///< What was assumed about the file, such as which of its sheets to read.

  std::size_t width() const { return headings.size(); }
  std::string_view heading_text(std::size_t column) const { return header ? header.row->at(column) : ""; }

  /// The columns with this heading, whatever its case, accents and punctuation.
  Columns columns_headed(std::string_view text) const;

  /// The column as a message names it, such as: 2 "Vorname".
  std::string label(std::size_t column) const;

  /// A sentence that lists the columns, for a front end that cannot show them.
  std::string list_of_columns() const;
};

}  // namespace ttt::sheets
