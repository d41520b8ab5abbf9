"""Drawings of decision trees and dendrograms."""
