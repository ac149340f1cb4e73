// The Screen, through ncurses.
#include "client/terminal/screen.hpp"

#include <langinfo.h>

#include <clocale>
#include <cstdlib>
#include <sstream>

#include "common/os/system.hpp"

#define NCURSES_NOMACROS
#include <curses.h>

namespace ttt::client {
namespace {

short pair_for(Mark mark) { return mark == NOUGHT ? 1 : 2; }

// If more characters follow an Escape at once, they are a key or a click that ncurses does not know, and not typing.
Key after_escape() {
  std::string rest;
  for (int code = wgetch(stdscr); code != ERR; code = wgetch(stdscr)) {
    rest += static_cast<char>(code);
    if (code >= '@' && (rest != "[" && rest != "O")) break;
  }
  if (rest.empty()) return {Key::Kind::cancel};
  Cell click;
  std::istringstream report(rest);
  report.ignore(4) >> click.col;
  report.ignore() >> click.row;
  const bool pressed = rest.starts_with("[<0;") && rest.ends_with('M') && !report.fail();
  return pressed ? Key{Key::Kind::click, 0, {click.row - 1, click.col - 1}} : Key{};
}

}  // namespace

struct Screen::Terminal {
  SCREEN* screen = nullptr;
  bool colour = false;
};

std::unique_ptr<Screen> Screen::open() {
  std::setlocale(LC_CTYPE, "");
  if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
  SCREEN* opened =
      os::variable("TERM").empty() || os::variable("TERM") == "dumb" ? nullptr : newterm(nullptr, stdout, stdin);
  if (opened == nullptr) return nullptr;

  std::unique_ptr<Screen> screen(new Screen);
  screen->terminal_ = std::make_unique<Terminal>(Terminal{opened, has_colors() && os::variable("NO_COLOR").empty()});
  if (tigetstr("cup") == nullptr) return nullptr;
  cbreak();
  noecho();
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(50);
  mouseinterval(0);
  mousemask(BUTTON1_PRESSED, nullptr);
  if (screen->terminal_->colour) {
    start_color();
    use_default_colors();
    init_pair(pair_for(NOUGHT), COLOR_CYAN, -1);
    init_pair(pair_for(CROSS), COLOR_RED, -1);
  }
  return screen;
}

Screen::~Screen() {
  endwin();
  delscreen(terminal_->screen);
}

int Screen::height() const { return getmaxy(stdscr); }
int Screen::width() const { return getmaxx(stdscr); }

void Screen::start_frame() { werase(stdscr); }

void Screen::put_fitted(int line, int column, const std::string& text, Style style) {
  const attr_t attributes = (style.bold ? A_BOLD : 0) | (style.dim ? A_DIM : 0) | (style.inverse ? A_REVERSE : 0);
  wattr_set(stdscr, attributes, terminal_->colour && style.colour != EMPTY ? pair_for(style.colour) : short{0},
            nullptr);
  mvwaddstr(stdscr, line, column, text.c_str());
}

void Screen::finish_frame(int cursor_line, int cursor_column) {
  wmove(stdscr, cursor_line, cursor_column);
  wrefresh(stdscr);
}

std::optional<Key> Screen::key() {
  using Kind = Key::Kind;
  const int code = wgetch(stdscr);
  switch (code) {
    case ERR: return std::nullopt;
    case KEY_UP: return Key{Kind::arrow, 0, {-1, 0}};
    case KEY_DOWN: return Key{Kind::arrow, 0, {1, 0}};
    case KEY_LEFT: return Key{Kind::arrow, 0, {0, -1}};
    case KEY_RIGHT: return Key{Kind::arrow, 0, {0, 1}};
    case KEY_ENTER: return Key{Kind::enter};
    case KEY_BACKSPACE: return Key{Kind::erase};
    case 27: return after_escape();
    case KEY_MOUSE:
      if (MEVENT event{}; getmouse(&event) == OK && (event.bstate & BUTTON1_PRESSED) != 0)
        return Key{Kind::click, 0, {event.y, event.x}};
      return Key{};
    default: return key_for_character(code);
  }
}

}  // namespace ttt::client
