"""performanceEstimation: comparing workflows on predictive tasks."""
