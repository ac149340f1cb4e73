#include "tools/admin/export_file.hpp"

#include <iostream>

#include "common/os/console.hpp"
#include "common/os/files.hpp"
#include "common/protocol/codec.hpp"

namespace ttt::tools {

void export_report(const Message& answer, const sheets::Rows& rows, const ExportOptions& options,
                   const client::Output& output) {
  std::string text;
  if (output.json) {
    text = encode(answer) + '\n';
  } else {
    if (!options.output.empty() || os::Console::is_file(os::Standard::output)) text = sheets::byte_order_mark;
    text += sheets::to_csv(rows, options.dialect());
  }
  if (!options.output.empty()) {
    os::write_new_file(options.output, text);
  } else if (!(std::cout << text << std::flush)) {
    throw std::runtime_error("the export could not be written");
  }
}

}  // namespace ttt::tools
