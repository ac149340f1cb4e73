#include "common/cli/command.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "common/cli/completion.hpp"
#include "common/protocol/names.hpp"

namespace ttt::cli {
namespace {

/// Such as "ttt tournament create".
std::string full_name(const CLI::App& app) {
  return app.get_parent() == nullptr ? app.get_name() : full_name(*app.get_parent()) + ' ' + app.get_name();
}

[[noreturn]] void print_and_stop(const std::string& text) {
  std::cout << text;
  throw CLI::Success();
}

void add_flags_of_every_program(CLI::App& app) {
  app.set_version_flag("--version", app.get_name() + " " TTT_VERSION);
  app.add_flag_callback("--manual", [&] { print_and_stop(manual(app)); }, "Print the man page, for `man -l -`");
  CLI::Option* shell = app.add_option_function<std::string>(
      "--completion", [&](const std::string& name) { print_and_stop(completion(app, name)); },
      "Print the completion script for bash or zsh");
  Option(shell->type_name("SHELL")).one_of(std::to_array<std::string_view>({"bash", "zsh"}));
}

}  // namespace

Option& Option::from_environment() {
  std::string variable = "TTT_";
  for (const char c : option_->get_lnames().front()) variable += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  option_->envname(variable);
  return *this;
}

Option& Option::required() {
  option_->required();
  return *this;
}

Option& Option::between(int least, int most) {
  option_->check([=](const std::string& text) {
    double value = 0;
    const bool good = read_value(text, value) && value >= least && value <= most;
    return good ? std::string() : fmt::format("must be a number from {} to {}, not \"{}\"", least, most, text);
  });
  return *this;
}

Option& Option::one_of(Choices choices) {
  const auto check = [words = std::vector<std::string>(choices.begin(), choices.end())](const std::string& text) {
    const bool good = std::ranges::find(words, text) != words.end();
    return good ? std::string() : fmt::format("must be one of {}, not \"{}\"", CLI::detail::join(words, ", "), text);
  };
  // Completion reads the choices from the check's name.
  option_->check(check, "", CLI::detail::join(choices, " "));
  return *this;
}

Option& Option::synonym(const char* word, const char* meaning) {
  option_->transform([=](const std::string& text) { return text == word ? meaning : text; });
  return *this;
}

Option& Option::split_at_commas() {
  option_->delimiter(',');
  return *this;
}

Option& Option::excludes(const char* flag) {
  option_->excludes(flag);
  return *this;
}

Command& Command::add_command(std::string_view name, std::string_view help) {
  CLI::App& app = *app_.add_subcommand(std::string(name), std::string(help));
  return *commands_.emplace_back(std::make_unique<Command>(Command(app)));
}

void* Command::keep(void* value, void (*destroy)(void*)) { return kept_.emplace_back(value, destroy).get(); }

Option Command::add_reader(std::string_view names, std::string_view value_name, std::string_view help,
                           const std::function<bool(std::string_view)>& read) {
  const auto take = [read, name = std::string(names.substr(0, names.find(',')))](const std::string& text) {
    if (!read(text)) throw CLI::ValidationError(name, fmt::format("\"{}\" is not a number that it can take", text));
  };
  CLI::Option* option = app_.add_option_function<std::string>(std::string(names), take, std::string(help));
  return Option(option->type_name(std::string(value_name)));
}

Option Command::add_list(std::string_view name, std::string_view value_name, std::vector<std::string>& values,
                         std::string_view help) {
  CLI::Option* option = app_.add_option(std::string(name), values, std::string(help));
  return Option(option->type_name(std::string(value_name))->allow_extra_args(option->get_positional()));
}

Option Command::add_flag(std::string_view name, bool& value, std::string_view help) {
  const std::string description(help);  // CLI11 would take a string that is not const for the flag's value.
  return Option(app_.add_flag(std::string(name), value, description));
}

const std::string& Command::add_argument(std::string_view name, std::string_view help, Choices choices) {
  auto& value = make<std::string>();
  Option argument = add_option(name, "TEXT", value, help).required();
  if (!choices.empty()) argument.one_of(choices);
  return value;
}

void Command::prepare_to_parse() {
  app_.allow_windows_style_options(false);  // It would take a path such as /games.db for a flag.
  const bool runs_by_itself = action_ != nullptr;
  app_.require_subcommand(runs_by_itself ? 0 : 1, 1);
  for (const auto& command : commands_) {
    command->app_.fallthrough(runs_by_itself);  // As in `ttt-server backup FILE --data FILE`.
    command->prepare_to_parse();
  }
}

const Command& Command::innermost_given() const {
  for (const auto& command : commands_) {
    if (command->app_.parsed()) return command->innermost_given();
  }
  return *this;
}

int Command::run(const Program& program, std::vector<std::string> arguments,
                 const std::function<void(Command&)>& declare) {
  CLI::App app(program.description, program.name);
  Command top(app);
  declare(top);
  add_flags_of_every_program(app);
  app.footer(program.examples);  // Commands that were added after this would inherit it.
  top.prepare_to_parse();

  const auto fail = [&](std::string_view why, int status) {
    std::cout.flush();
    std::cerr << program.name << ": " << printable_lines(why) << '\n';
    if (status == 2) std::cerr << "Run `" << full_name(top.innermost_given().app_) << " --help` for usage.\n";
    return status;
  };
  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the end.
    app.parse(std::move(arguments));
    top.innermost_given().action_();
    return 0;
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    const Command& given = top.innermost_given();
    const std::vector<std::string> extra = given.app_.remaining();
    if (extra.empty() || (given.action_ && extra.front().starts_with('-'))) return fail(error.what(), 2);
    if (!given.commands_.empty()) return fail(fmt::format("\"{}\" is not a command", extra.front()), 2);
    return fail(fmt::format("\"{}\" was not expected. If a name has a space, put it in quotes", extra.front()), 2);
  } catch (const Failed&) {
    return 1;
  } catch (const std::invalid_argument& error) {
    return fail(error.what(), 2);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}

}  // namespace ttt::cli
