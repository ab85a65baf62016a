find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME builtin_list
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/builtin_list.py"
    --howdahc $<TARGET_FILE:howdahc>)
