# Each command_NAME.c is a command, and the folder NAME holds its helpers.
mote_sources(sources)
if(NOT MOTE_GRAPHICS)
  list(FILTER sources EXCLUDE REGEX "/command_(view|render|gallery)\\.c$")
endif()
set(commands ${sources})
list(FILTER commands INCLUDE REGEX "/command_[a-z]+\\.c$")
list(TRANSFORM commands REPLACE ".*/command_([a-z]+)\\.c$" "\\1")

set(declarations "")
set(entries "")
foreach(command ${commands})
  mote_sources(helpers ${command})
  list(APPEND sources ${helpers})
  string(APPEND declarations "extern const mote_command mote_command_${command};\n")
  string(APPEND entries "&mote_command_${command}, ")
endforeach()
file(CONFIGURE OUTPUT commands.c @ONLY CONTENT
     "#include <cli/command.h>\n@declarations@const mote_command *const mote_commands[] = {@entries@NULL};\n")

add_executable(mote ${sources} "${CMAKE_CURRENT_BINARY_DIR}/commands.c")
mote_configure(mote)
# The expression keeps Visual Studio and Xcode from adding a folder for the configuration.
set_target_properties(mote PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${mote_BINARY_DIR}>")
target_compile_definitions(mote PRIVATE MOTE_HAS_GRAPHICS=$<BOOL:${MOTE_GRAPHICS}>)
foreach(folder viewer export stage import lsp lint manual edit project)
  target_link_libraries(mote PRIVATE $<TARGET_NAME_IF_EXISTS:mote_${folder}>)
endforeach()
if(WIN32)
  enable_language(RC)
  target_sources(mote PRIVATE windows.rc)
  target_link_options(mote PRIVATE $<$<BOOL:${MINGW}>:-static>) # no libwinpthread to ship
endif()
target_include_directories(mote SYSTEM PRIVATE "${MOTE_STB_INCLUDE_DIR}")
