if(NOT CPACK_TTT_HAS_PYTHON)
  message(FATAL_ERROR "This build has no Python for the lab. Install npm, and build again with -DTTT_PYTHON=ON.")
endif()
