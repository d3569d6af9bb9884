target_sources(sheaf PRIVATE
    cluster_cull.cpp compiled_technique.cpp cull.cpp deformation_table.cpp draw_list.cpp geometry_pool.cpp
    gpu_library.cpp gpu_material.cpp gpu_mesh.cpp gpu_texture.cpp instance_store.cpp list_drawer.cpp material_layout.cpp
    mesh_products.cpp mesh_render_manager.cpp occluder.cpp occlusion_map.cpp part_details.cpp part_table.cpp
    plain_program.cpp program_cache.cpp range_allocator.cpp sphere_tree.cpp table_texture.cpp texture_pages.cpp
    triangle_sieve.cpp vertex_deformers.cpp)
