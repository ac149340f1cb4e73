ttt_library(game)
ttt_library(os LINK Boost::headers Threads::Threads)
if(WIN32)
  target_link_libraries(ttt_os PUBLIC ws2_32 mswsock iphlpapi shell32 bcrypt crypt32)
endif()
ttt_library(protocol LINK ttt_game dep::fmt nlohmann_json::nlohmann_json dep::utf8proc OpenSSL::Crypto)
target_compile_options(ttt_game PRIVATE $<$<CONFIG:Quick>:-O2>)

ttt_library(cli LINK ttt_protocol CLI11::CLI11)
ttt_library(sheets LINK ttt_protocol dep::csv dep::minizip dep::pugixml ICU::uc)
target_compile_definitions(ttt_os PRIVATE $<$<BOOL:${TTT_STATIC}>:TTT_STATIC>)

# An asset is named by its last folders, such as web/main.js or starters/bot.py.
set(top ${PROJECT_SOURCE_DIR})
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS ${top}/client/web/*.* ${top}/tools/starters/*.*
     ${top}/tools/runner/harness/*.* ${top}/tools/runner/browser/page/*.*
     ${top}/tools/grade/*.css)
list(FILTER asset_files INCLUDE REGEX "\\.(py|java|c?js|c|cpp|html|css|svg)$")
if(TTT_TOOLS)
  # The grader does not take the code in these pages for a pupil's own.
  list(APPEND asset_files ${top}/docs/bots/README.md ${top}/docs/bots/functions.md ${top}/docs/bots/players.md)
endif()
foreach(file IN LISTS asset_files)
  file(RELATIVE_PATH name ${top} ${file})
  string(REGEX REPLACE "^(client|tools)/" "" name ${name})
  list(APPEND assets ${name})
endforeach()

# The lab's editor.
find_path(codemirror_DIR lib/codemirror.js PATHS /usr/share/javascript/codemirror NO_CMAKE_FIND_ROOT_PATH REQUIRED
          DOC "CodeMirror 5, as Debian's libjs-codemirror or npm's codemirror has it")
foreach(part lib/codemirror.js lib/codemirror.css mode/javascript/javascript.js mode/python/python.js
             addon/edit/matchbrackets.js)
  cmake_path(GET part FILENAME name)
  list(APPEND assets web/codemirror/${name})
  list(APPEND asset_files ${codemirror_DIR}/${part})
endforeach()

ttt_embed(assets common/assets/assets.hpp ttt::find_asset "${assets}" "${asset_files}")
ttt_add_python_library()
ttt_library(web_files FOLDERS assets LINK ttt_assets ttt_python)
