// Writes a report as CSV or JSON, to a new file or to standard output.
#pragma once

#include "client/terminal/output.hpp"
#include "common/sheets/export.hpp"

namespace ttt::tools {

struct ExportOptions {
  std::string output;
  bool semicolons = false;

  sheets::Dialect dialect() const { return semicolons ? sheets::Dialect::semicolons : sheets::Dialect::commas; }
};

/// Writes the server's answer if the output is JSON, and otherwise the rows that were made of it.
void export_report(const Message& answer, const sheets::Rows& rows, const ExportOptions& options,
                   const client::Output& output);

}  // namespace ttt::tools
