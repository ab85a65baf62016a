cmake_minimum_required(VERSION 3.25)
project(Howdah VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

option(HOWDAH_WORKBENCH "Build the Qt workbench" ON)
option(HOWDAH_SANITIZE "Build with AddressSanitizer and UBSan, and build the fuzzers" OFF)
option(HOWDAH_WARNINGS_AS_ERRORS "Treat compiler warnings in the source as errors" ON)

include(CTest)
include(GNUInstallDirs)
include(cmake/targets.cmake)

find_package(fmt REQUIRED)

if(HOWDAH_SANITIZE)
  include(cmake/sanitize.cmake)
endif()

add_subdirectory(runtime)
add_subdirectory(compiler)
if(HOWDAH_WORKBENCH)
  add_subdirectory(views)
endif()
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
