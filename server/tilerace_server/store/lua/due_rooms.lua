-- KEYS: due-lists. ARGV: a time. Reply: some of each list's rooms that were due by then.
local codes = {}
for _, key in ipairs(KEYS) do
  for _, code in ipairs(redis.call('ZRANGEBYSCORE', key, '-inf', ARGV[1], 'LIMIT', 0, 16)) do
    codes[#codes + 1] = code
  end
end
return codes
