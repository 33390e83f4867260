# What find_package(Erdwerk) reads. It is installed in lib/cmake/Erdwerk.

if(NOT TARGET Erdwerk::static)
    get_filename_component(ERDWERK_LIBRARY_DIR ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
    get_filename_component(ERDWERK_INCLUDE_DIR ${ERDWERK_LIBRARY_DIR}/../include ABSOLUTE)
    include(${CMAKE_CURRENT_LIST_DIR}/ErdwerkTargets.cmake)
endif()
