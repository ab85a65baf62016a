# A benchmark, not a test: docs/limits.md says how to run it.
add_executable(soak soak.cpp ../window/user.cpp)
set_target_properties(soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
howdah_configure(soak qt)
target_compile_options(soak PRIVATE -O0)
target_link_libraries(soak PRIVATE Qt6::Test howdah_views)
