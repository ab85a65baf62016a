# Generates the tables of builtins. It sets HOWDAH_BUILTIN_TEXTS, a source of howdah_abi, and
# HOWDAH_BUILTIN_TABLES, sources of the runtime. Both depend on the target howdah_builtin_tables.

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

block(PROPAGATE HOWDAH_BUILTIN_TEXTS HOWDAH_BUILTIN_TABLES)
  set(runtime "${PROJECT_SOURCE_DIR}/runtime")
  set(generated "${PROJECT_BINARY_DIR}/runtime/generated")
  set(HOWDAH_BUILTIN_TEXTS "${generated}/builtin_texts.cpp")
  set(HOWDAH_BUILTIN_TABLES "${generated}/builtin_functions.cpp"
    "${generated}/builtin_classes.cpp" "${generated}/builtin_constants.cpp"
    "${generated}/class_families.cpp")

  # A program is linked with the classes of one of these folders only if it can reach one of them.
  set(families files filter hash intl random reflection spl time tokenizer)
  foreach(family IN LISTS families)
    list(APPEND HOWDAH_BUILTIN_TABLES "${generated}/${family}_classes.cpp")
  endforeach()

  howdah_sources(scanned "${runtime}")
  add_custom_command(OUTPUT "${generated}/builtins.stamp"
    BYPRODUCTS ${HOWDAH_BUILTIN_TEXTS} ${HOWDAH_BUILTIN_TABLES}
    COMMAND Python3::Interpreter "${runtime}/library/gather_builtins.py" "${runtime}" "${generated}"
      ${families}
    COMMAND "${CMAKE_COMMAND}" -E touch "${generated}/builtins.stamp"
    DEPENDS "${runtime}/library/gather_builtins.py" ${scanned}
    COMMENT "Gathering the builtins"
    VERBATIM)
  add_custom_target(howdah_builtin_tables DEPENDS "${generated}/builtins.stamp")

  file(MAKE_DIRECTORY "${generated}")
  add_custom_command(OUTPUT "${generated}/text_tables.cpp"
    COMMAND Python3::Interpreter "${runtime}/library/generate_text_tables.py"
      "${generated}/text_tables.cpp"
    DEPENDS "${runtime}/library/generate_text_tables.py"
    COMMENT "Generating the Unicode and HTML tables"
    VERBATIM)
  list(APPEND HOWDAH_BUILTIN_TABLES "${generated}/text_tables.cpp")
endblock()
