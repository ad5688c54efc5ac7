"""Tilerace's benchmarks. `bench/run` starts them; docs/performance.md explains them."""
