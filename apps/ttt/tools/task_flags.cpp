#include "apps/ttt/tools/task_flags.hpp"

#include <fmt/core.h>

#include "common/os/files.hpp"
#include "common/protocol/names.hpp"
#include "common/protocol/ready_tasks.hpp"
#include "common/sheets/encoding.hpp"
#include "tools/exam/scheme.hpp"
#include "tools/runner/languages/source_players.hpp"

namespace ttt::commands {
namespace {

std::string within_limit(std::string text, const std::string& flag, std::size_t most) {
  if (text.size() > most) throw std::invalid_argument(fmt::format("the file of {} may have {} bytes", flag, most));
  return text;
}

std::string text_of_file(const std::string& path, const std::string& flag, std::size_t most) {
  // UTF-16 takes up to twice as many bytes.
  const auto text = sheets::decode_text(within_limit(os::read_file(path, (4 * most) + 1), flag, 4 * most), "");
  if (!text) throw std::runtime_error(fmt::format("{}: {} Save it as plain text, in UTF-8", path, text.error().text));
  if (text->find('\0') != std::string::npos)
    throw std::runtime_error(path + " is not plain text. Save it as that, in UTF-8");
  std::string lines;
  for (std::size_t at = 0; at < text->size(); ++at) {
    if (text->compare(at, 2, "\r\n") != 0) lines += (*text)[at] == '\r' ? '\n' : (*text)[at];
  }
  return within_limit(lines, flag, most);
}

const message::ReadyTask* ready_task_named(const std::string& name) {
  const auto found = std::ranges::find(ready_tasks(), name, &message::ReadyTask::name);
  return found != ready_tasks().end() ? &*found : nullptr;
}

}  // namespace

void TextAndDueFlags::add_to(cli::Command& command) {
  command.add_option("--text", "FILE", text_file, "What the pupils are to do, as plain text");
  command.add_option("--due", "TIME", due_time, R"(Such as "2027-01-15 16:00", a date alone, or never)");
}

std::optional<std::string> TextAndDueFlags::text() const {
  if (text_file.empty()) return std::nullopt;
  return text_of_file(text_file, "--text", limits::task_text_bytes);
}

std::optional<std::int64_t> TextAndDueFlags::due() const {
  if (!due_time) return std::nullopt;
  if (due_time == "never") return 0;
  if (const auto time = tools::read_local_time(*due_time)) return time;
  throw std::invalid_argument(fmt::format(
      R"(--due needs a time such as "2027-01-15 16:00", or a date such as 2027-01-15, and not "{}")", *due_time));
}

void TaskFlags::add_to(cli::Command& command) {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all;
    for (const message::ReadyTask& task : ready_tasks()) all.emplace_back(task.name);
    return all;
  }();
  command.add_option("--ready", "TASK", ready, "A task that is ready to use: " + joined(names, ", ")).one_of(names);
  words.add_to(command);
  marking.add_to(command, "Chooses the marked puzzles and games (default: a secret one)");
}

std::optional<std::string> TaskFlags::text() const {
  const message::ReadyTask* task = ready_task_named(ready);
  return task != nullptr && words.text_file.empty() ? task->text : words.text();
}

Scheme TaskFlags::scheme() const {
  const tools::ExamSettings given = marking.marking_settings();
  const message::ReadyTask* task = ready_task_named(ready);
  Scheme scheme = task != nullptr ? task->scheme : Scheme();
  const TermsFields typed = marking.terms.fields();
  if (typed.rows || typed.cols || typed.k || typed.exact || typed.variant) scheme.terms = typed;
  scheme.terms.clock = typed.clock;
  scheme.terms.games = typed.games;
  scheme.terms.openings = given.opening_plies;
  scheme.task = given.task;
  if (given.start_time) scheme.start_ms = static_cast<int>(given.start_time->count());
  if (!marking.weights.empty()) scheme.weights = marking.weights;
  if (!marking.puzzles.empty()) scheme.puzzles = marking.themes();
  if (marking.seed > std::uint64_t{std::numeric_limits<std::int64_t>::max()})
    throw std::invalid_argument("--seed is too large");
  if (marking.seed) scheme.seed = static_cast<std::int64_t>(*marking.seed);
  if (!marking.positions.empty())
    scheme.positions = text_of_file(marking.positions, "--positions", limits::positions_bytes);
  if (const auto adapter = tools::wish_for(marking.adapter, given.task == Task::game).adapter) {
    scheme.adapter = within_limit(adapter->source, "--adapter", limits::adapter_bytes);
    scheme.adapter_name = os::file_name(marking.adapter);
  }
  try {
    tools::check_weights(tools::settings_in(scheme));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(marking.positions + ": " + error.what());
  }
  return scheme;
}

}  // namespace ttt::commands
