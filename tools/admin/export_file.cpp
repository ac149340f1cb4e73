#include "tools/admin/export_file.hpp"

#include <iostream>

#include "common/os/console.hpp"
#include "common/os/files.hpp"
#include "common/protocol/codec.hpp"

namespace ttt::client {
namespace {

void write_export(const std::string& text, const ExportOptions& options) {
  if (!options.output.empty()) return os::write_new_file(options.output, text);
  if (!(std::cout << text << std::flush)) throw std::runtime_error("the export could not be written");
}

}  // namespace

void export_csv(const sheets::Rows& rows, const ExportOptions& options) {
  const bool to_file = !options.output.empty() || os::Console::is_file(os::Standard::output);
  write_export(std::string(to_file ? sheets::byte_order_mark : "") + sheets::to_csv(rows, options.dialect()), options);
}

void export_json(const Message& message, const ExportOptions& options) {
  write_export(encode(message) + '\n', options);
}

}  // namespace ttt::client
