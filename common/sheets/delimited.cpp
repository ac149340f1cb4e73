#include "common/sheets/delimited.hpp"

#include <csv.h>
#include <fmt/core.h>

namespace ttt::sheets {
namespace {

struct Splitting {
  char delimiter = 0;
  SheetBuilder builder;
  std::size_t line = 1;
  std::size_t column = 0;
  int last_ending = 0;
};

void on_csv_cell(void* bytes, std::size_t size, void* data) {
  Splitting& splitting = *static_cast<Splitting*>(data);
  splitting.builder.set_cell(splitting.column++, {static_cast<char*>(bytes), size});
}

void on_csv_line_end(int ending, void* data) {
  Splitting& splitting = *static_cast<Splitting*>(data);
  const bool second_half_of_crlf = ending == '\n' && splitting.last_ending == '\r' && splitting.column == 0;
  const std::size_t parted_by_commas = splitting.delimiter == ',' ? splitting.column : 0;
  if (splitting.column > 0)
    splitting.builder.end_row({.line = splitting.line, .cells_parted_by_commas = parted_by_commas});
  if (!second_half_of_crlf) ++splitting.line;
  splitting.column = 0;
  splitting.last_ending = ending;
}

}  // namespace

SheetBuilder split_text(std::string_view text, char delimiter) {
  Splitting splitting{.delimiter = delimiter};
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  csv_set_blk_size(&parser, text.size() + 2);  // So that a long cell is not copied again and again as it grows.
  csv_parse(&parser, text.data(), text.size(), on_csv_cell, on_csv_line_end, &splitting);
  csv_parse(&parser, "\n", 1, on_csv_cell, on_csv_line_end, &splitting);
  if (parser.quoted != 0) {
    splitting.builder.problem = {Cause::unreadable,
                                 fmt::format("A cell in row {} opens a quote that is never closed.", splitting.line)};
  }
  csv_free(&parser);
  return std::move(splitting.builder);
}

}  // namespace ttt::sheets
