"""Tibbles as the pillar package lays them out."""
