# Compiler settings and helpers that every folder shares.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
if(EMSCRIPTEN)
  add_compile_options(-msimd128)
else()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

if(MOTE_SANITIZE)
  add_compile_options(-fsanitize=${MOTE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MOTE_SANITIZE})
endif()

# Before 17.8 it has too little of C11's atomics.
if(MSVC AND (MSVC_VERSION LESS 1938 OR NOT CMAKE_C_COMPILER_ARCHITECTURE_ID STREQUAL "x64"))
  message(FATAL_ERROR " mote needs Visual Studio 2022 17.8 or later, building for x64.")
endif()

if(MSVC)
  # /fp:precise fuses nothing from 2022 on; /fp:strict would refuse constants such as 1.0f / 3.
  set(MOTE_FLAGS /W3 /utf-8 /fp:precise $<$<COMPILE_LANG_AND_ID:C,MSVC>:/experimental:c11atomics>
                 $<$<C_COMPILER_ID:MSVC>:/MP>
                 $<$<COMPILE_LANG_AND_ID:C,Clang>:/clang:-ffp-contract=off> $<$<BOOL:${MOTE_WERROR}>:/WX>)
  # Without the last, the NAN of some Windows SDKs is not a constant.
  list(APPEND MOTE_FLAGS -D_CRT_SECURE_NO_WARNINGS -D_CRT_NONSTDC_NO_WARNINGS -D_UCRT_NOISY_NAN)
  set(MOTE_AVX2_FLAG /arch:AVX2)
  set(MOTE_MATHS_LIBRARY "")
else()
  # Fused multiply-add would change the bits.
  set(MOTE_FLAGS -Wall -Wextra -Wconversion -Wshadow -ffp-contract=off -fno-math-errno
                 $<$<BOOL:${MOTE_WERROR}>:-Werror>)
  # GCC 12's straight-line vectoriser drops the rounding from a pair of (double)(float) casts.
  list(APPEND MOTE_FLAGS $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  # An enum that names a count is a plain int in C, which newer Clangs object to beside a float.
  list(APPEND MOTE_FLAGS $<$<COMPILE_LANG_AND_ID:C,Clang,AppleClang>:-Wno-enum-float-conversion>)
  set(MOTE_AVX2_FLAG -mavx2)
  set(MOTE_MATHS_LIBRARY m)
endif()

# Gives a target our include paths, warnings and arithmetic.
function(mote_configure target)
  target_include_directories(${target} PRIVATE "${mote_SOURCE_DIR}/src"
                                               "${mote_SOURCE_DIR}/src/include")
  target_compile_options(${target} PRIVATE ${MOTE_FLAGS})
endfunction()

# Gives some files of the calling folder flags that only GCC and Clang know.
function(mote_gnu_flags files)
  if(NOT MSVC)
    set_property(SOURCE ${files} APPEND PROPERTY COMPILE_OPTIONS ${ARGN})
  endif()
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
      target_compile_options(${name}_${width} PRIVATE ${MOTE_AVX2_FLAG})
    endif()
    list(APPEND objects $<TARGET_OBJECTS:${name}_${width}>)
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# The widths follow the processors that are built for, as base/compiler.h does.
set(processors "${CMAKE_SYSTEM_PROCESSOR}")
if(MSVC)
  set(processors x86_64)
elseif(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(processors "${CMAKE_OSX_ARCHITECTURES}")
endif()
set(MOTE_WIDTHS scalar)
if(EMSCRIPTEN)
  set(MOTE_WIDTHS wasm) # a module that holds one SIMD instruction needs them all
elseif(processors MATCHES "x86_64|AMD64|amd64")
  list(APPEND MOTE_WIDTHS sse2 avx2)
endif()
if(processors MATCHES "aarch64|arm64|ARM64")
  list(APPEND MOTE_WIDTHS neon)
endif()
if(avx2 IN_LIST MOTE_WIDTHS AND neon IN_LIST MOTE_WIDTHS)
  set(MOTE_AVX2_FLAG "SHELL:-Xarch_x86_64 -mavx2")
endif()
