find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME installation
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/installation_test.py")
set_tests_properties(installation PROPERTIES ENVIRONMENT "HOWDAH_BINARY_DIR=${PROJECT_BINARY_DIR}")
