// Prints and exports what the server answers to `ttt class` and `ttt tournament`.
#pragma once

#include <span>

#include "client/terminal/output.hpp"
#include "common/sheets/export.hpp"

namespace ttt::tools {

// These print nothing if the output is JSON.
void print_members(std::span<const message::Member> members, const client::Output& output);
void print_ladder(const message::Ladder& answer, const client::Output& output);
void print_rating(const message::OwnRating& own, const client::Output& output);
void print_standings(const message::Standings& standings, const client::Output& output, bool cross = false);

struct ExportOptions {
  std::string output;
  bool semicolons = false;

  sheets::Dialect dialect() const { return semicolons ? sheets::Dialect::semicolons : sheets::Dialect::commas; }
};

/// Writes the server's answer if the output is JSON, and otherwise the rows that were made of it.
void export_report(const Message& answer, const sheets::Rows& rows, const ExportOptions& options,
                   const client::Output& output);

}  // namespace ttt::tools
