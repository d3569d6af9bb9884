find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

sheaf_add_program(sheaf_cli info_command.cpp main.cpp model_source.cpp render_command.cpp)
target_link_libraries(sheaf_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
set_target_properties(sheaf_cli PROPERTIES OUTPUT_NAME sheaf)
