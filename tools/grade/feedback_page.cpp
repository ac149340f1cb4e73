#include "tools/grade/feedback_page.hpp"

#include <fmt/format.h>

#include <cmath>

#include "common/assets/assets.hpp"
#include "common/protocol/names.hpp"
#include "tools/exam/perfect_play.hpp"

namespace ttt::tools {
namespace {

/// All text goes through this.
std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable_lines(text)) {
    const bool is_markup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

// A cell is 10 units wide, and the numbers of the rows and columns lie in the margins.
std::string svg_mark(Mark mark, Cell cell) {
  if (mark == EMPTY) return "";
  if (mark == NOUGHT)
    return fmt::format(R"(<circle cx="{}" cy="{}" r="2.8"/>)", (10 * cell.col) + 5, (10 * cell.row) + 5);
  return fmt::format(R"(<path d="M{} {}m2.4 2.4l5.2 5.2m0-5.2l-5.2 5.2"/>)", 10 * cell.col, 10 * cell.row);
}

std::string svg_highlight(const char* kind, Cell cell) {
  return fmt::format(R"(<rect class="{}" x="{}.6" y="{}.6" width="8.8" height="8.8" rx="1"/>)", kind, 10 * cell.col,
                     10 * cell.row);
}

std::string picture_of(const Mistake& mistake) {
  const Rules& rules = mistake.board.rules();
  const int margin = std::max(rules.rows, rules.cols) > 6 ? 9 : 5;
  std::string svg =
      fmt::format(R"(<svg role="img" aria-label="{}" viewBox="-{} -{} {} {}" font-size="{}" stroke-width="0.8">)",
                  html_text(fmt::format("The board, row by row: {}", fmt::join(mistake.board.rows(), " / "))), margin,
                  margin, (10 * rules.cols) + margin + 1, (10 * rules.rows) + margin + 1, margin * 0.55);
  for (int row = 0; row < rules.rows; ++row)
    svg += fmt::format(R"(<text x="-{}" y="{}">{}</text>)", margin / 2.0, (10 * row) + 5, row);
  for (int col = 0; col < rules.cols; ++col)
    svg += fmt::format(R"(<text x="{}" y="-{}">{}</text>)", (10 * col) + 5, margin / 2.0, col);
  svg += R"(<path class="cell" d=")";
  for (int row = 0; row <= rules.rows; ++row) svg += fmt::format("M0 {}h{}", 10 * row, 10 * rules.cols);
  for (int col = 0; col <= rules.cols; ++col) svg += fmt::format("M{} 0v{}", 10 * col, 10 * rules.rows);
  svg += R"("/>)";

  if (!mistake.board.rule_set().small_boards(mistake.board).empty())
    svg += R"(<path class="cell" stroke-width="1.6" d="M0 30h90M0 60h90M30 0v90M60 0v90"/>)";

  if (!rules.is_plain()) {
    for (const Cell cell : mistake.board.legal_moves())
      svg += fmt::format(R"(<text x="{}" y="{}">·</text>)", (10 * cell.col) + 5, (10 * cell.row) + 5);
  }
  for (const Cell cell : mistake.better) svg += svg_highlight("better", cell);
  if (mistake.played && rules.contains(*mistake.played)) svg += svg_highlight("played", *mistake.played);
  for (int index = 0; index < rules.cells(); ++index)
    svg += svg_mark(mistake.board.at(rules.cell(index)), rules.cell(index));
  return svg + "</svg>";
}

std::string share_cells(double share) {
  return fmt::format(R"(<td>{:.0f}%</td><td><meter value="{:.3f}"></meter></td>)", 100 * share, share);
}

