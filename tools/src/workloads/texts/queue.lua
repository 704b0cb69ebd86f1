-- Decodes the JSON log in `input`, and simulates serving its requests with more and more workers.
local function decode(text, at)
  local first = text:sub(at, at)
  if first == "{" then
    local object = {}
    repeat
      local key, colon = decode(text, at + 1)
      object[key], at = decode(text, colon + 1)
    until text:sub(at, at) ~= ","
    return object, at + 1
  elseif first == '"' then
    local close = text:find('"', at + 1, true)
    return text:sub(at + 1, close - 1), close + 1
  end
  local digits, after = text:match("^(-?[%d.]+)()", at)
  return tonumber(digits), after
end

local requests = {}
for line in input:gmatch("[^\n]+") do
  local request = decode(line, 1)
  local hours, minutes, seconds = request.time:match("T(%d+):(%d+):([%d.]+)")
  request.arrival = (hours * 3600 + minutes * 60 + seconds) / 8
  request.route = request.method .. " " .. request.path:gsub("%d+", ":id")
  requests[#requests + 1] = request
end

-- Events wait in a skew heap.
local function merge(a, b)
  if not a or not b then return a or b end
  if b.time < a.time then a, b = b, a end
  a.left, a.right = merge(a.right, b), a.left
  return a
end

local function simulate(workerCount)
  local events, taken, waits = nil, 0, {}
  local function work(now)
    while taken < #requests do
      taken = taken + 1
      local request = requests[taken]
      local start = math.max(now, request.arrival)
      local wait = waits[request.route] or { count = 0, sum = 0, squares = 0 }
      local delay = start - request.arrival
      wait.count, wait.sum, wait.squares = wait.count + 1, wait.sum + delay, wait.squares + delay ^ 2
      waits[request.route] = wait
      now = start + request.seconds * (request.status >= 500 and 2 or 1)
      if taken % 50 == 0 then now = coroutine.yield(now) else events = merge(events, { time = now }) end
    end
  end
  for _ = 1, workerCount do events = merge(events, { time = 0, resume = coroutine.wrap(work) }) end
  while events do
    local event = events
    events = merge(event.left, event.right)
    local time = event.resume and event.resume(event.time)
    if time then events = merge(events, { time = time, resume = event.resume }) end
  end
  return waits
end

local report = {}
for workerCount = 1, 12 do
  for route, wait in pairs(simulate(workerCount)) do
    local mean = wait.sum / wait.count
    local spread = math.sqrt(math.abs(wait.squares / wait.count - mean * mean))
    report[#report + 1] = ("%2d %-24s %5d %9.3f %9.3f"):format(workerCount, route, wait.count, mean, spread)
  end
end
table.sort(report)
return table.concat(report, "\n")
