// Marks one hand-in for an assignment, and writes feedback that does not give the marking away.
#pragma once

#include "tools/exam/exam.hpp"
#include "tools/worker/job_control.hpp"
#include "tools/worker/recent.hpp"

namespace ttt::tools {

struct Marked {
  Marks marks;
  std::string fingerprint;
  std::string page;
};

/// Any thread may use it.
class Marker {
 public:
  explicit Marker(ProgramBuilder& builder) : builder_(builder) {}

  /// Throws if this computer cannot mark it, with a sentence that its author may read.
  Marked mark(const Scheme& scheme, const Upload& upload, JobControl& control);

 private:
  struct Exams {
    Exam marking;
    std::optional<Exam> practice;  ///< There is none on 3x3, where every position is asked.
    ProjectWish wish;
  };

  Exams exams_for(const Scheme& scheme);

  ProgramBuilder& builder_;
  Recent<Exams> exams_{32};
};

}  // namespace ttt::tools
