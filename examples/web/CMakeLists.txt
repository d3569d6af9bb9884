# Leaves the whole page in the build's folder viewer/, for any web server.
set(folder ${PROJECT_BINARY_DIR}/viewer)
sheaf_add_program(sheaf_viewer viewer.cpp)
set_target_properties(sheaf_viewer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
target_link_options(sheaf_viewer PRIVATE -lembind -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH
    -sMAXIMUM_MEMORY=4GB -sEXPORT_EXCEPTION_HANDLING_HELPERS)
foreach(file index.html page.js)
    configure_file(${file} ${folder}/${file} COPYONLY)
endforeach()
