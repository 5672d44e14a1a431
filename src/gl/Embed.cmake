# A script: writes each NAME.glsl of FOLDER to OUTPUT as the C string `mote_glsl_NAME`.
# Comments and indentation are left out. Every line stays, so a driver's line numbers still hold.
file(GLOB shaders "${FOLDER}/*.glsl")
set(code "")
foreach(shader ${shaders})
  get_filename_component(name "${shader}" NAME_WE)
  file(READ "${shader}" text)
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n +" "\n" text "${text}")
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND code "const char mote_glsl_${name}[] = {${bytes}0};\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}")
