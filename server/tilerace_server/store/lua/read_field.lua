-- KEYS: hashes. ARGV: a field. Reply: its value in each, or false, as one msgpack string.
local values = {}
for i, key in ipairs(KEYS) do values[i] = redis.call('HGET', key, ARGV[1]) end
return cmsgpack.pack(values)
