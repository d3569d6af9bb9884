find_package(nlohmann_json CONFIG REQUIRED)

sheaf_add_program(sheaf_cli_tests batch_test.cpp command_test.cpp)
target_link_libraries(sheaf_cli_tests PRIVATE sheaf_test_support nlohmann_json::nlohmann_json)
target_compile_definitions(sheaf_cli_tests PRIVATE SHEAF_COMMAND="$<TARGET_FILE:sheaf_cli>")
add_dependencies(sheaf_cli_tests sheaf_cli)
add_test(NAME cli COMMAND sheaf_cli_tests)
