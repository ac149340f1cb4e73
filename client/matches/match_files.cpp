#include "client/matches/match_files.hpp"

#include <fmt/chrono.h>

#include "client/bots/gomocup_words.hpp"
#include "client/matches/saved_match.hpp"
#include "client/matches/sgf.hpp"
#include "common/os/files.hpp"
#include "common/os/folders.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

void append_to(std::ofstream& file, const std::string& path, const std::string& text) {
  if (file.is_open() && !(file << text << std::flush))
    throw std::runtime_error("could not write every game to " + path);
}

void check_is_among(const std::string& sgf_path, const std::string& games) {
  std::ifstream file = os::open_to_read(sgf_path);
  std::string first_game;
  std::getline(file, first_game);
  // What comes before the board's size has the version of ttt, which may have changed.
  const auto size = first_game.find("SZ[");
  const bool is_sgf = first_game.starts_with("(;") || os::file_status(sgf_path).size == 0;
  if (!is_sgf || games.find(first_game.substr(size == std::string::npos ? 0 : size)) == std::string::npos)
    throw std::runtime_error(sgf_path + " is not of this match, and was left as it is");
}

}  // namespace

MatchFiles::MatchFiles(MatchPaths paths, MatchPlan& plan, MatchGames& games) : paths_(std::move(paths)), plan_(plan) {
  const bool resuming = paths_.resume && os::exists(paths_.save);
  for (const std::string& path : {paths_.save, paths_.sgf, paths_.log}) {
    if (resuming || path.empty() || !os::exists(path) || os::file_status(path).size == 0) continue;
    throw std::runtime_error(path + " exists already, and was left as it is" +
                             (path == paths_.save ? ". See --resume" : ""));
  }
  if (!paths_.save.empty()) {
    saved_ = os::open_to_append(paths_.save);
    lock_ = os::FileLock::try_lock(paths_.save);
    if (!lock_) throw std::runtime_error("another match is writing to " + paths_.save);
  }
  if (resuming) {
    SavedMatch saved = read_saved_match(paths_.save, plan);
    os::shorten_file(paths_.save, saved.whole_bytes);
    plan.seed = saved.seed.value_or(plan.seed);
    games = std::move(saved.games);
  }
  if (!paths_.sgf.empty()) {
    // It is written afresh, since the match may have been killed between its two files.
    std::string earlier;
    for (const auto& [id, game] : games) earlier += sgf_with_names(game);
    if (os::exists(paths_.sgf)) check_is_among(paths_.sgf, earlier);
    os::replace_file(paths_.sgf, earlier);
    sgf_ = os::open_to_append(paths_.sgf);
  }
  if (!paths_.log.empty()) log_ = os::open_to_append(paths_.log);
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

}  // namespace ttt::client
