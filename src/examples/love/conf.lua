function love.conf(settings)
  settings.window.title = "mote example"
  settings.modules.audio = false
end
