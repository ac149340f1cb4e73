ttt_library(game)
ttt_library(os Boost::headers Threads::Threads)
if(WIN32)
  target_link_libraries(ttt_os PUBLIC ws2_32 mswsock iphlpapi shell32 bcrypt crypt32)
endif()
ttt_library(protocol ttt_game dep::fmt nlohmann_json::nlohmann_json dep::utf8proc)
ttt_library(engine ttt_game)
foreach(hot ttt_game ttt_engine)
  target_compile_options(${hot} PRIVATE $<$<CONFIG:Quick>:-O2>)
endforeach()
ttt_library(sheets ttt_protocol dep::csv dep::minizip dep::pugixml ICU::uc)
target_compile_definitions(ttt_os PRIVATE $<$<BOOL:${TTT_STATIC}>:TTT_STATIC>)

set(asset_root ${PROJECT_SOURCE_DIR}/client)
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${asset_root} ${asset_root}/grading/*.css ${asset_root}/starters/*.*
     ${asset_root}/web/*.*)
list(FILTER assets INCLUDE REGEX "\\.(py|java|js|html|css|svg)$")
list(TRANSFORM assets PREPEND ${asset_root}/ OUTPUT_VARIABLE asset_files)

# The lab's editor.
find_path(codemirror_DIR lib/codemirror.js PATHS /usr/share/javascript/codemirror NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "CodeMirror 5, as Debian's libjs-codemirror or npm's codemirror has it")
foreach(part lib/codemirror.js lib/codemirror.css mode/javascript/javascript.js addon/edit/matchbrackets.js)
  cmake_path(GET part FILENAME name)
  list(APPEND assets web/codemirror/${name})
  list(APPEND asset_files ${codemirror_DIR}/${part})
endforeach()

list(JOIN assets "," name_list)
list(JOIN asset_files "," file_list)
add_custom_command(OUTPUT assets.cpp DEPENDS ${asset_files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
                   COMMAND ${CMAKE_COMMAND} -DNAMES=${name_list} -DFILES=${file_list} -DOUTPUT=assets.cpp
                           -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
add_library(ttt_assets STATIC assets.cpp)
target_compile_options(ttt_assets PRIVATE -Wno-overlength-strings)
