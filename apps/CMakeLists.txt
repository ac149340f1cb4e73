ttt_sources(sources ttt)
add_executable(ttt ${sources})
target_link_libraries(ttt PRIVATE ttt_match ttt_grade ttt_admin ttt_engine_tools ttt_app CLI11::CLI11)

ttt_sources(sources ttt-server)
add_executable(ttt-server ${sources})
target_link_libraries(ttt-server PRIVATE ttt_app CLI11::CLI11)

add_executable(ttt-train EXCLUDE_FROM_ALL ttt-train/main.cpp)
target_link_libraries(ttt-train PRIVATE ttt_training CLI11::CLI11)
