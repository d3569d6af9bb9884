target_sources(sheaf PRIVATE
    base64.cpp image_content.cpp imported_model.cpp mesh_repair.cpp source_material.cpp text_scanner.cpp topology.cpp
    triangulator.cpp udim.cpp unitless_lights.cpp)
