#include "client/matches/sgf.hpp"

#include <fmt/core.h>

#include "common/protocol/names.hpp"

namespace ttt::client {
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

}  // namespace ttt::client
