// The view that takes over the whole terminal. It keeps a Scene up to date, and makes lines out of keys and clicks.
#include "client/terminal/drawing.hpp"
#include "client/terminal/phrases.hpp"
#include "client/terminal/scene.hpp"
#include "client/terminal/standings.hpp"
#include "client/terminal/view.hpp"
#include "common/os/console.hpp"
#include "common/os/event_loop.hpp"
#include "common/os/interrupts.hpp"

namespace ttt::client {
namespace {

using Kind = Key::Kind;

constexpr std::size_t longest_typed_line = 40;
constexpr std::size_t most_news = 24;
constexpr Millis final_position_time{3000};
/// A mark takes this long on its way to its cell. It goes straight there if a clock shows less than the second time.
constexpr Millis moving_mark_time{180};
constexpr Millis short_of_time{5000};

class ScreenView final : public View {
 public:
  ScreenView(std::unique_ptr<Screen> screen, Role role) : screen_(std::move(screen)), role_(role) {}

  // The board and the last words are printed again once the terminal has its own screen back.
  ~ScreenView() override {
    screen_.reset();
    if (game_under_review_) scene_.state = game_under_review_;
    const auto plain = open_plain_view();
    plain->use_notation(notation_);
    if (const auto& latest = next_game_ ? next_game_ : scene_.state) plain->show(*latest);
    plain->conclude(last_words_);
  }

  bool attended() const override { return true; }
  bool is_full_screen() const override { return true; }
  void ask_for_move() override {}
  void conclude(const std::vector<std::string>& lines) override { last_words_ = lines; }
  bool input_ended() const override { return false; }
  Wait wait() const override {
    return {[] { return os::Console::get().has_keys(); }, Millis(100)};
  }

  // In a series the next game starts at once. The final position of the last one stays on the screen for a moment,
  // but never for more than a fifth of the time on the new game's clock.
  void show(const message::State& state) override {
    state_came_at_ = now();
    const bool follows_at_once = scene_.state && scene_.state->result && scene_.state->game != state.game &&
                                 (scene_.state->more.value_or(false) || scene_.state->tournament);
    if (!follows_at_once) {
      put_on_show(state);
      return;
    }
    if (!next_game_) {
      const Millis left = state.time_ms ? state.time_ms->nought : Millis::max();
      next_game_at_ = shown_at_ + std::min(final_position_time, left / 5);
      if (role_ == Role::player) say("The next game has begun. Press a key to see it.");
    }
    next_game_ = state;
    next_games_news_.clear();
    redraw();
  }

  void start_page() override {
    scene_.advice.clear();
    if (!scene_.state) return;  // With no board there is room for all.
    scene_.news.clear();
    scene_.news_comes_first = true;
  }

  void point_at(Cell cell) override {
    if (scene_.state && scene_.state->rules.contains(cell)) scene_.cursor = cell;
  }

  void show(const message::Presence& presence, const std::string& name) override {
    if (std::exchange(clock_stopped_, presence.clock_stopped.value_or(false))) state_came_at_ = now();
    say(phrases::presence(presence, name));
  }

  void show(const message::Clocks& clocks) override {
    auto& state = next_game_ ? next_game_ : scene_.state;
    if (!state || state->game != clocks.game) return;
    state->time_ms = clocks.time_ms;
    state->paused = clocks.paused ? std::optional(true) : std::nullopt;
    state_came_at_ = now();
    redraw();
  }

  void show(const message::Standings& standings) override {
    TextGrid grid = standings_table(standings.standings);
    for (auto& row : grid) row.resize(3);
    scene_.standings = lines_of(grid);
    redraw();
  }

  void show_identity(const std::string& text) override {
    scene_.identity = text;
    redraw();
  }

  void say(const std::string& text) override {
    if (scene_.news.size() >= most_news) scene_.news.erase(scene_.news.begin());
    scene_.news.push_back(text);
    if (next_game_ && next_games_news_.size() < most_news) next_games_news_.push_back(text);
    redraw();
  }

  void advise(const std::vector<std::string>& lines) override {
    scene_.advice = lines;
    redraw();
  }

  void show_actions(const Actions& actions) override {
    if (std::exchange(actions_, actions) != actions) redraw();
  }

  void use_notation(Notation notation) override { notation_ = notation; }

  void show(const ReviewPage& page) override {
    if (!scene_.review) {
      game_under_review_ = scene_.state;
      scene_.news.clear();
      scene_.advice.clear();
      scene_.news_comes_first = false;
    }
    const bool shows_mark_moving = has_time_to_move_mark(page.state);
    scene_.review = page;
    scene_.state = page.state;
    scene_.cursor = page.state.last.value_or(Cell{page.state.rules.rows / 2, page.state.rules.cols / 2});
    shown_at_ = now();
    if (shows_mark_moving) move_mark_along(drawing_for(page.state.rules).path_of_last_mark(page.state));
    redraw();
  }

