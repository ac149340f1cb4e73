// The files of an assignment's download, for `ttt assignment download` and for the teacher's page.
#pragma once

#include "common/protocol/assignment_messages.hpp"

namespace ttt::sheets {

/// One pupil's latest hand-in, and the name of their folder.
struct PupilsFolder {
  message::ResultEntry entry;
  std::string name;
};

/// One for each who has handed in, whether or not they are still in the class.
std::vector<PupilsFolder> folders_of(const message::AssignmentResults& results);

/// The files of a hand-in that can be read as text, for showing it. It unpacks one level of a zip file.
std::vector<message::SourceFile> sources_of(const std::string& file, std::string_view bytes);

}  // namespace ttt::sheets
