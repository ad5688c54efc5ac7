-- A replay is kept while any best time pins it, and then has what is left of its own time.
-- KEYS: the replay, its pins. ARGV: the player, whether they pin it.
local expires = redis.call('HGET', KEYS[1], 'expires')
if not expires then return end
redis.call(ARGV[2] == '1' and 'SADD' or 'SREM', KEYS[2], ARGV[1])
if redis.call('EXISTS', KEYS[2]) == 1 then
  redis.call('PERSIST', KEYS[1])
else
  redis.call('PEXPIREAT', KEYS[1], expires)
end
