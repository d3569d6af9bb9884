find_package(glfw3 CONFIG REQUIRED)
# vcpkg and Conan give Dear ImGui a CMake package, and Debian only a pkg-config file.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
    add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()

target_sources(sheaf_cli PRIVATE
    document.cpp drawing_panel.cpp gui_layer.cpp material_panel.cpp panels.cpp picture_panel.cpp refiner.cpp
    selection.cpp selection_panel.cpp view_command.cpp window.cpp)
target_link_libraries(sheaf_cli PRIVATE glfw imgui::imgui)
target_include_directories(sheaf_cli PRIVATE ..)
target_compile_definitions(sheaf_cli PRIVATE SHEAF_HAS_VIEWER GLFW_INCLUDE_NONE)
