#include "tools/match/sgf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/protocol/names.hpp"

namespace ttt::tools {
namespace {

std::string sgf_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (c == ']' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

char sgf_letter(int index) { return static_cast<char>(index < 26 ? 'a' + index : 'A' + index - 26); }

std::string sgf_result(const MatchGame& game) {
  const Mark won = winner(game.result());
  if (won == EMPTY) return "0";
  const std::string side = won == NOUGHT ? "B+" : "W+";
  if (!game.fault) return side + '1';
  if (game.fault->reason == Reason::resign) return side + 'R';
  return side + (game.fault->reason == Reason::time ? 'T' : 'F');
}

std::string_view from_size_on(std::string_view line) {
  return trimmed(line.substr(std::min(line.find("SZ["), line.size())));
}

/// A line without the version of ttt and the game's comment, whose wording may differ from one release to the next.
std::string identity_of(std::string_view line) {
  line = from_size_on(line);
  const auto comment = std::min(line.rfind("]GC["), line.size());
  return fmt::format("{}{}", line.substr(0, comment), line.substr(std::min(line.find("];", comment), line.size())));
}

}  // namespace

std::string sgf_of(const MatchGame& game, const ByMark<std::string>& names) {
  const message::Record& record = game.record;
  const Rules& rules = record.rules;
  const std::string size =
      rules.rows == rules.cols ? std::to_string(rules.rows) : fmt::format("{}:{}", rules.cols, rules.rows);
  std::string text =
      fmt::format("(;FF[4]GM[4]CA[UTF-8]AP[ttt:" TTT_VERSION "]SZ[{}]RU[{:d}]GN[{}]PB[{}]PW[{}]RE[{}]GC[{}]", size,
                  rules.exact, record.game, sgf_text(names.nought), sgf_text(names.cross), sgf_result(game),
                  sgf_text(describe(terms_of(record))));
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    const Cell cell = record.moves[ply];
    const std::string comment =
        ply < game.opening_plies ? "opening" : fmt::format("{} ms", record.move_times_ms.at(ply).count());
    text +=
        fmt::format(";{}[{}{}]C[{}]", ply % 2 == 0 ? 'B' : 'W', sgf_letter(cell.col), sgf_letter(cell.row), comment);
  }
  return text + ")\n";
}

std::optional<std::string> sgf_missing_from(std::string_view file, const std::vector<std::string>& games) {
  std::set<std::string> present;
  for (std::size_t start = 0; start < file.size();) {
    const std::size_t end = std::min(file.find('\n', start), file.size());
    present.insert(identity_of(file.substr(start, end - start)));
    start = end + 1;
  }
  std::vector<std::string_view> missing;
  for (const std::string& game : games) {
    if (!present.contains(identity_of(game))) missing.emplace_back(game);
  }
  const std::string_view unended = file.substr(file.rfind('\n') + 1);
  const auto cut_off = std::ranges::find_if(
      missing, [&](std::string_view game) { return !unended.empty() && game.starts_with(unended); });
  const bool is_only_cut_off = cut_off != missing.end() && unended == file && !from_size_on(file).empty();
  if (!file.empty() && missing.size() == games.size() && !is_only_cut_off) return std::nullopt;

  std::string text = unended.empty() ? "" : "\n";
  if (cut_off != missing.end()) {
    text = cut_off->substr(unended.size());
    missing.erase(cut_off);
  }
  for (const std::string_view game : missing) text += game;
  return text;
}

}  // namespace ttt::tools
