# The libraries that games link. Static and shared are made from the same objects.

# Makes a library file from objects, and names it mote::<alias>.
function(mote_public_library target kind name alias)
  add_library(${target} ${kind} ${ARGN})
  add_library(mote::${alias} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${alias}
                                             LINKER_LANGUAGE C)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${mote_SOURCE_DIR}/src/include>")
  set_property(GLOBAL APPEND PROPERTY MOTE_PUBLIC_LIBRARIES ${target})
endfunction()

# Makes a shared library export what the headers given declare, and nothing else.
function(mote_export_only target)
  set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR})
  if(NOT MOTE_IS_TOP_LEVEL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(MSVC)
    # Its import library would have the static library's name.
    get_target_property(name ${target} OUTPUT_NAME)
    set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_NAME ${name}_dll)
  endif()
  if(WIN32)
    # With dllexport in the objects, a game that links statically would export them too.
    set(text)
    foreach(header ${ARGN})
      set(path "${mote_SOURCE_DIR}/src/include/mote/${header}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
      file(READ "${path}" part)
      string(APPEND text "${part}")
    endforeach()
    string(REGEX MATCHALL "\n(MOTE_API|static inline) [^(]*" names "${text}")
    list(TRANSFORM names REPLACE ".*[ *]" "")
    list(JOIN names "\n" names)
    file(CONFIGURE OUTPUT ${target}.def CONTENT "EXPORTS\n${names}\n")
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${target}.def")
  elseif(APPLE)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "@loader_path")
  else()
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN")
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
    if(NOT MOTE_SANITIZE)
      target_link_options(${target} PRIVATE LINKER:--no-undefined)
    endif()
  endif()
endfunction()

# libmote, from its sources and the objects of its kernels.
function(mote_add_core sources kernel_objects)
  mote_public_library(mote_static STATIC mote mote ${sources} ${kernel_objects})
  mote_configure(mote_static)
  target_include_directories(mote_static SYSTEM
                             PUBLIC "$<BUILD_INTERFACE:${MOTE_CJSON_INCLUDE_DIR}>")
  target_link_libraries(mote_static PUBLIC "$<BUILD_INTERFACE:${MOTE_CJSON_LIBRARY}>"
                                           $<INSTALL_INTERFACE:mote::cjson> ${MOTE_MATHS_LIBRARY})

  if(EMSCRIPTEN) # which has no shared libraries
    return()
  endif()
  mote_public_library(mote_shared SHARED mote mote_shared $<TARGET_OBJECTS:mote_static>
                      ${kernel_objects})
  add_dependencies(mote_shared mote_static)
  mote_export_only(mote_shared mote.h mote_draw.h mote_triangles.h)
  target_link_libraries(mote_shared PRIVATE "${MOTE_CJSON_LIBRARY}" ${MOTE_MATHS_LIBRARY})
endfunction()

# A library on top of libmote, from the targets of some folders, that exports some headers.
function(mote_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "PARTS;HEADERS")
  find_package(Threads REQUIRED)
  list(TRANSFORM given_PARTS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  set(system Threads::Threads ${CMAKE_DL_LIBS} ${MOTE_MATHS_LIBRARY})

  mote_public_library(${name}_static STATIC ${name} ${name} ${objects})
  add_dependencies(${name}_static ${given_PARTS})
  target_link_libraries(${name}_static PUBLIC mote_static PRIVATE ${system})

  if(EMSCRIPTEN)
    return()
  endif()
  # The archive comes after the shared library, so it gives only the hidden helpers of base/.
  mote_public_library(${name}_shared SHARED ${name} ${name}_shared ${objects})
  add_dependencies(${name}_shared ${given_PARTS})
  mote_export_only(${name}_shared ${given_HEADERS})
  target_link_libraries(${name}_shared PUBLIC mote_shared PRIVATE mote_static ${system})
  set_property(GLOBAL APPEND PROPERTY MOTE_PACKAGES ${name})
endfunction()
