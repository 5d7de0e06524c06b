# Assimp's readers, but for those of the formats that Flounce reads itself, of buildings and game
# levels, and of Assimp's own dumps.
set(left_out ASSBIN C4D FBX IFC M3D MMD OPENGEX Q3BSP STEP X3D)
set(folders "Assbin|Assjson|Assxml|C4D|FBX|IFC|M3D|MMD|OpenGEX|Q3BSP|STEPParser|Step|X3D")

provide_library(pugixml pugixml pugixml::pugixml INCLUDE src SOURCES src/pugixml.cpp)
provide_library(assimp assimp assimp::assimp INCLUDE include EXCEPT "/(${folders})/|Export"
  SOURCES code/AssetLib/*/*.cpp code/AssetLib/MDL/*/*.cpp code/Common/*.cpp code/Material/*.cpp code/PostProcessing/*.cpp
          code/CApi/CInterfaceIOWrapper.cpp)
set(root ${FLOUNCE_SOURCES}/assimp)
set(minizip ${FLOUNCE_SOURCES}/zlib/contrib/minizip)
file(GLOB poly2tri ${root}/contrib/poly2tri/poly2tri/*/*.cc)
target_sources(from_assimp PRIVATE ${minizip}/ioapi.c ${minizip}/unzip.c ${poly2tri})
target_include_directories(from_assimp PRIVATE ${root} ${root}/code ${minizip})
# Debian's RapidJSON has a mistake that Clang refuses, in a header that only this reader needs.
file(GLOB gltf_1 ${root}/code/AssetLib/glTF/*.cpp)
set_source_files_properties(${gltf_1} PROPERTIES INCLUDE_DIRECTORIES ${root}/contrib/rapidjson/include)
target_link_libraries(from_assimp PRIVATE pugixml::pugixml ZLIB::ZLIB)
list(TRANSFORM left_out REPLACE ".+" "ASSIMP_BUILD_NO_\\0_IMPORTER")
target_compile_definitions(from_assimp PRIVATE ${left_out}
  ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_GLTF2_IMPORTER ASSIMP_BUILD_NO_OWN_ZLIB
  RAPIDJSON_HAS_STDSTRING=1 RAPIDJSON_NOMEMBERITERATORCLASS)
# It only reads files, so it is built for a short wait.
target_compile_options(from_assimp PRIVATE -O1 -fno-strict-aliasing)
foreach(header algorithm fstream functional iomanip map memory set sstream unordered_map vector)
  target_precompile_headers(from_assimp PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
endforeach()

file(STRINGS ${root}/CMakeLists.txt release REGEX "^PROJECT")
string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)" release "${release}")
set(ASSIMP_VERSION_MAJOR ${CMAKE_MATCH_1})
set(ASSIMP_VERSION_MINOR ${CMAKE_MATCH_2})
set(ASSIMP_VERSION_PATCH ${CMAKE_MATCH_3})
set(ASSIMP_PACKAGE_VERSION 0)
set(GIT_COMMIT_HASH 0)
configure_file(${root}/revision.h.in ${provided}/revision.h)
configure_file(${root}/include/assimp/config.h.in ${provided}/assimp/config.h)
