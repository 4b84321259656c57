"""One side as rules see it: its files, imports and text, and what a name there stands for."""
