// The rows of a spreadsheet, whatever kind of file they came from, and the builder that tidies and limits them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ttt::sheets {

/// What is wrong with a file, as a sentence for whoever brought it.
struct Complaint {
  std::string text;
  bool needs_encoding = false;  ///< Whether naming the right encoding would settle it.
};

struct Row {
  std::size_t line = 0;            ///< As a spreadsheet counts.
  std::vector<std::string> cells;  ///< Without the empty ones at the end.
  bool hidden = false;
  std::size_t cells_parted_by_commas = 0;  ///< With the empty ones. It is 0 in any other kind of file.

  /// Empty beyond the last cell.
  std::string_view at(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
  std::size_t filled() const;
  std::string_view first_filled() const;
};

struct Sheet {
  std::string title;      ///< Only a workbook's sheets have one.
  std::vector<Row> rows;  ///< Those that are not empty.

  std::size_t width() const;
};

/// Its limits hold for all the sheets that it builds, together.
class SheetBuilder {
 public:
  void set_cell(std::size_t column, std::string_view text);
  void end_row(std::size_t line, bool hidden = false, std::size_t cells_parted_by_commas = 0);
  Sheet take_sheet(std::string title);

  /// Once there is one, further cells are dropped.
  std::optional<Complaint> complaint() const;

 private:
  bool is_full() const;

  std::vector<Row> rows_;
  std::vector<std::string> cells_;
  std::size_t rows_built_ = 0;
  std::size_t cells_built_ = 0;  ///< With the empty ones that come before another in their row.
  std::size_t text_bytes_ = 0;
  bool too_wide_ = false;
};

/// Printable, and cut with an ellipsis after about `bytes` bytes.
std::string excerpt(std::string_view text, std::size_t bytes = 80);

}  // namespace ttt::sheets
