# A benchmark, not a test: docs/speed.md says how to run it.
add_executable(responsiveness responsiveness.cpp measuring.cpp scaling.cpp ../window/user.cpp)
set_target_properties(responsiveness PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
howdah_configure(responsiveness qt)
target_compile_definitions(responsiveness PRIVATE PROGRAMS="${PROJECT_SOURCE_DIR}/tests/programs")
target_compile_options(responsiveness PRIVATE -O0)
target_link_libraries(responsiveness PRIVATE Qt6::Test howdah_views)
