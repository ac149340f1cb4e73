#include "tools/grade/prepare.hpp"

#include <fmt/format.h>

#include "tools/runner/bots/adapters.hpp"

namespace ttt::tools {

std::optional<ReadyProgram> prepare_hand_in(const HandIn& hand_in, ProgramBuilder& builder, const Terms& terms,
                                            Grade& grade) {
  constexpr std::size_t most_rivals_named = 5;
  Contents contents = read_contents(hand_in.parts);
  grade.notes = contents.notes;
  auto project = find_project(std::move(contents.files));
  if (!project) {
    grade.status = GradeStatus::no_program;
    grade.verdict = fmt::format("There is no source file in {}.", every_language);
    return std::nullopt;
  }
  grade.program = project->entry;
  grade.language = project->language;
  if (!project->rivals.empty()) {
    project->rivals.resize(std::min(project->rivals.size(), most_rivals_named));
    grade.notes.push_back(
        fmt::format("{} was taken for the program, and not {}.", project->entry, fmt::join(project->rivals, " or ")));
  }

  auto command = builder.build(*project);
  if (!command) {
    grade.status = GradeStatus::build_failed;
    grade.verdict = "Your program does not compile.";
    grade.details = command.error().message;
    return std::nullopt;
  }
  const Detected detected =
      detect_protocol(*command, terms.rules, terms.clock ? terms.clock->initial : Millis(1000), {});
  if (detected.responded) grade.protocol = detected.kind == Spec::Kind::tcp ? "tcp" : "text";
  return ReadyProgram{{.text = project->entry, .kind = detected.kind, .command = std::move(*command)},
                      detected.responded};
}

}  // namespace ttt::tools
