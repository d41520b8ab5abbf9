"""What linear models share, and the lesser kin of lm and glm."""
