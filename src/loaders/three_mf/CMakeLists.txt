find_package(pugixml CONFIG QUIET)
sheaf_use_library(3MF OPTION "Read 3MF, with pugixml and libzip" NEEDS SHEAF_WITH_ZIP
    PACKAGE pugixml TARGETS pugixml::pugixml
    SOURCES atlas.cpp build.cpp layers.cpp materials.cpp mesh_builder.cpp mesh_reader.cpp model_part.cpp package.cpp
        paint.cpp properties.cpp slicer_project.cpp three_mf_loader.cpp xml.cpp xml_file.cpp
    OTHERWISE without_three_mf.cpp)
