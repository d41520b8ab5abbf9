"""caret's ``train``: tuning one method over resamples, on the experiment runner."""
