-- Sets fields of a hash without bringing a deleted or expired one back.
-- KEYS: the hash. ARGV: fields and values. Reply: whether it exists.
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
redis.call('HSET', KEYS[1], unpack(ARGV))
return 1
