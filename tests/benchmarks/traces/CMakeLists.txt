add_executable(trace_benchmark EXCLUDE_FROM_ALL trace_benchmark.cpp)
set_target_properties(trace_benchmark PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
howdah_configure(trace_benchmark standard)
target_link_libraries(trace_benchmark PRIVATE howdah_teach)
