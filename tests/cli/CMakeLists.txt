find_package(nlohmann_json CONFIG REQUIRED)

sheaf_add_program(sheaf_cli_tests
    batch_test.cpp command_test.cpp drawing_options_test.cpp environment_options_test.cpp
    packages_test.cpp picture_format_test.cpp poses_test.cpp safety_test.cpp)
if(WIN32)
    target_sources(sheaf_cli_tests PRIVATE windows_shell.cpp)
else()
    target_sources(sheaf_cli_tests PRIVATE posix_shell.cpp)
endif()
target_link_libraries(sheaf_cli_tests PRIVATE sheaf_test_support nlohmann_json::nlohmann_json)
target_compile_definitions(sheaf_cli_tests PRIVATE SHEAF_COMMAND="$<TARGET_FILE:sheaf_cli>")
target_compile_definitions(sheaf_cli_tests PRIVATE SHEAF_WITH_CAD=$<TARGET_EXISTS:sheaf_cad>)
add_dependencies(sheaf_cli_tests sheaf_cli)
add_test(NAME cli COMMAND sheaf_cli_tests)
set_tests_properties(cli PROPERTIES RESOURCE_LOCK display)
if(SHEAF_BUILD_VIEWER)
    target_sources(sheaf_cli_tests PRIVATE viewer_test.cpp)
endif()
