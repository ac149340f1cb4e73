// The engine's side of the Gomocup protocol, played by `hard`.
#pragma once

namespace ttt::tools {

/// Answers the commands on standard input until END.
void run_gomocup_engine(int threads);

}  // namespace ttt::tools
