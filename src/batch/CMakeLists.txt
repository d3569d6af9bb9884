target_sources(sheaf PRIVATE
    storage/range_allocator.cpp storage/table_texture.cpp
    programs/compiled_technique.cpp programs/material_layout.cpp programs/material_traits.cpp
    programs/plain_program.cpp programs/program_cache.cpp
    residency/geometry_pool.cpp residency/gpu_material.cpp residency/gpu_mesh.cpp residency/gpu_texture.cpp
    residency/mesh_store.cpp residency/texture_pages.cpp residency/texture_store.cpp residency/vertex_deformers.cpp
    parts/batch_table.cpp parts/mesh_products.cpp parts/occluder.cpp parts/part_details.cpp parts/part_table.cpp
    parts/shared_stores.cpp
    instances/change_tracker.cpp instances/deformation_table.cpp instances/instance_store.cpp
    instances/instance_tree.cpp
    rays/baker.cpp rays/emitters.cpp rays/hierarchy.cpp rays/instance_hierarchy.cpp rays/instance_record.cpp
    rays/look.cpp rays/native_rays.cpp rays/ray_scene.cpp rays/ray_scenes.cpp rays/ray_stores.cpp rays/ray_table.cpp
    rays/shape.cpp rays/tile_plan.cpp
    visibility/cluster_cull.cpp visibility/culler.cpp visibility/occlusion_culler.cpp visibility/occlusion_map.cpp
    submission/draw_order.cpp submission/instance_buffer.cpp submission/list_drawer.cpp
    software/cpu_mipmaps.cpp software/sifted_drawer.cpp software/software_paths.cpp software/triangle_sieve.cpp
    draw_list.cpp mesh_render_manager.cpp motion_history.cpp)
