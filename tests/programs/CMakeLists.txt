howdah_test(programs_test)
add_dependencies(programs_test howdahc)
