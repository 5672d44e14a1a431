-- A 2D game on LÖVE 11. A click plays the effect under the pointer.
--
--   LD_LIBRARY_PATH=build/src love src/examples/love presets/fire.json [SECONDS PICTURE.png]
--
-- Given SECONDS, it saves a picture of that instant and ends.
local ffi = require("ffi")
local libraries = require("mote")
local mote, graphics = libraries.core, love.graphics
local PIXELS_PER_METRE, PREMULTIPLIED = 100, 1
local FORMAT = { { "VertexPosition", "float", 3 }, { "VertexTexCoord", "float", 2 }, { "VertexColor", "byte", 4 } }
local world, effect, triangles, picture
local camera, images, mesh, bytes = ffi.new("mote_camera"), {}, nil, nil

local function draw()
  local width, height = graphics.getDimensions()
  mote.mote_camera_2d(camera, 0, 0, width, height, PIXELS_PER_METRE)
  graphics.setBlendMode("alpha", "premultiplied")
  for i = 0, tonumber(mote.mote_triangles_build(triangles, world, camera, width, height)) - 1 do
    local batch = mote.mote_triangles_batch(triangles, i)
    local image, count = batch.image, batch.vertex_count
    if not images[image.index] then
      local pixels = ffi.string(image.pixels, image.width * image.height * 4)
      images[image.index] = graphics.newImage(love.image.newImageData(image.width, image.height, "rgba8", pixels))
      images[image.index]:setFilter(image.filter == 0 and "linear" or "nearest")
    end
    if not mesh or mesh:getVertexCount() < count then
      mesh = graphics.newMesh(FORMAT, 2 * count, "triangles", "stream")
      bytes = love.data.newByteData(2 * count * batch.vertex_stride)
    end
    ffi.copy(bytes:getFFIPointer(), batch.vertices, count * batch.vertex_stride)
    mesh:setVertices(bytes, 1, count)
    mesh:setDrawRange(1, count)
    mesh:setTexture(images[image.index])
    graphics.draw(mesh)
  end
  graphics.setBlendMode("alpha")
end

function love.mousepressed(x, y)
  return mote.mote_world_play(world, effect, mote.mote_point_2d(x, y, PIXELS_PER_METRE))
end

function love.load(arguments)
  effect = libraries.assets.mote_assets_load_effect(assert(arguments[1], "name an effect"), nil)
  assert(effect ~= nil, "it did not load: `mote check` says why")
  local def = ffi.new("mote_triangles_def")
  mote.mote_triangles_def_init(def, ffi.sizeof(def))
  def.blending = PREMULTIPLIED
  world, triangles = mote.mote_world_create(nil), mote.mote_triangles_create(def)
  mote.mote_camera_init(camera, ffi.sizeof(camera))
  love.window.setMode(640, 480)
  graphics.setBackgroundColor(32 / 255, 36 / 255, 48 / 255)
  mote.mote_instance_seek(world, love.mousepressed(320, 360), tonumber(arguments[2]) or 0)
  picture = arguments[3]
end

function love.update(dt)
  mote.mote_world_update(world, picture and 0 or dt)
end

function love.draw()
  draw()
  if picture then
    graphics.captureScreenshot(function(shot)
      local file = assert(io.open(picture, "wb"))
      file:write(shot:encode("png"):getString())
      file:close()
      love.event.quit()
    end)
  end
end
