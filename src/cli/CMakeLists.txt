find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

sheaf_add_program(sheaf_cli
    color_coding.cpp convert_command.cpp drawing_options.cpp info_command.cpp input_files.cpp jobs.cpp lettering.cpp
    loading.cpp main.cpp options.cpp output_files.cpp photographer.cpp picture_files.cpp picture_options.cpp
    point_sizes.cpp poses.cpp progress_bar.cpp render_command.cpp report.cpp shots.cpp staging.cpp)
if(WIN32)
    target_sources(sheaf_cli PRIVATE system_windows.cpp)
else()
    target_sources(sheaf_cli PRIVATE system_posix.cpp)
endif()
target_link_libraries(sheaf_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
# The plugin is configured later, if at all.
target_link_libraries(sheaf_cli PRIVATE $<TARGET_NAME_IF_EXISTS:sheaf_cad>)
set_property(SOURCE loading.cpp APPEND PROPERTY COMPILE_DEFINITIONS SHEAF_WITH_CAD=$<TARGET_EXISTS:sheaf_cad>)
set_target_properties(sheaf_cli PROPERTIES OUTPUT_NAME sheaf)
if(SHEAF_BUILD_VIEWER)
    add_subdirectory(viewer)
endif()
