"""Decoding, outlines, words, escaping and templates."""
