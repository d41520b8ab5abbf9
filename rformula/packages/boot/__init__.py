"""The boot package: the bootstrap, and cross-validation of a glm."""
