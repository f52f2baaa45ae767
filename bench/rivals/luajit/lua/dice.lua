-- PCG32 on stream 15. The state is kept as two numbers, since a stored 64-bit integer is boxed.
local bit = require("bit")
local band, bxor, ror, rshift, tobit = bit.band, bit.bxor, bit.ror, bit.rshift, bit.tobit

local dice = {}
local high, low = 0, 0

---@return number
local function next_u32()
  local state = high * 0x100000000ULL + low
  local stepped = state * 6364136223846793005ULL + 31
  high = tonumber(rshift(stepped, 32)) --[[@as integer]]
  low = tonumber(band(stepped, 0xffffffffULL)) --[[@as integer]]
  return ror(tobit(rshift(bxor(rshift(state, 18), state), 27)), rshift(tobit(rshift(state, 32)), 27)) % 4294967296
end

---@param seed integer Below 2^31.
function dice.seed(seed)
  high, low = 0, seed + 31
  next_u32()
end

---@param probability number
---@return boolean
function dice.chance(probability)
  return next_u32() < probability * 4294967296
end

return dice
