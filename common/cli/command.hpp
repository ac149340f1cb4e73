// How a program declares its commands and their flags. CLI11 does the parsing. It is slow to compile, so only
// command.cpp includes it.
#pragma once

#include <charconv>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming): it is CLI11's.
class App;
class Option;
}  // namespace CLI

namespace ttt::cli {

/// Reads the whole of `text` into `value`. Returns false if `value` is a number or a duration and `text` is not one.
template <class T>
bool read_value(std::string_view text, T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size();
  } else if constexpr (requires { value.emplace(); }) {
    return read_value(text, value.emplace());
  } else if constexpr (requires { typename T::period; }) {
    int count = 0;
    const bool is_read = read_value(text, count);
    value = T(count);
    return is_read;
  } else {
    value = text;
    return true;
  }
}

using Choices = std::span<const std::string_view>;

/// A flag or an argument that has been declared. Each function adds a rule to it.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  /// Lets an environment variable give it too: TTT_ADMIN_KEY for --admin-key.
  Option& from_environment();
  Option& required();
  Option& between(int least, int most);
  Option& one_of(Choices choices);
  /// Takes `word` as another spelling of `meaning`.
  Option& synonym(const char* word, const char* meaning);
  /// For a list: takes "a,b" as two values.
  Option& split_at_commas();
  /// `flag` must be declared already.
  Option& excludes(const char* flag);

 private:
  CLI::Option* option_;
};

/// A command throws this to exit with status 1 when it has said all that there is to say.
struct Failed : std::exception {};

struct Program {
  const char* name;
  const char* description;
  const char* examples = "";  ///< The end of its help.
};

/// A program, or one of its commands.
class Command {
 public:
  /// Calls `declare`, parses the arguments, and runs the command that they name. Returns the exit status: 0 if it is
  /// done, 2 for wrong usage, which a command reports with std::invalid_argument, and 1 for any other exception.
  static int run(const Program& program, std::vector<std::string> arguments,
                 const std::function<void(Command&)>& declare);

  Command& add_command(std::string_view name, std::string_view help);

  /// Makes a place for the values of flags, which lasts as long as the command.
  template <class T>
  T& make() {
    return *static_cast<T*>(keep(new T(), [](void* kept) { delete static_cast<T*>(kept); }));
  }

  /// `names` is such as "--output,-o". A name without dashes is an argument that is known by its position.
  template <class T>
  Option add_option(std::string_view names, std::string_view value_name, T& value, std::string_view help) {
    return add_reader(names, value_name, help, [&value](std::string_view text) { return read_value(text, value); });
  }
  /// A flag that may be repeated, or all the remaining arguments.
  Option add_list(std::string_view name, std::string_view value_name, std::vector<std::string>& values,
                  std::string_view help);
  Option add_flag(std::string_view name, bool& value, std::string_view help);
  /// An argument that must be given. Returns the place where it will be.
  const std::string& add_argument(std::string_view name, std::string_view help, Choices choices = {});

  /// Says what the command does. Without this, one of its own commands must be given.
  void on_run(std::function<void()> action) { action_ = std::move(action); }

 private:
  explicit Command(CLI::App& app) : app_(app) {}
  void* keep(void* value, void (*destroy)(void*));
  Option add_reader(std::string_view names, std::string_view value_name, std::string_view help,
                    const std::function<bool(std::string_view)>& read);
  void prepare_to_parse();
  const Command& innermost_given() const;

  CLI::App& app_;
  std::function<void()> action_;
  std::vector<std::unique_ptr<Command>> commands_;
  std::vector<std::unique_ptr<void, void (*)(void*)>> kept_;
};

}  // namespace ttt::cli
