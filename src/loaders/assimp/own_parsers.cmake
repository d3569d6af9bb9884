# What Sheaf reads of a file before Assimp gets it. These need no Assimp, so the fuzzer builds them without it.
set(SHEAF_PARSERS_BEFORE_ASSIMP
    collada_document.cpp collada_geometry.cpp collada_keys.cpp collada_repair.cpp damage.cpp dxf_records.cpp
    dxf_repair.cpp inflate.cpp map_coordinates.cpp off_repair.cpp polygon_holes.cpp repairs.cpp x_repair.cpp)
list(TRANSFORM SHEAF_PARSERS_BEFORE_ASSIMP PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
