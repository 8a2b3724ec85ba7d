-- The tour through LuaJIT's FFI.
--
--   luajit tour.lua path/to/libknack.so "cc -I<Knack's headers> -I<Box2D's headers>"
local ffi = require("ffi")
local library, compiler = ...

-- The declarations are the real headers', once a C compiler has expanded their macros. The FFI can't take the C
-- library's headers, inline functions, or constants that are structs.
local function declarations()
  local kept, isWanted = {}, false
  for line in io.popen("echo '#include <knack/knack.h>' | " .. compiler .. " -DNDEBUG -E -"):lines() do
    local file = line:match('^# %d+ "(.*)"')
    if file then
      isWanted = file:match("/box2d/[%w_]+%.h$") or file:match("/knack/[%w_/]+%.h$")
    elseif isWanted and not line:match("^static const") then
      kept[#kept + 1] = line
    end
  end
  return (table.concat(kept, "\n"):gsub("static inline.-%b{}", ""))
end

ffi.cdef(declarations())
local C = ffi.load(library) -- Box2D's functions come with it.

local function must(status)
  assert(status.code == C.kn_errorCodeNone, ffi.string(status.message))
end

-- Calls a function whose last argument is its answer.
local function get(type, call, ...)
  local arguments = { ... }
  local out = ffi.new(type)
  arguments[#arguments + 1] = out
  must(call(unpack(arguments)))
  return out
end

local function with(options, changes)
  for name, value in pairs(changes) do options[name] = value end
  return options
end

local world = C.b2CreateWorld(C.b2DefaultWorldDef())

local function addBox(type, position, width, height)
  local body = C.b2CreateBody(world, with(C.b2DefaultBodyDef(), { type = type, position = position }))
  C.b2CreatePolygonShape(body, C.b2DefaultShapeDef(), C.b2MakeBox(width / 2, height / 2))
  return body
end

local belt = addBox(C.b2_staticBody, { 0, -0.5 }, 60, 1)
local ledge = addBox(C.b2_staticBody, { -20, 3 }, 5, 0.5)
local crate = addBox(C.b2_dynamicBody, { 8, 2 }, 4, 4)
local arrow = addBox(C.b2_dynamicBody, { -5, 2 }, 2, 0.2)

local mechanics = get("knMechanicsId", C.knCreateMechanics, world, {})
get("knOneWayId", C.knOneWay_Add, mechanics, { body = ledge }, C.knDefaultOneWayOptions())
get("knSurfaceId", C.knSurfaces_Add, mechanics, { body = belt }, with(C.knDefaultSurfaceOptions(), { speed = 2 }))
get("knTargetId", C.knProjectiles_AddTarget, mechanics, { body = crate }, with(C.knDefaultTargetOptions(), { hardness = 5 }))
local sticky = get("knProjectileId", C.knProjectiles_Add, mechanics, arrow, C.knDefaultProjectileOptions())

local flight = get("knFlight", C.knMechanics_FlightOf, mechanics, arrow)
local arcs = get("knArcs", C.knAimWithSpeed, flight, { 8, 2 }, 30, C.knDefaultAimOptions())
local preview = ffi.gc(C.knCreatePreview(), C.knDestroyPreview)
must(C.knMechanics_PreviewShot(mechanics, arrow, arcs.low, C.knDefaultPreviewOptions(), preview))
assert(get("knPreviewHitList", C.knPreview_Hits, preview).count > 0)

local blast = with(C.knDefaultBlastOptions(), { origin = { 12, 1 }, area = C.knDisc(5), impulse = 50 })
assert(get("knBlastHitList", C.knMechanics_Blast, mechanics, blast).count > 0)

C.b2Body_SetLinearVelocity(arrow, arcs.low.velocity)
for _ = 1, 60 do
  must(C.knMechanics_Step(mechanics, 1 / 60))
  local events = get("knEvents", C.knMechanics_Events, mechanics)
  for i = 0, events.stuck.count - 1 do
    print(("stuck %.2f m deep"):format(events.stuck.items[i].impact.depth))
  end
end

assert(get("knOptionalStuckEvent", C.knProjectiles_Stuck, mechanics, sticky).isSet)
must(C.knDestroyMechanics(mechanics))
C.b2DestroyWorld(world)
