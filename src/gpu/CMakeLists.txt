target_sources(sheaf PRIVATE
    block_upload.cpp cut_out_coverage.cpp image_upload.cpp mipmap_levels.cpp renderer.cpp texture_format.cpp
    gl/gl_buffer.cpp gl/gl_capabilities.cpp gl/gl_device.cpp gl/gl_errors.cpp gl/gl_extensions.cpp gl/gl_geometry.cpp
    gl/gl_handover.cpp gl/gl_layer_mipmaps.cpp gl/gl_multi_draw.cpp gl/gl_presenter.cpp gl/gl_program.cpp
    gl/gl_render_state.cpp gl/gl_renderer.cpp gl/gl_screen_filler.cpp gl/gl_shader.cpp gl/gl_target.cpp gl/gl_texture.cpp
    gl/glad/src/gl.c)
target_include_directories(sheaf SYSTEM PRIVATE gl/glad/include)

# Without a prefix, a static Sheaf would bind silently to an application's own copy of glad.
foreach(symbol gladLoadGLContext gladLoadGLContextUserPtr gladLoadGLES2Context gladLoadGLES2ContextUserPtr)
    list(APPEND renames ${symbol}=sheaf_${symbol})
endforeach()
set_source_files_properties(gl/glad/src/gl.c gl/gl_device.cpp
    TARGET_DIRECTORY sheaf PROPERTIES COMPILE_DEFINITIONS "${renames}")

add_subdirectory(gl/contexts)
