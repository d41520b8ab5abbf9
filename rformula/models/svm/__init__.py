"""Support vector machines as e1071 sets them up, solved by scikit-learn's LIBSVM."""
