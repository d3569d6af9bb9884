find_package(nlohmann_json CONFIG REQUIRED)
target_link_libraries(sheaf PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_sources(sheaf PRIVATE builtin_loaders.cpp json.cpp)

add_subdirectory(image)
