#include "server/store/journal.hpp"

namespace ttt::server::journal {
namespace {

enum class Tag : std::uint8_t {
  start = 1,
  move = 2,
  end = 3,
  start_with_opening = 4,
  take_back = 5,
  start_of_variant = 6,
  start_with_chosen_opening = 7
};
enum class ClockKind : std::uint8_t { none = 0, bank = 1, per_move = 2 };

constexpr unsigned more_follows = 0x80;

class Writer {
 public:
  explicit Writer(std::string& bytes) : bytes_(bytes) {}

  template <class... Numbers>
  void numbers(Numbers... values) {
    (number(static_cast<std::uint64_t>(values)), ...);
  }

  void text(std::string_view value) {
    numbers(value.size());
    bytes_ += value;
  }

  void move(const Move& move) { numbers((move.cell.row * max_side) + move.cell.col, move.took.count()); }

 private:
  void number(std::uint64_t value) {
    for (; value >= more_follows; value >>= 7U) bytes_ += static_cast<char>(value | more_follows);
    bytes_ += static_cast<char>(value);
  }

  std::string& bytes_;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : bytes_(bytes) {}

  bool done() const { return bytes_.empty(); }
  std::string_view rest() const { return bytes_; }
  [[noreturn]] static void damaged() { throw DamagedRecord("a record of moves is garbled"); }

  template <class Number = std::int64_t>
  Number number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<unsigned char>(take(1).front());
      value |= std::uint64_t{byte & ~more_follows} << shift;
      if (byte < more_follows) return static_cast<Number>(value);
    }
    damaged();
  }

  std::string_view text() { return take(number<std::size_t>()); }

  template <Worded E>
  E worded() {
    const auto value = from_word<E>(text());
    if (!value) damaged();
    return *value;
  }

  Move move() {
    const int cell = number<int>();
    const Millis took(number());
    if (took < Millis{} || took > std::chrono::years(1'000)) damaged();
    return {{cell / max_side, cell % max_side}, took};
  }

 private:
  std::string_view take(std::size_t count) {
    if (count > bytes_.size()) damaged();
    const std::string_view taken = bytes_.substr(0, count);
    bytes_.remove_prefix(count);
    return taken;
  }

  std::string_view bytes_;
};

GameHeader read_start(Reader& in, Tag tag) {
  GameHeader game{.id = in.number()};
  Setup& setup = game.setup;
  game.players = {.nought = in.number(), .cross = in.number()};
  game.started_at = in.number();
  setup.terms.rules = {
      .rows = in.number<int>(), .cols = in.number<int>(), .k = in.number<int>(), .exact = in.number<bool>()};
  if (const auto kind = in.number<ClockKind>(); kind != ClockKind::none) {
    setup.terms.clock = {
        .initial = Millis(in.number()), .increment = Millis(in.number()), .per_move = kind == ClockKind::per_move};
  }
  game.series = {.number = in.number<int>(), .of = in.number<int>()};
  for (const Mark mark : both_marks) game.series.score[mark].halves = in.number<int>();
  setup.terms.games = game.series.of;
  setup.is_private = in.number<bool>();
  setup.tournament = in.number();
  if (const std::string_view room = in.text(); !room.empty()) setup.room = {std::string(room), std::string(in.text())};
  if (tag != Tag::start) {
    setup.terms.openings = in.number<int>();
    game.repeats_opening = in.number<bool>();
  }
  if (tag >= Tag::start_of_variant) setup.terms.rules.variant = in.worded<Variant>();
  setup.chosen_opening = tag == Tag::start_with_chosen_opening;
  return game;
}

Entry read_entry(Reader& in) {
  switch (const Tag tag = in.number<Tag>()) {
    case Tag::start:
    case Tag::start_with_opening:
    case Tag::start_of_variant:
    case Tag::start_with_chosen_opening: return read_start(in, tag);
    case Tag::move: return Moved{.game = in.number(), .move = in.move()};
    case Tag::take_back: return TookBack{.game = in.number(), .plies = in.number<std::size_t>()};
    case Tag::end: {
      Ended ended{.game = in.number()};
      ended.ending.took = Millis(in.number());
      ended.ending.outcome = {in.worded<Result>(), in.worded<Reason>()};
      return ended;
    }
  }
  Reader::damaged();
}

}  // namespace

void append(std::string& bytes, const GameHeader& start) {
  Writer out(bytes);
  const auto& [rules, clock, games, openings] = start.setup.terms;
  const Series& series = start.series;
  Tag tag = openings > 0 ? Tag::start_with_opening : Tag::start;
  if (!rules.is_plain()) tag = Tag::start_of_variant;
  if (start.setup.chosen_opening) tag = Tag::start_with_chosen_opening;
  out.numbers(tag, start.id, start.players.nought, start.players.cross, start.started_at);
  out.numbers(rules.rows, rules.cols, rules.k, rules.exact);
  if (clock) {
    out.numbers(clock->per_move ? ClockKind::per_move : ClockKind::bank, clock->initial.count(),
                clock->increment.count());
  } else {
    out.numbers(ClockKind::none);
  }
  out.numbers(series.number, series.of, series.score.nought.halves, series.score.cross.halves, start.setup.is_private,
              start.setup.tournament);
  const auto& room = start.setup.room;
  out.text(room ? room->text : std::string_view());
  if (room) out.text(room->key);
  if (tag != Tag::start) out.numbers(openings, start.repeats_opening);
  if (tag >= Tag::start_of_variant) out.text(word(rules.variant));
}

void append(std::string& bytes, const Moved& moved) {
  Writer out(bytes);
  out.numbers(Tag::move, moved.game);
  out.move(moved.move);
}

void append(std::string& bytes, const TookBack& took_back) {
  Writer(bytes).numbers(Tag::take_back, took_back.game, took_back.plies);
}

void append(std::string& bytes, const Ended& ended) {
  Writer out(bytes);
  out.numbers(Tag::end, ended.game, ended.ending.took.count());
  out.text(word(ended.ending.outcome.result));
  out.text(word(ended.ending.outcome.reason));
}

void read(std::string_view bytes, const std::function<void(const Entry&, std::string_view)>& on_entry) {
  for (Reader in(bytes); !in.done();) {
    const std::string_view before = in.rest();
    const Entry entry = read_entry(in);
    on_entry(entry, before.substr(0, before.size() - in.rest().size()));
  }
}

std::string pack_moves(const std::vector<Move>& moves) {
  std::string bytes;
  Writer out(bytes);
  for (const Move& move : moves) out.move(move);
  return bytes;
}

std::vector<Move> unpack_moves(std::string_view bytes) {
  std::vector<Move> moves;
  for (Reader in(bytes); !in.done();) moves.push_back(in.move());
  return moves;
}

}  // namespace ttt::server::journal
