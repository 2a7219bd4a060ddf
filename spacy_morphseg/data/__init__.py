"""What is learnt from: words, vectors, labels and lemma pairs."""
