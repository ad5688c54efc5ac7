-- Names the one public room that seekers of a game and size go to.
-- KEYS: that name. ARGV: the code that turned this seeker away, a fresh code, a time to live.
local code = redis.call('GET', KEYS[1])
if code and code ~= ARGV[1] then return code end
redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3])
return ARGV[2]
