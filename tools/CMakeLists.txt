ttt_library(runner LINK ttt_terminal ttt_engine ttt_assets ttt_sheets)
ttt_library(match LINK ttt_runner)
ttt_library(grade LINK ttt_runner)
ttt_library(admin LINK ttt_terminal ttt_sheets)
