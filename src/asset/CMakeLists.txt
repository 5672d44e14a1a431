include(CheckCCompilerFlag)
option(MOTE_ASSIMP "Read models other than glTF through Assimp, where it is found" ON)
mote_find_stb()

mote_sources(sources . gltf)
add_library(mote_asset STATIC ${sources})
mote_configure(mote_asset)
target_include_directories(mote_asset SYSTEM PUBLIC "${MOTE_STB_INCLUDE_DIR}")
target_link_libraries(mote_asset PUBLIC mote_static mote_thread ${CMAKE_DL_LIBS})

# On damaged input stb's integer arithmetic overflows and it reads palette entries that it never
# set. Neither reaches memory that is not its own; these flags make the results defined.
mote_gnu_flags("decode.c;encode.c;sound.c" -fwrapv -fno-sanitize=shift,alignment -Wno-unused-function)
check_c_compiler_flag(-ftrivial-auto-var-init=zero MOTE_CAN_ZERO_LOCALS)
# decode.c asks GCC with a pragma, because clang-tidy 14 refuses the flag.
if(MOTE_CAN_ZERO_LOCALS AND CMAKE_C_COMPILER_ID MATCHES "Clang")
  mote_gnu_flags(decode.c -ftrivial-auto-var-init=zero)
endif()
# From 14, GCC loses track of a loop in stb_vorbis that fills a page's header.
mote_gnu_flags(sound.c $<$<C_COMPILER_ID:GNU>:-Wno-uninitialized>)

set(assimp_sources assimp/fbx.c assimp/import.c assimp/material.c assimp/scene.c)

# In WebAssembly, a module that links mote_assimp has Assimp in it, in place of absent.c.
if(EMSCRIPTEN)
  target_sources(mote_asset PRIVATE assimp/absent.c)
  add_library(mote_assimp OBJECT EXCLUDE_FROM_ALL ${assimp_sources})
  mote_configure(mote_assimp)
  target_compile_definitions(mote_assimp PRIVATE MOTE_ASSIMP_VERSION=502) # Debian 12's
  target_include_directories(mote_assimp SYSTEM PRIVATE "${MOTE_CJSON_INCLUDE_DIR}")
  target_link_directories(mote_assimp INTERFACE "${MOTE_CJSON_INCLUDE_DIR}/../lib")
  target_link_libraries(mote_assimp PUBLIC mote_asset INTERFACE assimp draco minizip z)
  target_link_options(mote_assimp INTERFACE -fwasm-exceptions -sDEFAULT_TO_CXX)
  return()
endif()

# Only Assimp's headers are built against; the library is opened when a model is first read.
if(MOTE_ASSIMP)
  # Asked for a version, Assimp accepts only that major one.
  find_package(assimp CONFIG QUIET)
endif()
if(assimp_FOUND)
  get_target_property(assimp_kind assimp::assimp TYPE)
endif()
if(assimp_kind STREQUAL "SHARED_LIBRARY" AND assimp_VERSION VERSION_GREATER_EQUAL 5)
  get_target_property(configurations assimp::assimp IMPORTED_CONFIGURATIONS)
  list(GET configurations 0 configuration)
  get_target_property(library assimp::assimp IMPORTED_SONAME_${configuration})
  if(NOT library)
    set(library "$<TARGET_FILE_NAME:assimp::assimp>")
  elseif(APPLE)
    # dlopen does not look in Homebrew's folder by itself.
    get_filename_component(library "${library}" NAME)
    set(library "$<TARGET_FILE_DIR:assimp::assimp>/${library}")
  endif()
  target_sources(mote_asset PRIVATE ${assimp_sources} assimp/system.c)
  target_include_directories(
    mote_asset SYSTEM PRIVATE $<TARGET_PROPERTY:assimp::assimp,INTERFACE_INCLUDE_DIRECTORIES>)
  math(EXPR version "${assimp_VERSION_MAJOR} * 100 + ${assimp_VERSION_MINOR}")
  target_compile_definitions(
    mote_asset PRIVATE MOTE_ASSIMP_LIBRARY="${library}" MOTE_ASSIMP_VERSION=${version}
    PUBLIC MOTE_HAS_ASSIMP)
  # AddressSanitizer intercepts C++ exceptions, so it needs their library loaded from the start.
  if(MOTE_SANITIZE MATCHES "address")
    target_link_libraries(mote_asset PUBLIC "-Wl,--push-state,--no-as-needed,-lstdc++,--pop-state")
  endif()
else()
  mote_without("models other than glTF" "Assimp 5 or later as a shared library")
  target_sources(mote_asset PRIVATE assimp/absent.c)
endif()
