howdah_test(cli_test)
add_dependencies(cli_test howdahc)
