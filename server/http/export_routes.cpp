#include "server/http/export_routes.hpp"

#include "common/protocol/codec.hpp"
#include "common/protocol/limits.hpp"
#include "common/sheets/assignment_files.hpp"
#include "common/sheets/export.hpp"
#include "common/sheets/file_names.hpp"
#include "common/sheets/zip_writer.hpp"

namespace ttt::server {
namespace {

// Parsed JSON takes up to 80 bytes for each of its brackets, colons and commas.
constexpr std::ptrdiff_t most_json_marks = 1'800'000;

Expected<Message, WebResponse> posted_message(const WebRequest& request) {
  const auto is_mark = [](char c) { return c == '{' || c == '[' || c == ':' || c == ','; };
  if (std::ranges::count_if(request.body, is_mark) > most_json_marks)
    return refusal(413, "That is too much for the server to turn into CSV.");
  const auto decoded = decode_message(request.body);
  return decoded ? *decoded : Message(message::Unknown{});
}

sheets::Dialect dialect_for(const WebRequest& request) {
  return request.parameter("semicolons") == "1" ? sheets::Dialect::semicolons : sheets::Dialect::commas;
}

std::string csv_file(const sheets::Rows& rows, sheets::Dialect dialect) {
  return std::string(sheets::byte_order_mark) + sheets::to_csv(rows, dialect);
}

std::optional<sheets::Rows> rows_of(const Message& message, sheets::Dialect dialect) {
  if (const auto* standings = message.as<message::Standings>()) return sheets::standings_rows(*standings, dialect);
  if (const auto* results = message.as<message::Results>()) return sheets::games_rows(*results);
  if (const auto* report = message.as<message::ClassReport>()) return sheets::report_rows(*report);
  if (const auto* marks = message.as<message::AssignmentResults>()) return sheets::assignment_rows(*marks, dialect);
  return std::nullopt;
}

}  // namespace

WebResponse post_csv(const WebRequest& request) {
  const auto posted = posted_message(request);
  if (!posted) return posted.error();
  const auto rows = rows_of(*posted, dialect_for(request));
  if (!rows) return refusal(422, "Send a standings, results, class_report or assignment_results message.");
  return respond(200, "text/csv; charset=utf-8", csv_file(*rows, dialect_for(request)));
}

WebResponse post_hand_ins_zip(const WebRequest& request, Archive& archive) {
  const auto posted = posted_message(request);
  if (!posted) return posted.error();
  const auto* results = posted->as<message::AssignmentResults>();
  if (results == nullptr) return refusal(422, "Send an assignment_results message.");
  const sheets::Dialect dialect = dialect_for(request);
  std::map<std::string, std::string> files{
      {"marks.csv", csv_file(sheets::assignment_rows(*results, dialect), dialect)}};
  std::size_t bytes = 0;
  for (const auto& [entry, folder] : sheets::folders_of(*results)) {
    const std::string contents = archive.coursework().file(*entry.hand_in_id).value_or("");
    const std::string page = archive.coursework().feedback_page(*entry.hand_in_id).value_or("");
    bytes += contents.size() + page.size();
    if (bytes > limits::zipped_hand_ins_bytes)
      return refusal(413, "That is too much for the server to put in one file.");
    if (!contents.empty()) files["hand-ins/" + folder + '/' + sheets::safe_file_name(entry.hand_in)] = contents;
    if (!page.empty()) files["feedback/" + folder + ".html"] = page;
  }
  const auto zip = std::make_shared<const std::string>(sheets::zip_of(files));
  WebResponse response = respond(200, "application/zip", "");
  response.download = Download{*zip, zip};
  return response;
}

}  // namespace ttt::server
