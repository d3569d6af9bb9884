# Writes OUTPUT, a list of {"name", "text"} initialisers for every file under FOLDER. Run with cmake -P.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
set(entries "")
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} text)
    string(APPEND entries "{\"sheaf/${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${entries}")
