// ttt-server's command line.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <iostream>

#include "apps/ttt-server/forget_command.hpp"
#include "common/os/console.hpp"
#include "common/os/desktop.hpp"
#include "common/os/main.hpp"
#include "common/protocol/names.hpp"
#include "server/app/flags.hpp"
#include "server/app/server.hpp"
#include "server/store/maintenance.hpp"

namespace {

using namespace ttt;
using namespace ttt::server;

constexpr const char* examples = R"(Examples:
  ttt-server                                    Serve on port 3339, on every address
  ttt-server --port 4000 --password sesame      Another port, for those who know the password
  ttt-server --bind 127.0.0.1 --data :memory:   This machine only, keeping nothing
  ttt-server --tls-cert c.pem --tls-key k.pem   With TLS, for the internet
  ttt-server backup games-copy.db               Copy the data, even while a server runs
  ttt-server prune --older-than 90              Delete finished games older than 90 days
  ttt-server forget "Ida Voss"                  Erase a pupil, and list all that may still name her

Exit status: 0 done, 1 failed, 2 wrong usage.)";

void serve(const Options& options, bool sign_in_link) {
  Server server(options);
  server.obey_signals();
  os::Console::get().keep_output_flowing();
  std::cout << "listening on port " << server.port() << '\n'
            << server.how_to_join() << server.where_the_key_is() << std::flush;
  const bool double_clicked = os::has_own_window();
  if (const auto link = sign_in_link || double_clicked ? server.teacher_link() : std::nullopt) {
    const bool opened = !sign_in_link && os::open_in_browser(*link);
    std::cout << (opened ? "The teacher's page is opening in your browser." : *link) << '\n';
  }
  if (double_clicked) std::cout << "Keep this window open. Closing it stops the server, and loses nothing.\n";
  std::cout.flush();
  server.run();
}

void back_up_to(const DataFile& file, const std::string& copy) {
  constexpr std::size_t most_shown = 20;
  const auto [faults, has_set_aside_items] = back_up(file, copy);
  std::cout << "Copied " << file.path << " to " << copy << ".\n" << std::flush;
  if (faults.empty()) return;
  std::string report = fmt::format("{} is damaged, and so is the copy. Keep your older backups.", file.path);
  for (std::size_t at = 0; at < std::min(faults.size(), most_shown); ++at) report += "\n  " + printable(faults[at]);
  if (faults.size() > most_shown) report += fmt::format("\n  and {} more", faults.size() - most_shown);
  if (has_set_aside_items)
    report += "\nWhat is set aside does no harm. `forget --set-aside N` deletes an item for good.";
  throw std::runtime_error(report);
}

void prune_older_than(const DataFile& file, double days) {
  const auto cutoff = std::chrono::system_clock::now().time_since_epoch() -
                      std::chrono::duration<double, std::chrono::days::period>(days);
  const Pruned pruned = prune(file, std::chrono::ceil<Millis>(cutoff).count());
  std::cout << "Deleted " << pruned.games << " games, " << pruned.tournaments << " tournaments and " << pruned.players
            << " players.\n";
  if (pruned.assignments > 0) std::cout << "Assignments deleted, with their hand-ins: " << pruned.assignments << ".\n";
  if (pruned.drafts > 0) std::cout << "Versions of the lab's code deleted: " << pruned.drafts << ".\n";
  if (pruned.classes > 0) std::cout << "Classes deleted, with their ladders: " << pruned.classes << ".\n";
}

void add_commands(cli::Command& top, const std::string& program) {
  auto& options = top.make<Options>();
  auto& sign_in_link = top.make<bool>();
  add_server_flags(top, options);
  top.add_flag("--sign-in-link", sign_in_link,
               "Print a link that opens the teacher's page signed in, once, on this machine")
      .from_environment();
  top.on_run([&] { serve(options, sign_in_link); });
  const auto data_file = [&] { return DataFile{data_path(options)}; };

  cli::Command& backup =
      top.add_command("backup", "Copy the --data file, even while a server is using it, and check the copy");
  const std::string& copy = backup.add_argument("file", "The new file");
  backup.on_run([&copy, data_file] { back_up_to(data_file(), copy); });

  cli::Command& pruning = top.add_command("prune", "Delete old finished games from the --data file");
  auto& days = pruning.make<double>();
  pruning.add_option("--older-than", "DAYS", days, "Age in days").required().between(0, 36'500);
  pruning.on_run([&days, data_file] { prune_older_than(data_file(), days); });

  add_forget(top, program, data_file);
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the flags could throw.
  return os::run_main(argc, argv, [&](os::Arguments arguments) {
    return cli::Command::run({.name = "ttt-server",
                              .description = "Hosts games of Tic-Tac-Toe and its larger relatives.",
                              .examples = examples},
                             std::move(arguments),
                             [&](cli::Command& top) { add_commands(top, argc > 0 ? argv[0] : "ttt-server"); });
  });
}
