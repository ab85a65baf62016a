find_package(CLI11 REQUIRED)

howdah_sources(sources .)
add_executable(howdahc ${sources})
howdah_configure(howdahc standard)
target_compile_definitions(howdahc PRIVATE HOWDAH_VERSION="${PROJECT_VERSION}")
target_link_libraries(howdahc PRIVATE howdah_triage CLI11::CLI11)
set_target_properties(howdahc PROPERTIES HOWDAH_STATIC_LLVM ON)
