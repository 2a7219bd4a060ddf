"""The default composition at run time: a word's vector is a weighted mean of its relatives'."""
