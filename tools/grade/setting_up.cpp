// What `ttt grade` needs before it looks at any one hand-in.
#include <fmt/core.h>

#include "tools/grade/grade_folder.hpp"
#include "tools/runner/languages/source_players.hpp"

namespace ttt::tools {

HandIns hand_ins_to_run(const GradeOptions& options) {
  if (os::file_status(options.folder).kind != os::FileKind::folder)
    throw std::runtime_error(options.folder +
                             " is not a folder. Unzip the hand-ins first; to try one program, see `ttt check`");
  HandIns hand_ins = find_hand_ins(
      {options.folder, {options.output, options.adapter, options.positions}, options.platform, options.assignment});
  for (const std::string& name : hand_ins.left_out)
    client::warn(fmt::format("Left out, as it is no folder, zip file or source file: {}", name));
  if (hand_ins.found.empty()) throw std::runtime_error(options.folder + " has no hand-ins");
  if (hand_ins.found.size() == 1)
    client::warn(fmt::format("There is one hand-in: {}. If that holds the whole class's, give it as the folder.",
                             hand_ins.found.front().pupil));
  return hand_ins;
}

std::unique_ptr<ProgramBuilder> builder_for(const GradeOptions& options) {
  if (options.sandbox == SandboxKind::none)
    std::cerr << "There is no sandbox: the hand-ins can read, change and send all that you can.\n";
  try {
    return std::make_unique<ProgramBuilder>(options.sandbox,
                                            std::vector{options.folder, options.output, options.positions});
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "{}.\nWith --no-sandbox the hand-ins run all the same, and can read, change and send all that you can",
        error.what()));
  }
}

ProjectWish project_wish_for(const GradeOptions& options) {
  return wish_for(options.adapter, options.exam.task == Task::game);
}

}  // namespace ttt::tools
