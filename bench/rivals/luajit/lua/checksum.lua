-- The same digest as `workloads::Checksum`.
---@param checksum number
---@param value number
---@return number
return function(checksum, value)
  return (checksum * 31 + value) % 1000000007
end
