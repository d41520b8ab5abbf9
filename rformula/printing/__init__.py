"""Values and model reports as R lays them out."""
