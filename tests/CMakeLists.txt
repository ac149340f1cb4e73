find_package(Catch2 CONFIG QUIET)
if(NOT Catch2_FOUND)
  add_custom_target(tests COMMAND ${CMAKE_COMMAND} -E echo "The tests need Catch2. Install it and run cmake again."
                          COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

ttt_library(support LINK ttt_store nlohmann_json::nlohmann_json Catch2::Catch2WithMain $<$<NOT:$<BOOL:${WIN32}>>:util>)
target_compile_definitions(ttt_support PUBLIC TTT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                              TTT_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_custom_target(tests)
if(WIN32)
  set(CMAKE_CROSSCOMPILING_EMULATOR wine)
endif()

# Cases tagged [slow] repeat a few steps many thousands of times, which shows a sanitizer nothing new.
if(TTT_SANITIZE)
  set(left_out "~[slow]")
elseif(WIN32)
  set(left_out "~[posix]")
endif()
set(wanted_cases "${left_out}~[sandbox]~[.]")

# A test that is skipped, with the reason, on a system that lacks one of its NEEDS.
function(ttt_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "NEEDS;COMMAND")
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/needs ${test_NEEDS} -- ${test_COMMAND})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900
                                          ENVIRONMENT TTT_BIN_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

# Each folder is one Catch2 program.
function(ttt_test_program folder)
  ttt_sources(sources ${folder})
  add_executable(${folder}-tests ${sources})
  target_link_libraries(${folder}-tests PRIVATE ttt_support ${ARGN})
  # Test cases are slow to optimise, and gain little from it.
  target_compile_options(${folder}-tests PRIVATE -O0)
  if(NOT WIN32)
    # The linker keeps the first copy of a template that it meets, so the optimised ones in support/ go first.
    target_link_options(${folder}-tests PRIVATE $<TARGET_OBJECTS:ttt_support>)
  else()
    # An object file has room for 10 MB of section names, and each template instance has one.
    set_target_properties(${folder}-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 20)
  endif()
endfunction()

# ttt_suite(FOLDER LIBRARY...) makes the folder's program, and one test to ctest that runs its cases.
function(ttt_suite folder)
  ttt_test_program(${folder} ${ARGN})
  add_dependencies(tests ${folder}-tests)
  add_test(NAME ${folder} COMMAND ${folder}-tests "${wanted_cases}")
  set_tests_properties(${folder} PROPERTIES TIMEOUT 1800)
endfunction()

ttt_library(puzzles LINK ttt_engine)
ttt_suite(common ttt_sheets)
ttt_suite(server ttt_app)
ttt_suite(client ttt_client)
ttt_suite(tools ttt_admin ttt_match ttt_grade)
ttt_suite(engine ttt_puzzles ttt_training)
ttt_suite(sim)
# Its time goes on running and not on compiling, so it is optimised after all.
target_compile_options(sim-tests PRIVATE $<$<CONFIG:Release>:-O2>)
# These two cut the power only to a mock disk, so waiting for a real one would prove nothing. They need under 30 MB.
if(EXISTS /dev/shm AND NOT WIN32)
  set_tests_properties(server sim PROPERTIES ENVIRONMENT TMPDIR=/dev/shm)
endif()
if(WIN32)
  # These are Linux programs, which start the Windows ones. scripts/test-windows sets wine up for all.
  add_test(NAME e2e COMMAND ${PROJECT_SOURCE_DIR}/build/bin/e2e-tests "~[posix]~[sandbox]~[.],[wine]")
  add_test(NAME desktop COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/wine/desktop.test.js)
  add_test(NAME tls COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/service/tls.test.js
                                        ${CMAKE_CURRENT_SOURCE_DIR}/service/https.test.js)
  set_tests_properties(e2e desktop tls PROPERTIES ENVIRONMENT TTT_BIN_DIR=${CMAKE_CURRENT_SOURCE_DIR}/wine/bin TIMEOUT 1800)

  # Never built. It tells scripts/lint how to compile, as one file, the code that only Windows has.
  file(GLOB windows_only CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*/*/windows/*.cpp ${PROJECT_SOURCE_DIR}/tools/*/*/windows/*.cpp)
  add_library(windows-only OBJECT ${windows_only})
  target_link_libraries(windows-only PRIVATE ttt_runner ttt_support)
  return()
endif()

add_custom_target(benchmarks DEPENDS ttt ttt-server)
foreach(part engine connect_four ultimate_mcts floor load)
  add_executable(bench-${part} bench/${part}.cpp)
  target_link_libraries(bench-${part} PRIVATE ttt_puzzles ttt_os dep::fmt)
  add_dependencies(benchmarks bench-${part})
endforeach()

ttt_test_program(e2e)
add_dependencies(tests e2e-tests)
add_dependencies(e2e-tests ttt ttt-server ttt-train)
foreach(mock nfs_locks shifted_clock slow_sync)
  add_library(${mock} MODULE mocks/${mock}.cpp)
  string(TOUPPER TTT_${mock} macro)
  target_compile_definitions(e2e-tests PRIVATE ${macro}="$<TARGET_FILE:${mock}>")
  add_dependencies(e2e-tests ${mock})
endforeach()
# A sanitizer reads the clock while it is still setting itself up.
target_compile_options(shifted_clock PRIVATE -fno-sanitize=all)

# The end-to-end cases often wait, so they run as several tests, side by side. ttt_e2e_part(NAME FILE...) runs the cases
# of those files. The test e2e runs every case that no part has taken, so none can be left out.
function(ttt_e2e_part name)
  # Catch2's option -# tags each case with the name of its file.
  list(TRANSFORM ARGN REPLACE ".+" "[#\\0_test]" OUTPUT_VARIABLE tags)
  list(TRANSFORM tags APPEND "${wanted_cases}" OUTPUT_VARIABLE cases)
  list(JOIN cases "," cases)
  add_test(NAME ${name} COMMAND e2e-tests "-#" "${cases}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 1800)
  list(JOIN tags "~" tags)
  set(not_in_a_part "${not_in_a_part}~${tags}" PARENT_SCOPE)
endfunction()
ttt_e2e_part(e2e_bots bots starters class tournament)
ttt_e2e_part(e2e_matches match long_match engines outputs grade variants)
ttt_e2e_part(e2e_marks function function_set_up marks console_game grading_run)
add_test(NAME e2e COMMAND e2e-tests "-#" "${not_in_a_part}${wanted_cases}")
set_tests_properties(e2e PROPERTIES TIMEOUT 1800)
ttt_test(sandbox NEEDS sandbox COMMAND $<TARGET_FILE:e2e-tests> "-#" "[sandbox]~[#assignment_test]")
ttt_test(worker NEEDS sandbox COMMAND $<TARGET_FILE:e2e-tests> "-#" "[sandbox][#assignment_test]")
set_tests_properties(sandbox PROPERTIES TIMEOUT 1800)
ttt_test(browser_sandbox NEEDS sandbox headless-chromium COMMAND $<TARGET_FILE:e2e-tests> "[browser]")

# It needs git's history and a build of each release, so only .ci/run turns it on.
option(TTT_TEST_RELEASES "Play the programs that scripts/build-releases makes against these" OFF)
if(TTT_TEST_RELEASES)
  ttt_suite(releases)
else()
  ttt_test_program(releases)
endif()
add_dependencies(releases-tests ttt ttt-server)

set(fuzz_subjects framer hub zip notebook class_list journal)
if(TTT_SANITIZE MATCHES "fuzzer")
  foreach(subject IN LISTS fuzz_subjects)
    add_executable(fuzz-${subject} fuzz/${subject}.cpp)
    if(subject MATCHES "zip|notebook")
      set(library ttt_grade)
    elseif(subject STREQUAL class_list)
      set(library ttt_sheets)
    else()
      set(library ttt_store)
    endif()
    target_link_libraries(fuzz-${subject} PRIVATE ${library} -fsanitize=fuzzer)
  endforeach()
else()
  # .ci/run compiles these, so that they keep up with the code and are linted.
  list(TRANSFORM fuzz_subjects REPLACE ".+" "fuzz/\\0.cpp")
  add_library(fuzz-targets OBJECT ${fuzz_subjects})
  target_link_libraries(fuzz-targets PRIVATE ttt_store ttt_grade)
  target_compile_options(fuzz-targets PRIVATE -O0)
  set_target_properties(fuzz-targets PROPERTIES UNITY_BUILD OFF)
endif()

# The target `types` writes the types that scripts/lint checks the browser client against. The pages run without them.
add_executable(print-types types/print_types.cpp)
target_link_libraries(print-types PRIVATE ttt_protocol)
target_compile_options(print-types PRIVATE -O0)
add_custom_target(types COMMAND print-types > ${PROJECT_SOURCE_DIR}/client/web/protocol.d.ts)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
foreach(subject discovery proxy)
  ttt_test(${subject} NEEDS namespaces COMMAND ${here}/network/${subject}.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
ttt_test(downloads NEEDS namespaces chromium COMMAND ${here}/network/downloads.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
ttt_test(browsers NEEDS namespaces chromium firefox COMMAND ${here}/network/browsers.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

foreach(file screens/browser screens/tabs screens/sign_in screens/classes screens/rosters screens/friends
             screens/mishaps screens/projector screens/lab screens/drafts screens/variants screens/remembering
             screens/moments screens/review screens/desk service/https)
  cmake_path(GET file FILENAME name)
  ttt_test(${name} NEEDS headless-chromium COMMAND node --test ${here}/${file}.test.js)
endforeach()
ttt_test(assignments NEEDS sandbox headless-chromium COMMAND node --test ${here}/screens/assignments.test.js)
# A worker has the lowest priority, so beside other tests it would hardly run.
set_tests_properties(worker assignments PROPERTIES RUN_SERIAL ON)
foreach(file screens/terminal service/tls service/readers service/monitoring service/install)
  cmake_path(GET file FILENAME name)
  ttt_test(${name} COMMAND node --test ${here}/${file}.test.js)
endforeach()
ttt_test(seat COMMAND node --test ${here}/client/seat.test.js ${here}/client/web_layers.test.js
                                  ${here}/client/web_limits.test.js)
ttt_test(docs COMMAND node --test ${here}/service/docs.test.js)
add_dependencies(tests ttt-manual ttt-server-manual)

# ctest starts the costliest tests first, so that no long one is left to run alone at the end.
set(longest_first sandbox e2e_marks sim browsers browser_sandbox mishaps server e2e browser e2e_matches projector sign_in e2e_bots releases lab
                  desk remembering variants friends moments classes rosters discovery readers engine tabs)
set(cost 1000)
foreach(test IN LISTS longest_first)
  math(EXPR cost "${cost} - 1")
  if(TEST ${test})
    set_tests_properties(${test} PROPERTIES COST ${cost})
  endif()
endforeach()