std::string mark_section(const Grade& grade, const Exam& exam) {
  if (grade.status == GradeStatus::not_graded) return "";
  std::string html =
      fmt::format("<p class=\"mark\">Mark: <b>{}</b> out of 100</p>\n", mark_of(grade.parts, exam.weights));
  if (grade.status != GradeStatus::ok) return html;
  html += "<table class=\"parts\"><thead><tr><th>Part</th><th>Result</th><th>Points</th></tr></thead><tbody>\n";
  for (const auto& [part, result] : grade.parts) {
    const double worth = worth_of(part, exam.weights);
    if (worth == 0) continue;
    // Rounded down, so that a part with a fault in it never looks whole.
    html += fmt::format("<tr><th>{}</th><td>{}</td><td>{:g}&nbsp;of&nbsp;{:g}</td></tr>\n", html_text(title_of(part)),
                        html_text(result.summary),
                        result.share < 1 ? std::floor(10 * worth * result.share) / 10 : std::round(10 * worth) / 10,
                        std::round(10 * worth) / 10);
  }
  return html + "</tbody></table>\n";
}

std::string scores_section(const Grade& grade, const Exam& exam) {
  if (grade.scores.empty()) return "";
  std::string html =
      "<h2>Games</h2>\n<table><thead><tr><th>Against</th><th>Won</th><th>Tied</th><th>Lost</th><th>Score</th></tr></"
      "thead><tbody>\n";
  for (const auto& [level, score] : grade.scores) {
    html += fmt::format("<tr><th>{}</th><td>{}</td><td>{}</td><td>{}</td>{}</tr>\n", word(level), score.wins,
                        score.ties, score.losses, share_cells(score.share()));
  }
  html += fmt::format("</tbody></table>\n<p class=\"quiet\">A tie counts as half a win.{}</p>\n",
                      is_three_by_three(exam.terms.rules)
                          ? " On this board best play ensures only a tie, so a tie costs no points."
                          : "");
  if (grade.level) html += fmt::format("<p>{}</p>\n", grade.level->text());
  if (grade.puzzles.empty()) return html;
  html += "<h2>Puzzles</h2>\n<table><thead><tr><th>Task</th><th>Solved</th><th>Score</th></tr></thead><tbody>\n";
  for (const auto& [theme, tally] : grade.puzzles) {
    html += fmt::format("<tr><th>{}</th><td>{} of {}</td>{}</tr>\n", html_text(task_of(theme, exam.terms.rules)),
                        tally.solved, tally.of, share_cells(static_cast<double>(tally.solved) / tally.of));
  }
  return html + "</tbody></table>\n";
}

/// With these, the lab can run a position again in which the bot went wrong.
std::string position_attributes(const Mistake& position) {
  const Board& board = position.board;
  if (board.win_or_tie() || (!position.played && position.better.empty() && !position.bot_failed)) return "";
  const auto cells_text = [](const auto& cells) {
    std::vector<std::string> texts;
    for (const Cell cell : cells) texts.push_back(fmt::format("{},{}", cell.row, cell.col));
    return joined(texts, " ");
  };
  return fmt::format(R"( data-board="{}" data-last="{}" data-better="{}")", fmt::join(board.rows(), "/"),
                     board.last() ? cells_text(std::array{*board.last()}) : "", cells_text(position.better));
}

std::string figures_of(const std::vector<Mistake>& positions, const char* size) {
  std::string html = fmt::format("<div class=\"mistakes {}\">\n", size);
  for (const Mistake& position : positions)
    html += fmt::format("<figure{}>{}<figcaption>{}</figcaption></figure>\n", position_attributes(position),
                        picture_of(position), html_text(position.caption));
  return html + "</div>\n";
}

