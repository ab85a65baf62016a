find_package(Qt6 REQUIRED COMPONENTS Test)

# A Qt Test suite: one program from the .cpp files of the calling folder.
function(howdah_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES
    AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  howdah_configure(${name} qt)
  target_compile_options(${name} PRIVATE -O0)
  target_compile_definitions(${name} PRIVATE QT_NO_KEYWORDS)
  target_link_libraries(${name} PRIVATE Qt6::Test ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "QT_QPA_PLATFORM=offscreen;HOWDAH_NO_CACHE=1;HOWDAH_SOURCE_DIR=${PROJECT_SOURCE_DIR};HOWDAH_BINARY_DIR=${PROJECT_BINARY_DIR}")
endfunction()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  if(HOWDAH_WORKBENCH OR NOT folder MATCHES "^(views|app/workbench)")
    add_subdirectory(${folder})
  endif()
endforeach()
