-- Raises or removes a player's score for a day, with the week's and month's totals.
--
-- A day's ranking holds score * 2^40 + 2 * (microseconds left of 2^39 since `epoch`) + complete,
-- so that it sorts by score and then earliest first. A total's ranking holds the bare total.
-- A histogram counts the players with each score. A history holds, for each date, a byte of
-- score, a byte for complete, and the board.
--
-- KEYS: history, barred, then ranking and histogram for the day, the week and the month.
-- ARGV: player, date, history entry ('' removes), epoch, closing time, clock's offset, channel,
--       notice. Reply: {'ranked' | 'closed' | 'barred', the best score before, after}.

local player, date, entry = ARGV[1], ARGV[2], ARGV[3]
local time = redis.call('TIME')
local micros = time[1] * 1000000 + time[2] + ARGV[6] * 1000
local before = string.byte(redis.call('HGET', KEYS[1], date) or '\0')
local score, complete = string.byte(entry .. '\0\0', 1, 2)

if score > 0 then
  if redis.call('EXISTS', KEYS[2]) == 1 then return { 'barred', before, before } end
  if micros >= ARGV[5] * 1000 then return { 'closed', before, before } end
  if score <= before then return { 'ranked', before, before } end
  redis.call('HSET', KEYS[1], date, entry)
else
  redis.call('HDEL', KEYS[1], date)
end

local function move(ranking, histogram, from, to, value)
  if to > 0 then
    redis.call('ZADD', ranking, value, player)
    redis.call('HINCRBY', histogram, to, 1)
  else
    redis.call('ZREM', ranking, player)
  end
  if from > 0 and redis.call('HINCRBY', histogram, from, -1) <= 0 then
    redis.call('HDEL', histogram, from)
  end
end

local left = 2 ^ 39 - 1 - (micros - ARGV[4] * 1000)
move(KEYS[3], KEYS[4], before, score, score * 2 ^ 40 + 2 * left + complete)
for i = 5, 7, 2 do
  local total = tonumber(redis.call('ZSCORE', KEYS[i], player)) or 0
  move(KEYS[i], KEYS[i + 1], total, total + score - before, total + score - before)
end
redis.pcall('SPUBLISH', ARGV[7], ARGV[8])
return { 'ranked', before, score }
