# The fuzzers are programs only under sanitizers. Otherwise they are just compiled and linted.

if(NOT HOWDAH_SANITIZE)
  add_library(fuzzers OBJECT compiler_fuzzer.cpp runtime_fuzzer.cpp)
  howdah_configure(fuzzers standard)
  target_link_libraries(fuzzers PRIVATE fmt::fmt)
  return()
endif()

foreach(target IN ITEMS abi syntax sema ir triage runtime)
  target_compile_options(howdah_${target} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

add_executable(compiler_fuzzer compiler_fuzzer.cpp)
target_link_options(compiler_fuzzer PRIVATE -fsanitize=fuzzer)
target_link_libraries(compiler_fuzzer PRIVATE howdah_triage)

# The runtime's parsers need a running program, so this fuzzer is one: targets.php, compiled.
add_custom_command(OUTPUT targets.o
  COMMAND howdahc emit llvm -O0 --heap-debug --directives "${CMAKE_CURRENT_SOURCE_DIR}/targets.php"
    > targets.ll
  COMMAND "${CMAKE_CXX_COMPILER}" -w -fPIC -c targets.ll -o targets.o
  DEPENDS howdahc targets.php classes.php)
add_executable(runtime_fuzzer runtime_fuzzer.cpp targets.o)
set_property(TARGET runtime_fuzzer PROPERTY LINK_LIBRARIES) # The runtime has its own options.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}"
  -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
  OUTPUT_VARIABLE driver OUTPUT_STRIP_TRAILING_WHITESPACE)
file(GLOB libraries "${PROJECT_BINARY_DIR}/lib/howdah/lib*.a")
list(FILTER libraries EXCLUDE REGEX "/lib(howdah_runtime|stdc|gcc|c_nonshared)[^/]*$")
target_link_options(runtime_fuzzer PRIVATE -Wl,--wrap=hw_main,--gc-sections)
target_link_libraries(runtime_fuzzer PRIVATE howdah_runtime ${libraries} "${driver}")

foreach(fuzzer IN ITEMS compiler_fuzzer runtime_fuzzer)
  howdah_configure(${fuzzer} standard)
  set_target_properties(${fuzzer} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
endforeach()
