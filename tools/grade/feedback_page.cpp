#include "tools/grade/feedback_page.hpp"

#include <fmt/format.h>

#include "common/assets/assets.hpp"
#include "common/protocol/names.hpp"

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

  for (const Cell cell : mistake.better) svg += svg_highlight("better", cell);
  if (mistake.played && rules.contains(*mistake.played)) svg += svg_highlight("played", *mistake.played);
  for (int index = 0; index < rules.cells(); ++index)
    svg += svg_mark(mistake.board.at(rules.cell(index)), rules.cell(index));
  return svg + "</svg>";
}

std::string share_cells(double share) {
  return fmt::format(R"(<td>{:.0f}%</td><td><meter value="{:.3f}"></meter></td>)", 100 * share, share);
}

std::string scores_section(const Grade& grade, const Exam& exam) {
  if (grade.status != GradeStatus::ok) return "";
  std::string html =
      "<h2>Games</h2>\n<table><thead><tr><th>Against</th><th>Won</th><th>Tied</th><th>Lost</th><th>Score</th></tr></"
      "thead><tbody>\n";
  for (const auto& [level, score] : grade.scores) {
    html += fmt::format("<tr><th>{}</th><td>{}</td><td>{}</td><td>{}</td>{}</tr>\n", word(level), score.wins,
                        score.ties, score.losses, share_cells(score.share()));
  }
  html += fmt::format(
      "</tbody></table>\n<p class=\"quiet\">A tie counts as half a win.{}</p>\n",
      exam.terms.rules.cells() <= 16 ? " On this board hard is perfect, so 50% against it is the best possible." : "");
  if (grade.puzzles.empty()) return html;
  html += "<h2>Puzzles</h2>\n<table><thead><tr><th>Task</th><th>Solved</th><th>Score</th></tr></thead><tbody>\n";
  for (const auto& [theme, tally] : grade.puzzles) {
    html += fmt::format("<tr><th>{}</th><td>{} of {}</td>{}</tr>\n", html_text(task_of(theme)), tally.solved, tally.of,
                        share_cells(static_cast<double>(tally.solved) / tally.of));
  }
  return html + "</tbody></table>\n";
}

std::string mistakes_section(const Grade& grade, const Exam& exam) {
  if (grade.mistakes.empty()) return grade.status == GradeStatus::ok ? "<p>No wrong move was found.</p>\n" : "";
  std::string html = fmt::format(
      "<h2>Where it went wrong</h2>\n<p>Some examples. Your bot's move has a <b class=\"played\">solid red</b> frame, "
      "and a "
      "better one a <b class=\"better\">dashed green</b> frame.</p>\n<div class=\"mistakes{}\">\n",
      exam.terms.rules.cols > 9 ? " large" : "");
  for (const Mistake& mistake : grade.mistakes)
    html += fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n", picture_of(mistake),
                        html_text(mistake.caption));
  return html + "</div>\n";
}

std::string problems_section(const Grade& grade) {
  std::string html;
  if (grade.status == GradeStatus::not_graded) html += "<p>This was not graded, through no fault of yours.</p>\n";
  if (!grade.verdict.empty()) html += fmt::format("<p class=\"verdict\">{}</p>\n", html_text(grade.verdict));
  if (grade.status == GradeStatus::failed) html += "<p>It never finished a game.</p>\n";
  if (grade.status == GradeStatus::ok && grade.faults > 0)
    html += fmt::format("<p>Failures like this cost it {} of its games and puzzles.</p>\n", grade.faults);
  if (!grade.details.empty()) html += fmt::format("<pre>{}</pre>\n", html_text(grade.details));
  for (const std::string& note : grade.notes) html += fmt::format("<p>{}</p>\n", html_text(note));
  return html;
}

}  // namespace

std::string feedback_page(const Grade& grade, const Exam& exam) {
  const std::string program = grade.language ? fmt::format("{}, in {}. ", grade.program, word(*grade.language)) : "";
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}: feedback</title>
<style>
{1}</style>
<h1>{0}</h1>
<p class="quiet">{2}{3} against each opponent.</p>
{4}{5}{6}<p class="quiet">{9} {7}, with the seed {8}. To try your bot yourself, run <code>ttt check</code> with its file.</p>
</html>
)",
                     html_text(grade.pupil), find_asset("grade/feedback.css").value(), html_text(program),
                     html_text(describe(exam.terms)), problems_section(grade), scores_section(grade, exam),
                     mistakes_section(grade, exam), TTT_VERSION, exam.seed, page_signature);
}

}  // namespace ttt::tools
