"""Devices and colours."""