std::string mistakes_section(const Grade& grade, const Exam& exam, bool is_practice) {
  const char* legend =
      R"(Your bot's move has a <b class="played">solid red</b> frame, and a better one a <b class="better">dashed green</b> frame.)";
  std::string html;
  if (!grade.losing_game.empty())
    html += fmt::format("<h2>How it can be beaten</h2>\n<p>{}</p>\n{}", legend, figures_of(grade.losing_game, "small"));
  if (!grade.mistakes.empty()) {
    html += fmt::format("<h2>Where it went wrong</h2>\n<p>Some examples. {}{}</p>\n{}", legend,
                        exam.terms.rules.is_plain() ? "" : " Each legal move has a dot.",
                        figures_of(grade.mistakes, exam.terms.rules.cols >= 9 ? "large" : ""));
  }
  if (!grade.wrong_games.empty())
    html +=
        "<h2>Games that it got wrong</h2>\n<p>Some examples. To see one, run your program, and type each box with "
        "Enter after it.</p>\n";
  for (const WrongGame& game : grade.wrong_games) {
    html += fmt::format("<h3>{}</h3>\n<p><kbd>{}</kbd></p>\n<p>{}</p>\n", html_text(game.title),
                        joined(game.keys, "</kbd> <kbd>"), html_text(game.complaint));
    if (!trimmed(game.last_output).empty())
      html += fmt::format("<details><summary>The end of what it printed</summary><pre>{}</pre></details>\n",
                          html_text(game.last_output));
  }
  const bool is_flawless =
      html.empty() && grade.status == GradeStatus::ok && exam.task == Task::bot && grade.verdict.empty();
  if (is_flawless)
    html = is_practice ? "<p>It made no wrong move in practice.</p>\n" : "<p>No wrong move was found.</p>\n";
  if (!is_practice || grade.status != GradeStatus::ok) return html;
  return html +
         "<p class=\"quiet\">The marked puzzles and games are secret. The examples and anything that it printed "
         "come from practice on others like them.</p>\n";
}

std::string printed_section(const Grade& grade) {
  if (trimmed(grade.printed).empty()) return "";
  return fmt::format("<details><summary>What it printed</summary><pre>{}</pre></details>\n", html_text(grade.printed));
}

std::string problems_section(const Grade& grade) {
  std::string html;
  if (grade.status == GradeStatus::not_graded) html += "<p>This was not graded, through no fault of yours.</p>\n";
  if (!grade.verdict.empty()) html += fmt::format("<p class=\"verdict\">{}</p>\n", html_text(grade.verdict));
  if (grade.status == GradeStatus::failed) html += "<p>It never finished a game.</p>\n";
  if (grade.status == GradeStatus::ok && grade.faults > 0)
    html += fmt::format("<p>Failures like this cost it {} of its games and puzzles.</p>\n", grade.faults);
  if (!grade.details.empty()) html += fmt::format("<pre>{}</pre>\n", html_text(grade.details));
  return html;
}

std::string flags_to_check(const Exam& exam) {
  if (exam.task == Task::game) return " --task game";
  const Rules& rules = exam.terms.rules;
  const Rules usual = rule_set_of(rules.variant).usual_rules({}, {});
  std::string flags = rules.is_plain() ? "" : fmt::format(" --variant {}", word(rules.variant));
  if (rules != usual)
    flags += fmt::format(" --size {}x{} --k {}{}", rules.rows, rules.cols, rules.k, rules.exact ? " --exact" : "");
  return flags;
}

std::string notes_section(const Grade& grade) {
  std::string html;
  for (const std::string& note : grade.notes) html += fmt::format("<p>{}</p>\n", html_text(note));
  return html;
}

std::string whole_page(const Grade& grade, const Exam& exam, bool is_practice, const std::string& about_seed) {
  const std::string program = grade.language ? fmt::format("{}, in {}. ", grade.program, word(*grade.language)) : "";
  const std::string sections = problems_section(grade) + mark_section(grade, exam) + notes_section(grade) +
                               mistakes_section(grade, exam, is_practice) + scores_section(grade, exam) +
                               printed_section(grade);
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}: feedback</title>
<style>
{1}</style>
<h1>{0}</h1>
<p class="quiet">{2}{3}.</p>
{4}<p class="quiet">{5} {6}{7}. To try your program yourself, run <code>ttt check{8}</code> with its file.</p>
</html>
)",
                     html_text(grade.pupil), find_asset("grade/feedback.css").value(), html_text(program),
                     html_text(describe(exam)), sections, page_signature, TTT_VERSION, about_seed,
                     flags_to_check(exam));
}

}  // namespace

std::string feedback_page(const Grade& grade, const Exam& exam) {
  return whole_page(grade, exam, false, fmt::format(", with the seed {}", exam.seed));
}

std::string assignment_feedback_page(const Grade& grade, const Exam& exam, bool is_practice) {
  return whole_page(grade, exam, is_practice, "");
}

}  // namespace ttt::tools
