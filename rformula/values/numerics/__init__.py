"""Functions of float arrays that give R's last bit."""
