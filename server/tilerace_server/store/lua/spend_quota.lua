-- KEYS: a counter. ARGV: its window. Reply: the count, this one included.
local count = redis.call('INCR', KEYS[1])
if count == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return count
