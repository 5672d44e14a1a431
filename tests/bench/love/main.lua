-- The fountain in LÖVE. Reads a number of frames a line, and answers with nanoseconds a particle.
local ffi = require("ffi")
ffi.cdef [[
typedef struct { long seconds, nanoseconds; } bench_time;
int clock_gettime(int clock, bench_time *time);
]]
local THREAD_CPU_CLOCK = 3
local time = ffi.new("bench_time")

local function nanoseconds()
  ffi.C.clock_gettime(THREAD_CPU_CLOCK, time)
  return tonumber(time.seconds) * 1e9 + tonumber(time.nanoseconds)
end

local function fountain(jitter)
  local system = love.graphics.newParticleSystem(love.graphics.newImage(love.image.newImageData(2, 2)), 130000)
  system:setEmissionRate(50000)
  system:setParticleLifetime(2 - jitter, 2 + jitter)
  system:setSpeed(8, 12)
  system:setDirection(-math.pi / 2)
  system:setSpread(math.rad(46))
  system:setLinearAcceleration(0, 9.8, 0, 9.8)
  system:setLinearDamping(0.3)
  system:setSizes(0.01, 0.0025)
  system:setColors(1, 1, 0.5, 1, 1, 0.4, 0, 0.8, 0.2, 0, 0, 0)
  return system
end

function love.run()
  local system = fountain(tonumber(os.getenv("BENCH_JITTER")))
  love.graphics.setBlendMode("add")
  for line in io.lines() do
    local spent, drawn = 0, 0
    for _ = 1, tonumber(line) do
      local began = nanoseconds()
      system:update(1 / 60)
      love.graphics.draw(system)
      spent = spent + nanoseconds() - began
      drawn = drawn + system:getCount()
      love.graphics.present()
    end
    io.write(spent / drawn, "\n")
    io.flush()
  end
  return function() return 0 end
end