  void close_review() override {
    scene_.review.reset();
    scene_.state = std::exchange(game_under_review_, std::nullopt);
    redraw();
  }

  std::optional<std::string> read_line() override {
    std::optional<std::string> line;
    while (const auto key = screen_->key()) {
      line = press(*key);
      if (line) break;
    }
    if (line) scene_.news_comes_first = false;  // The page has been read.
    redraw();
    return line;
  }

  void browse(Review review) override {
    show(review.page());
    while (!os::interrupted()) {
      const auto line = read_line();
      if (!line) {
        os::wait_until(wait().has_input, wait().timeout);
      } else if (review.step(*line)) {
        show(review.page());
      } else {
        break;
      }
    }
    scene_.state = review.states().back();
    if (!review.verdict().empty()) conclude({review.verdict()});
  }

 private:
  bool board_scrolls() const {
    return scene_.state &&
           (layout_.count.row < scene_.state->rules.rows || layout_.count.col < scene_.state->rules.cols);
  }

  std::string footer() const {
    const auto& review = scene_.review;
    if (role_ == Role::player && !review) {
      std::string keys = board_scrolls() ? "Arrows: scroll" : "";
      if (actions_.can_move && scene_.state) keys = drawing_for(scene_.state->rules).keys(scene_.state->rules);
      return footer_of(keys, actions_, screen_->width());
    }
    std::vector<std::string_view> keys;
    if (review) keys.emplace_back("Left, Right: step");
    if (review && review->game_has_mistakes) keys.emplace_back("m: next mistake");
    if (board_scrolls()) keys.emplace_back(review ? "Up, Down: scroll" : "Arrows: scroll");
    if (role_ == Role::spectator && scene_.state && !scene_.state->rules.is_plain()) keys.emplace_back("?: rules");
    keys.emplace_back(role_ == Role::player ? "Esc: done" : "q: quit");
    return ' ' + joined(keys, " | ");
  }

  // A spectator would fall ever further behind if every move of two quick bots were shown on its way.
  bool has_time_to_move_mark(const message::State& state) const {
    const bool is_next_move = scene_.state && scene_.state->game == state.game && scene_.state->ply + 1 == state.ply;
    const bool is_hurried = state.time_ms && std::min(state.time_ms->nought, state.time_ms->cross) < short_of_time;
    return is_next_move && !is_hurried && (role_ == Role::player || now() - shown_at_ > 2 * moving_mark_time);
  }

  // A key cuts it short.
  void move_mark_along(const std::vector<Cell>& path) {
    for (const Cell cell : path) {
      scene_.moving_mark = cell;
      draw(*screen_, scene_, layout_);
      if (os::wait_until(wait().has_input, moving_mark_time / std::max<Millis::rep>(std::ssize(path), 5))) break;
    }
    scene_.moving_mark.reset();
  }

  void put_on_show(const message::State& state) {
    const Drawing& drawing = drawing_for(state.rules);
    const bool shows_mark_moving = has_time_to_move_mark(state);
    std::vector<std::string> news;
    if (!scene_.state || scene_.state->game != state.game) {
      if (scene_.state && scene_.state->result) news.push_back(phrases::last_game(*scene_.state));
      scene_.cursor = {state.rules.rows / 2, state.rules.cols / 2};
      clock_stopped_ = false;
    } else if (role_ == Role::player && state.ply < scene_.state->ply) {
      news.emplace_back("The move was taken back.");
    }
    for (std::string& line : std::exchange(next_games_news_, {})) news.push_back(std::move(line));
    scene_.news = std::move(news);
    scene_.advice.clear();
    scene_.news_comes_first = false;
    if (state.last && state.rules.contains(*state.last) && (role_ == Role::spectator || out_of_sight(*state.last)))
      scene_.cursor = *state.last;
    if (role_ == Role::player) scene_.cursor = drawing.cursor_for(state, scene_.cursor);
    // A number that was meant for a list of players must not become a move, nor a move pick a player.
    const bool starts_or_ends = !scene_.state || scene_.state->game != state.game || state.result;
    if (starts_or_ends && scene_.typed.find_first_not_of("0123456789") == std::string::npos) scene_.typed.clear();
    scene_.state = state;
    shown_at_ = now();
    if (shows_mark_moving) move_mark_along(drawing.path_of_last_mark(state));
    redraw();
  }

  void show_next_game() {
    if (const auto next = std::exchange(next_game_, std::nullopt)) put_on_show(*next);
  }

