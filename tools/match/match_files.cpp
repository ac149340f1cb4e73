#include "tools/match/match_files.hpp"

#include <fmt/chrono.h>

#include <limits>
#include <regex>

#include "common/os/files.hpp"
#include "common/os/folders.hpp"
#include "common/protocol/names.hpp"
#include "tools/match/saved_match.hpp"
#include "tools/match/sgf.hpp"
#include "tools/runner/bots/gomocup_words.hpp"

namespace ttt::tools {
namespace {

void append_to(std::ofstream& file, const std::string& path, const std::string& text) {
  if (file.is_open() && !(file << text << std::flush))
    throw std::runtime_error("could not write every game to " + path);
}

bool has_contents(const std::string& path) {
  return !path.empty() && os::exists(path) && os::file_status(path).size > 0;
}

std::runtime_error not_of_this_match(const std::string& path) {
  return std::runtime_error(path + " is not of this match, and was left as it is");
}

bool begins_as_a_log(const std::string& path) {
  return std::regex_search(os::read_file(path, 64), std::regex(R"(^\d{4}-\d\d-\d\dT[\d:.]{12}Z game \d)"));
}

void check_are_apart(const MatchPaths& paths) {
  for (const auto& [one, another] :
       {std::pair(paths.save, paths.sgf), {paths.save, paths.log}, {paths.sgf, paths.log}}) {
    if (os::is_same_file(one, another))
      throw std::invalid_argument(one + " is named twice. --save, --sgf and --log each need a file of their own");
  }
}

}  // namespace

// Every file is checked before any is changed.
MatchFiles::MatchFiles(MatchPaths paths, MatchPlan& plan, MatchGames& games) : paths_(std::move(paths)), plan_(plan) {
  const bool resuming = paths_.resume && os::exists(paths_.save);
  for (const std::string& path : {paths_.save, paths_.sgf, paths_.log}) {
    if (resuming || !has_contents(path)) continue;
    throw std::runtime_error(path + " exists already, and was left as it is" +
                             (path == paths_.save ? ". See --resume" : ""));
  }
  if (!paths_.save.empty()) {
    saved_ = os::open_to_append(paths_.save);
    lock_ = os::FileLock::try_lock(paths_.save);
    if (!lock_) throw std::runtime_error("another match is writing to " + paths_.save);
  }
  SavedMatch saved = resuming ? read_saved_match(paths_.save, plan) : SavedMatch();
  plan.seed = saved.seed.value_or(plan.seed);
  games = std::move(saved.games);
  const std::string missing_sgf = sgf_to_add(games);
  if (has_contents(paths_.log) && !begins_as_a_log(paths_.log)) throw not_of_this_match(paths_.log);
  if (!paths_.sgf.empty()) sgf_ = os::open_to_append(paths_.sgf);
  if (!paths_.log.empty()) log_ = os::open_to_append(paths_.log);
  check_are_apart(paths_);

  if (resuming) os::shorten_file(paths_.save, saved.whole_bytes);
  if (saved.lacks_newline) append_to(saved_, paths_.save, "\n");
  append_to(sgf_, paths_.sgf, missing_sgf);
}

// The match may have been killed between its two files, or have had no SGF file until now.
std::string MatchFiles::sgf_to_add(const MatchGames& games) const {
  if (paths_.sgf.empty()) return "";
  std::vector<std::string> lines;
  for (const auto& [id, game] : games) lines.push_back(sgf_with_names(game));
  const std::string file =
      has_contents(paths_.sgf) ? os::read_file(paths_.sgf, std::numeric_limits<std::size_t>::max()) : "";
  auto missing = sgf_missing_from(file, lines);
  if (!missing) throw not_of_this_match(paths_.sgf);
  return std::move(*missing);
}

std::string MatchFiles::sgf_with_names(const MatchGame& game) const {
  ByMark<std::string> names = game.record.players;
  const ByMark<std::string> own{gomocup::name_in_about(game.about.nought), gomocup::name_in_about(game.about.cross)};
  for (const Mark mark : both_marks) {
    if (!plan_.players[game.players[mark]].name && !own[mark].empty() && own.nought != own.cross)
      names[mark] = own[mark];
  }
  return sgf_of(game, names);
}

void MatchFiles::add_game(const MatchGame& game) {
  if (saved_.is_open()) append_to(saved_, paths_.save, saved_line(plan_, game));
  if (sgf_.is_open()) append_to(sgf_, paths_.sgf, sgf_with_names(game));
  const std::lock_guard lock(log_mutex_);
  append_to(log_, paths_.log, "");
}

void MatchFiles::add_line(GameId game, std::size_t player, bool to_program, std::string_view line) {
  const std::lock_guard lock(log_mutex_);
  const auto time = std::chrono::floor<Millis>(std::chrono::system_clock::now().time_since_epoch()).count();
  log_ << fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z game {} {} {} {}\n",
                      fmt::gmtime(static_cast<std::time_t>(time / 1000)), time % 1000, game, plan_.names[player],
                      to_program ? "<-" : "->", printable(trimmed(line)))
       << std::flush;
}

}  // namespace ttt::tools
