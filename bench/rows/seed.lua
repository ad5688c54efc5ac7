-- Adds made-up players with a score on each of some days of one month, exactly as the store's
-- set_score.lua would leave them, but many to a command.
-- ARGV: a JSON object, described by `seed` in leaderboards.py.
local job = cjson.decode(ARGV[1])
local board = string.rep('b', 30)
local tables = {}

local function enter(place, player, score, value)
  local rows = tables[place.ranking] or { histogram = place.histogram, counts = {}, pairs = {} }
  tables[place.ranking] = rows
  rows.counts[score] = (rows.counts[score] or 0) + 1
  table.insert(rows.pairs, string.format('%d', value))
  table.insert(rows.pairs, player)
end

math.randomseed(job.first)
for number = job.first, job.last do
  local digest = redis.sha1hex(number)
  local player = digest:sub(1, job.id_length)
  local history, weeks, month = {}, {}, 0
  for _, day in ipairs(job.days) do
    local score = 2 + math.random(0, 29) + math.random(0, 29)
    local micros = (86400 + math.random(0, 40000)) * 1000000
    enter(day, player, score, score * 2 ^ 40 + 2 * (2 ^ 39 - 1 - micros))
    table.insert(history, day.date)
    table.insert(history, string.char(score, 0) .. board)
    weeks[day.week] = (weeks[day.week] or 0) + score
    month = month + score
  end
  for week, total in pairs(weeks) do enter(job.weeks[week], player, total, total) end
  enter(job.month, player, month, month)
  redis.call('HSET', (job.history:gsub('ID', player)), unpack(history))
  local account = job.account:gsub('ID', player)
  redis.call('HSET', account, 'name', 'Player ' .. number, 'token', digest:sub(1, 32))
end

for ranking, rows in pairs(tables) do
  redis.call('ZADD', ranking, unpack(rows.pairs))
  for score, count in pairs(rows.counts) do redis.call('HINCRBY', rows.histogram, score, count) end
end
