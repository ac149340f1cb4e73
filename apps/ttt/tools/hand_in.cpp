// `ttt hand-in`.
#include <fmt/core.h>

#include "apps/ttt/commands.hpp"
#include "apps/ttt/flags/login_flags.hpp"
#include "apps/ttt/flags/output_flags.hpp"
#include "client/session/pieces.hpp"
#include "common/os/folders.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/json_writer.hpp"
#include "common/sheets/zip_writer.hpp"
#include "tools/runner/languages/project.hpp"
#include "tools/worker/job_control.hpp"

namespace ttt::commands {
namespace {

/// A source file, with the source beside it that it imports, and the files whose names those have in quotes. Any other
/// neighbour may be private, or be taken for the program.
tools::Contents read_with_what_it_uses(const std::string& path) {
  tools::Contents contents = tools::read_with_neighbours(path);
  const tools::Projects projects = tools::find_projects(contents.files, {.entry = os::file_name(path)});
  const auto& project = projects.program ? projects.program : projects.function;
  if (!project) return contents;
  tools::Files used;
  const auto is_used = [&](const auto& file) {
    const std::string name = file.first.substr(file.first.rfind('/') + 1);
    const auto quotes_it = [&](const auto& user) {
      return user.second.find(name + '"') != std::string::npos || user.second.find(name + '\'') != std::string::npos;
    };
    return name == "__init__.py" || std::ranges::count(project->used, file.first) > 0 ||
           std::ranges::any_of(used, quotes_it);
  };
  for (auto next = contents.files.begin();
       (next = std::ranges::find_if(contents.files, is_used)) != contents.files.end();)
    used.insert(contents.files.extract(next));
  contents.files = std::move(used);
  return contents;
}

/// Several files go as a zip file.
tools::Upload upload_of(const std::string& path) {
  const std::string name = os::file_name(os::real_path(path));
  const bool is_folder = os::file_status(path).kind == os::FileKind::folder;
  const bool is_source = !is_folder && tools::language_of(name);
  const tools::Contents contents = is_source ? read_with_what_it_uses(path) : tools::read_contents({{path, name}});
  if (!contents.read_failure.empty()) throw std::runtime_error(contents.read_failure);
  for (const std::string& note : contents.notes) client::warn(note);
  if (!tools::find_projects(contents.files, {}).likeliest())
    throw std::runtime_error(fmt::format("{} has no source file in {}", path, tools::every_language));

  tools::Upload upload{name + ".zip"};
  if (is_folder || (is_source && contents.files.size() > 1)) {
    std::vector<std::string> names;
    for (const auto& [file, bytes] : contents.files) names.push_back(file);
    client::warn("Handing in " + joined(names, ", "));
    upload.bytes = sheets::zip_of(contents.files);
  } else {
    upload = {name, os::read_file(path, limits::hand_in_bytes + 1)};
  }
  if (upload.bytes.size() > limits::hand_in_bytes) {
    throw std::runtime_error(
        fmt::format("{} is too large: a hand-in may have {} MiB. Hand in only what your program needs", path,
                    limits::hand_in_bytes >> 20U));
  }
  return upload;
}

void wait_for_mark(client::Remote& server, const message::Receipt& receipt, const client::Output& output) {
  std::optional<std::string> told;
  do {
    const auto versions = server.ask<message::Assignment>(request::Assignment{{{receipt.assignment}}}).versions;
    const auto own = std::ranges::find(versions, receipt.version, &message::MarkedVersion::version);
    if (own == versions.end()) return;
    if (own->mark) {
      output.as_json(json_of(*own));
      output.as_line(fmt::format("Mark: {} out of 100 ({}). The feedback is in the server's bot lab.", *own->mark,
                                 word(own->status)));
      return;
    }
    if (own->why_waiting && std::exchange(told, own->why_waiting) != own->why_waiting)
      client::warn("It is stored, and waits. " + *told);
  } while (!os::wait_until(os::interrupted, Millis(500)));
}

}  // namespace

void add_hand_in(cli::Command& ttt) {
  cli::Command& command = ttt.add_command("hand-in", "Hand in a program for one of your class's assignments");
  const std::string& path = command.add_argument("file", "A source file, a notebook, a zip file or a folder");
  auto& assignment = command.make<std::string>();
  auto& waits = command.make<bool>();
  command.add_option("--assignment", "NAME", assignment, "The assignment's name").required();
  command.add_flag("--wait", waits, "Stay until it has been marked, and print the mark");
  const client::Output& output = add_json_flag(command);
  const LoginFlags& login = add_login_flags(command);
  command.on_run([&] {
    if (login.code.empty()) throw std::invalid_argument("give the code on your card with --code, or use `--code ask`");
    const tools::Upload upload = upload_of(path);
    client::Login member = login.as_player();
    member.guest = true;  // It must not take the seat of a pupil who is playing.
    client::Remote server(member);
    server.ask<message::Assignment>(
        request::Assignment{{{assignment}}});  // A wrong name is found before a long upload.
    const std::vector<request::Piece> pieces = client::pieces_of(upload.bytes);
    for (const request::Piece& piece : std::span(pieces).first(pieces.size() - 1))
      server.ask<message::Done>(request::Upload{piece});
    const auto receipt = server.ask<message::Receipt>(request::HandIn{pieces.back(), assignment, upload.name});
    output.as_json(receipt);
    output.as_line(fmt::format("The server has stored {} as version {} of {}'s work for {}.{}", receipt.file,
                               receipt.version, server.name(), receipt.assignment, receipt.late ? " It is late." : ""));
    if (waits) wait_for_mark(server, receipt, output);
  });
}

}  // namespace ttt::commands
