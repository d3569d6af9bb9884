find_package(pugixml CONFIG QUIET)
set(found OFF)
if(pugixml_FOUND AND SHEAF_WITH_ZIP)
    set(found ON)
endif()
option(SHEAF_WITH_3MF "Read 3MF, with pugixml and libzip" ${found})

if(NOT SHEAF_WITH_3MF)
    target_sources(sheaf PRIVATE without_three_mf.cpp)
    return()
elseif(NOT SHEAF_WITH_ZIP)
    message(FATAL_ERROR "SHEAF_WITH_3MF needs SHEAF_WITH_ZIP")
endif()
find_package(pugixml CONFIG REQUIRED)
sheaf_link_private(pugixml pugixml::pugixml)
target_sources(sheaf PRIVATE
    atlas.cpp build.cpp layers.cpp materials.cpp mesh_builder.cpp mesh_reader.cpp model_part.cpp package.cpp paint.cpp
    properties.cpp slicer_project.cpp three_mf_loader.cpp xml.cpp xml_file.cpp)
