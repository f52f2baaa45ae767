-- A timer wheel. A timer is never cancelled: it lapses if its instance has ended or has another deadline.
local band = require("bit").band

local SLOTS = 4096

---@class Slot
---@field count integer
---@field [integer] Instance

---@class Wheel
---@field [integer] Slot

local wheel = {}

---@type Instance[], Instance[], integer[]
local due, spare, run_ends = {}, {}, {}

---@return Wheel
function wheel.new()
  local slots = {}
  for slot = 1, SLOTS do
    slots[slot] = { count = 0 }
  end
  return slots
end

---@param slots Wheel
---@param deadline integer
---@param instance Instance
function wheel.set(slots, deadline, instance)
  local slot = slots[band(deadline, SLOTS - 1) + 1]
  local count = slot.count + 1
  slot.count, slot[count] = count, instance
end

-- Timers arrive in a few sorted runs, and `table.sort` is not compiled, so merge the runs in pairs.
---@param runs integer
local function merge_runs(runs)
  while runs > 1 do
    local from, into, first, merged = due, spare, 1, 0
    for run = 1, runs, 2 do
      local middle = run_ends[run]
      local last = run < runs and run_ends[run + 1] or middle
      local left, right = first, middle + 1
      for place = first, last do
        if right > last or (left <= middle and from[left].order <= from[right].order) then
          into[place], left = from[left], left + 1
        else
          into[place], right = from[right], right + 1
        end
      end
      merged, first = merged + 1, last + 1
      run_ends[merged] = last
    end
    due, spare, runs = into, from, merged
  end
end

-- Lists what is due, by holder and then by age. Timers of a later lap stay.
---@param slots Wheel
---@param now integer
---@param field "beats"|"ends"
---@return Instance[], integer
function wheel.collect(slots, now, field)
  local slot = slots[band(now, SLOTS - 1) + 1]
  local count, kept, runs, previous = 0, 0, 1, -1
  for index = 1, slot.count do
    local instance = slot[index]
    if instance.live then
      local deadline = instance[field]
      if deadline == now then
        if instance.order < previous then
          run_ends[runs], runs = count, runs + 1
        end
        count, previous = count + 1, instance.order
        due[count] = instance
      elseif deadline > now and band(deadline - now, SLOTS - 1) == 0 then
        kept = kept + 1
        slot[kept] = instance
      end
    end
  end
  slot.count, run_ends[runs] = kept, count
  merge_runs(runs)
  return due, count
end

return wheel
