find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME generated_programs
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/check.py"
    --howdahc $<TARGET_FILE:howdahc> --count 8)
