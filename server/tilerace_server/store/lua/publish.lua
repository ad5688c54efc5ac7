-- KEYS: a channel, given as a key so that a cluster's client sends this to its shard.
return redis.call('SPUBLISH', KEYS[1], ARGV[1])
