# Compiler settings and helpers that every folder shares.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

if(MOTE_SANITIZE)
  add_compile_options(-fsanitize=${MOTE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MOTE_SANITIZE})
endif()

# Gives a target our include paths and warnings. Fused multiply-add would change the bits.
function(mote_configure target)
  target_include_directories(${target} PRIVATE "${mote_SOURCE_DIR}/src"
                                               "${mote_SOURCE_DIR}/src/include")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -ffp-contract=off
                                           -fno-math-errno $<$<BOOL:${MOTE_WERROR}>:-Werror>)
  # GCC 12's straight-line vectoriser drops the rounding from a pair of (double)(float) casts.
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
endfunction()

# The C files of the calling folder, or of the folders given.
function(mote_sources result)
  set(patterns "${ARGN}")
  if(NOT patterns)
    set(patterns .)
  endif()
  list(TRANSFORM patterns APPEND "/*.c")
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Adds those of the folders that have a CMakeLists.txt.
macro(mote_add_folders)
  foreach(folder ${ARGN})
    file(GLOB has_list CONFIGURE_DEPENDS "${folder}/CMakeLists.txt")
    if(has_list)
      add_subdirectory(${folder})
    endif()
  endforeach()
endmacro()

# Builds the sources once for each vector width, with MOTE_WIDE_<WIDTH> defined, and gives the
# object files in `result`.
function(mote_wide_objects result name)
  set(objects)
  foreach(width ${MOTE_WIDTHS})
    string(TOUPPER ${width} upper)
    add_library(${name}_${width} OBJECT ${ARGN})
    mote_configure(${name}_${width})
    target_compile_definitions(${name}_${width} PRIVATE MOTE_WIDE_${upper})
    target_include_directories(${name}_${width} SYSTEM PRIVATE "${MOTE_CJSON_INCLUDE_DIR}")
    if(width STREQUAL "avx2")
      target_compile_options(${name}_${width} PRIVATE -mavx2)
    endif()
    list(APPEND objects $<TARGET_OBJECTS:${name}_${width}>)
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(MOTE_WIDTHS scalar sse2 avx2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  set(MOTE_WIDTHS scalar neon)
else()
  set(MOTE_WIDTHS scalar)
endif()
