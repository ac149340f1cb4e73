// The files that the teacher's pages download. They are made here, so that they are the same as those of `ttt`. The
// body of each request is the message that the file is made of.
#pragma once

#include "server/http/web_message.hpp"
#include "server/records/archive.hpp"

namespace ttt::server {

WebResponse post_csv(const WebRequest& request);

/// An assignment's marks, with each pupil's latest hand-in and its feedback.
WebResponse post_hand_ins_zip(const WebRequest& request, Archive& archive);

}  // namespace ttt::server
