// The rows of a spreadsheet, whatever kind of file they came from, and the builder that tidies and limits them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/sheets/remark.hpp"

namespace ttt::sheets {

struct Row {
  std::size_t line = 0;            ///< As a spreadsheet counts, from 1.
  std::vector<std::string> cells;  ///< Without the empty ones at the end.
  bool hidden = false;
  std::size_t cells_parted_by_commas = 0;  ///< With the empty ones. It is 0 in any other kind of file.

  /// Empty beyond the last cell.
  std::string_view at(std::size_t column) const { return column < cells.size() ? cells[column] : std::string_view(); }
  std::size_t filled() const;
  std::string_view first_filled() const;
};

/// The rows that are not empty.
using Sheet = std::vector<Row>;

/// Collects cells into rows. Its limits hold for all the sheets of a file together.
class SheetBuilder {
 public:
  void set_cell(std::size_t column, std::string_view text);
  /// Adds `row`, with the cells that were set since the last one.
  void end_row(Row row);

  Sheet sheet;
  std::optional<Remark> problem;  ///< Once there is one, further cells are dropped.

 private:
  std::vector<std::string> cells_;
  std::size_t rows_built_ = 0;
  std::size_t cells_built_ = 0;  ///< With the empty ones that come before another in their row.
  std::size_t text_bytes_ = 0;
};

/// As many rows as are enough to tell what a column holds.
inline std::span<const Row> first_rows(std::span<const Row> rows, std::size_t most = 200) {
  return rows.size() > most ? rows.first(most) : rows;
}

/// Whether most of the column's filled cells in the first rows pass the test.
bool most_cells(std::span<const Row> rows, std::size_t column, bool (*test)(std::string_view));

/// The refusal of a file that has more than `limit` of something, such as "rows".
Remark too_large(std::size_t limit, std::string_view of_what);

/// Printable, and cut with an ellipsis after about `bytes` bytes.
std::string excerpt(std::string_view text, std::size_t bytes = 80);

}  // namespace ttt::sheets
