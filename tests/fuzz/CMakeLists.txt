# The parsers are compiled again here, with sanitizers and coverage. Only `./dev fuzz` builds this.

set(folders compiler/syntax compiler/sema compiler/ir compiler/triage runtime/abi)
list(TRANSFORM folders PREPEND "${PROJECT_SOURCE_DIR}/")
howdah_sources(sources ${folders})
add_library(howdah_fuzzed STATIC EXCLUDE_FROM_ALL ${sources})
howdah_configure(howdah_fuzzed standard)
set_target_properties(howdah_fuzzed PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(howdah_fuzzed PUBLIC -O1 -gline-tables-only -UNDEBUG -D_GLIBCXX_ASSERTIONS
  -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
target_link_libraries(howdah_fuzzed PUBLIC howdah_abi fmt::fmt)

add_executable(howdah_fuzz EXCLUDE_FROM_ALL fuzz.cpp)
set_target_properties(howdah_fuzz PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
howdah_configure(howdah_fuzz standard)
target_link_options(howdah_fuzz PRIVATE -fsanitize=fuzzer,address,undefined)
target_link_libraries(howdah_fuzz PRIVATE howdah_fuzzed)
