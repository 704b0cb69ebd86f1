-- Builds a Huffman code and a concordance for the prose in `input`.
local function huffman(text)
  local counts, nodes = {}, {}
  for at = 1, #text do
    local byte = text:byte(at)
    counts[byte] = (counts[byte] or 0) + 1
  end
  for byte = 0, 255 do
    if counts[byte] then nodes[#nodes + 1] = { weight = counts[byte], order = byte, byte = byte } end
  end
  while #nodes > 1 do
    table.sort(nodes, function(a, b) return a.weight > b.weight or (a.weight == b.weight and a.order < b.order) end)
    local left, right = table.remove(nodes), table.remove(nodes)
    table.insert(nodes, { weight = left.weight + right.weight, order = left.order, left = left, right = right })
  end
  return nodes[1]
end

local function assign(node, bits, length, codes)
  if node.byte then
    codes[node.byte] = { bits = bits, length = length }
  else
    assign(node.left, bits << 1, length + 1, codes)
    assign(node.right, bits << 1 | 1, length + 1, codes)
  end
  return codes
end

local function pack(text, codes)
  local out, waiting, count = {}, 0, 0
  for at = 1, #text do
    local code = codes[text:byte(at)]
    waiting, count = waiting << code.length | code.bits, count + code.length
    if count >= 32 then
      count = count - 32
      out[#out + 1] = string.format("%08x", waiting >> count & 0xffffffff)
    end
  end
  return table.concat(out)
end

local Entry = {}
Entry.__index = Entry
function Entry.new(word) return setmetatable({ word = word, lines = {} }, Entry) end
function Entry:add(line) self.lines[#self.lines + 1] = line end
function Entry:__tostring() return self.word:upper() .. ": " .. table.concat(self.lines, ", ") end

local entries, byWord, number = {}, {}, 0
for line in input:gmatch("[^\n]+") do
  number = number + 1
  for word in line:gmatch("%a+") do
    if not byWord[word] then
      byWord[word] = Entry.new(word)
      entries[#entries + 1] = byWord[word]
    end
    byWord[word]:add(number)
  end
end
table.sort(entries, function(a, b) return a.word < b.word end)

local report = { pack(input, assign(huffman(input), 0, 0, {})) }
for _, entry in ipairs(entries) do report[#report + 1] = tostring(entry) end
return table.concat(report, "\n")
