// A program's man page, written from its command line so that the two cannot differ.
#pragma once

#include <CLI/CLI.hpp>

namespace ttt::cli {

inline std::vector<const CLI::App*> commands_of(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App*) { return true; });
}

/// Text that roff will not take for its own instructions.
inline std::string roff(std::string_view text) {
  std::string safe = "\\&";
  for (const char c : text) {
    switch (c) {
      case '\\': safe += "\\e"; break;
      case '-': safe += "\\-"; break;
      case '`': safe += "\\(ga"; break;
      case '\n': safe += "\n\\&"; break;
      default: safe += c;
    }
  }
  return safe;
}

inline std::string manual_of_options(const CLI::App& app) {
  std::string page;
  for (const CLI::Option* option : app.get_options()) {
    if (option == app.get_help_ptr()) continue;
    const std::string name = option->get_lnames().empty() ? option->get_name() : "--" + option->get_lnames().front();
    const std::string value =
        option->nonpositional() && option->get_type_size() > 0 ? ' ' + option->get_type_name() : "";
    const std::string variable = option->get_envname().empty() ? "" : " [" + option->get_envname() + ']';
    page +=
        ".TP\n\\fB" + roff(name) + "\\fI" + roff(value) + "\\fR\n" + roff(option->get_description() + variable) + '\n';
  }
  return page;
}

inline std::string manual_of_commands(const CLI::App& app, const std::string& path) {
  std::string page;
  for (const CLI::App* command : commands_of(app)) {
    const std::string name = path + ' ' + command->get_name();
    page += ".SS " + roff(name) + '\n' + roff(command->get_description()) + ".\n" + manual_of_options(*command) +
            manual_of_commands(*command, name);
  }
  return page;
}

inline std::string manual(const CLI::App& app) {
  const std::string& name = app.get_name();
  const std::string footer = app.get_footer();
  return ".TH " + name + " 6 \"\" \"ttt " TTT_VERSION "\"\n.SH NAME\n" + name + " \\- " + app.get_description() +
         "\n.SH SYNOPSIS\n.B " + name + "\n[\\fICOMMAND\\fR] [\\fIOPTIONS\\fR]\n.SH EXAMPLES\n.nf\n" +
         roff(footer.substr(footer.find('\n') + 1)) +
         "\n.fi\n.SH OPTIONS\nA name in square brackets is an environment variable that does the same.\n" +
         manual_of_options(app) + ".SH COMMANDS\n" + manual_of_commands(app, name) + ".SH SEE ALSO\n.BR " +
         (name == "ttt" ? "ttt\\-server" : "ttt") + " (6),\nand the guides that are installed in share/doc/ttt.\n";
}

}  // namespace ttt::cli
