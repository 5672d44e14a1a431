# A module that links mote_model_proxy holds no reader of models, and asks one of the two below.
add_library(mote_model_proxy OBJECT proxy.c parcel.c model_parcel.c)
mote_configure(mote_model_proxy)
target_link_libraries(mote_model_proxy PUBLIC mote_asset)

foreach(reader gltf assimp)
  add_executable(mote-${reader} reader.c parcel.c model_parcel.c)
  mote_configure(mote-${reader})
  set_target_properties(mote-${reader} PROPERTIES SUFFIX .wasm
                                                  RUNTIME_OUTPUT_DIRECTORY "${mote_BINARY_DIR}")
  target_link_libraries(mote-${reader} PRIVATE mote_asset)
  target_link_options(mote-${reader} PRIVATE --no-entry ${MOTE_STANDALONE})
  add_dependencies(web mote-${reader})
endforeach()
target_link_libraries(mote-assimp PRIVATE mote_assimp)
target_compile_definitions(mote-assimp PRIVATE MOTE_HAS_ASSIMP)
