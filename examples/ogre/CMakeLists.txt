cmake_minimum_required(VERSION 3.21)
project(ErdwerkOgre LANGUAGES C CXX)

# Debian keeps Ogre's files for CMake where CMake does not look.
find_package(OGRE 1.12 REQUIRED CONFIG COMPONENTS Bites
    HINTS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/OGRE/cmake)

# An installed library, or else the one of this checkout.
find_package(Erdwerk QUIET CONFIG)
if(NOT Erdwerk_FOUND)
    add_subdirectory(../../bindings/c erdwerk)
endif()

add_executable(erdwerk-ogre main.cpp)
target_compile_features(erdwerk-ogre PRIVATE cxx_std_17)
target_compile_options(erdwerk-ogre PRIVATE -Wall -Wextra)
target_compile_definitions(erdwerk-ogre PRIVATE
    OGRE_MEDIA_DIR="${OGRE_MEDIA_DIR}" OGRE_PLUGIN_DIR="${OGRE_PLUGIN_DIR}")
target_link_libraries(erdwerk-ogre PRIVATE Erdwerk::static OgreBites)
