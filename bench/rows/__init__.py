"""The benchmarks, each with its workload and its targets."""