  bool out_of_sight(Cell cell) const {
    return cell.row < layout_.first.row || cell.row >= layout_.first.row + layout_.count.row;
  }
  Cell aim_at(Cell cell) const { return drawing_for(scene_.state.value().rules).aim(*scene_.state, cell); }
  std::string cursor_as_move() const { return name_of(aim_at(scene_.cursor), scene_.state.value().rules, notation_); }

  std::optional<NamedCell> typed_cell() const {
    return scene_.show_cursor ? cell_named(scene_.typed, scene_.state.value().rules) : std::nullopt;
  }

  /// The line that a key stands for in a review, if it has one.
  std::optional<std::string> review_line_for(const Key& key) const {
    if (key.kind == Kind::arrow && key.where.col != 0) return key.where.col < 0 ? "back" : "next";
    if (!scene_.typed.empty()) return std::nullopt;
    if (key.kind == Kind::enter || key.text == ' ') return "next";
    if (key.text == 'm') return "mistake";
    if (key.kind == Kind::cancel) return "done";
    return std::nullopt;
  }

  // Returns a line, if the key completes one.
  std::optional<std::string> press(const Key& key) {
    std::string& typed = scene_.typed;
    if (next_game_) {
      show_next_game();
      // The player aimed this key at the old board, so it must not make a move on the new one.
      if (key.kind == Kind::click || (key.kind == Kind::enter && typed.empty())) return std::nullopt;
    }
    if (auto line = scene_.review ? review_line_for(key) : std::nullopt) return line;
    if (key.kind == Kind::arrow && scene_.state) {
      const bool scrolls = key.where.row != 0 && layout_.count.row < scene_.state->rules.rows;
      const Cell next{scene_.cursor.row + key.where.row, scene_.cursor.col + key.where.col};
      if (scene_.state->rules.contains(next)) scene_.cursor = role_ == Role::player && !scrolls ? aim_at(next) : next;
    }
    if (key.text == '?' && typed.empty() && scene_.state && !scene_.state->rules.is_plain()) {
      start_page();
      for (const std::string& sentence : phrases::rules(scene_.state->rules)) say(sentence);
      return std::nullopt;
    }
    if (role_ == Role::spectator)
      return key.text == 'q' || key.kind == Kind::cancel ? std::optional<std::string>("quit") : std::nullopt;

    if (key.kind == Kind::text && typed.size() < longest_typed_line) typed += key.text;
    if (key.kind == Kind::erase && !typed.empty()) typed.pop_back();
    if (key.kind == Kind::cancel) typed.clear();
    // The cursor goes to a cell as its name is typed, so the player sees what Enter will do.
    if (const auto named = typed_cell(); named && key.kind != Kind::arrow && scene_.state->rules.contains(named->cell))
      scene_.cursor = aim_at(named->cell);
    if (key.kind == Kind::enter)
      return typed.empty() && scene_.show_cursor ? cursor_as_move() : std::exchange(typed, {});
    const auto clicked =
        key.kind == Kind::click && scene_.show_cursor ? layout_.cell_at(key.where.row, key.where.col) : std::nullopt;
    if (!clicked) return std::nullopt;
    scene_.cursor = aim_at(*clicked);
    return cursor_as_move();
  }

  void redraw() {
    if (next_game_ && now() >= next_game_at_) show_next_game();
    const bool clocks_stand = clock_stopped_ || scene_.review || (scene_.state && scene_.state->paused);
    scene_.thinking = clocks_stand ? Millis{} : now() - state_came_at_;
    scene_.show_cursor = role_ == Role::player && scene_.state && !scene_.state->result && !scene_.review;
    const auto named = typed_cell();
    scene_.notation = named ? named->notation : notation_;
    scene_.footer = footer();
    draw(*screen_, scene_, layout_);
  }

  std::unique_ptr<Screen> screen_;
  Role role_;
  Scene scene_;
  BoardLayout layout_;
  Instant state_came_at_;
  Instant shown_at_;
  std::optional<message::State> next_game_;  ///< Its latest state, while the game before it is still on show.
  std::vector<std::string> next_games_news_;
  Instant next_game_at_;
  bool clock_stopped_ = false;
  std::optional<message::State> game_under_review_;  ///< Its last state, which comes back when the review is closed.
  Actions actions_;
  Notation notation_ = Notation::row_and_column;
  std::vector<std::string> last_words_;
};

}  // namespace

std::unique_ptr<View> open_view(bool plain, Role role) {
  if (!plain && os::Console::is_terminal(os::Standard::input) && os::Console::is_terminal(os::Standard::output)) {
    if (auto screen = Screen::open()) return std::make_unique<ScreenView>(std::move(screen), role);
  }
  return open_plain_view();
}

}  // namespace ttt::client
