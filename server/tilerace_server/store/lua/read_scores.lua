-- A page of a ranking, its histogram, some players' values and the par, all as of one moment.
-- KEYS: ranking, histogram, day. ARGV: offset, limit, then players.
-- The reply is one msgpack string, which is far cheaper for the client than thousands of parts.
local page, values = {}, {}
if ARGV[2] ~= '0' then
  page = redis.call('ZRANGE', KEYS[1], ARGV[1], ARGV[1] + ARGV[2] - 1, 'REV', 'WITHSCORES')
end
for i = 3, #ARGV do values[i - 2] = redis.call('ZSCORE', KEYS[1], ARGV[i]) end
local histogram, par = redis.call('HGETALL', KEYS[2]), redis.call('HGET', KEYS[3], 'par')
return cmsgpack.pack({ page, histogram, values, par })
