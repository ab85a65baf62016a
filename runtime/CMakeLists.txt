# howdah_abi is what the compiler shares with the runtime; howdah_runtime goes into every program.

include(library/builtins.cmake)

howdah_sources(abi_sources abi)
add_library(howdah_abi STATIC ${abi_sources} ${HOWDAH_BUILTIN_TEXTS})
add_dependencies(howdah_abi howdah_builtin_tables)
howdah_configure(howdah_abi standard)
set_target_properties(howdah_abi PROPERTIES POSITION_INDEPENDENT_CODE ON)

# A program parses its own declarations, but has no use for the compiler's view of the builtins.
set(shared_sources ${abi_sources})
list(FILTER shared_sources EXCLUDE REGEX "/(builtins|callback_routes|heap_report|trace)[a-z_]*\\.cpp$")

howdah_sources(runtime_sources core library trace)
add_library(howdah_runtime STATIC ${runtime_sources} ${shared_sources} ${HOWDAH_BUILTIN_TABLES})
add_dependencies(howdah_runtime howdah_builtin_tables)
howdah_configure(howdah_runtime standard)
set_target_properties(howdah_runtime PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/howdah")
target_compile_options(howdah_runtime PRIVATE -ffunction-sections -fdata-sections)
