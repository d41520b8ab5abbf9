"""The mlbench package: benchmark data, real and simulated."""
