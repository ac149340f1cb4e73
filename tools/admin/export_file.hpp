// Writes a report as CSV or JSON, to a new file or to standard output.
#pragma once

#include "common/sheets/export.hpp"

namespace ttt::client {

struct ExportOptions {
  std::string output;
  bool semicolons = false;

  sheets::Dialect dialect() const { return semicolons ? sheets::Dialect::semicolons : sheets::Dialect::commas; }
};

void export_csv(const sheets::Rows& rows, const ExportOptions& options);
void export_json(const Message& message, const ExportOptions& options);

}  // namespace ttt::client
